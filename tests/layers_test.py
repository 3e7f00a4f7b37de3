"""Holds the source to the layers and rules of docs/architecture.md."""

import os
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A folder may include itself and the folders of earlier rows, but not the others of its own row.
LAYERS = [["include"], ["simd"], ["src/base"], ["src/mesh"], ["src/pattern"], ["src/catalog", "src/solid"],
          ["src/kit", "src/procedural"], ["src/c"]]
LIBRARY = [folder for row in LAYERS for folder in row]
# These use the public API and each other.
PROGRAMS = ["src/tool", "examples", "bench"]

# Text that the library may hold only under these paths.
CONFINED = {
    r"<(oneapi|tbb)/": ["src/base/parallel.cpp"],
    r"<hwy/": ["simd/"],
    r"\b(try|catch)\b": ["src/base/guard.hpp"],
    r"\bthrow\b": [],
    r"\b(to|from)_chars\b|<format>": [],  # Older Apple systems lack them.
}


# The tool's scene, its effects and its preview know no file format.
FORMAT_FREE = ("src/tool/scene/", "src/tool/effects/", "src/tool/preview/")
FORMATS = r'#include [<"](assimp/|draco/|nlohmann/|meshopt|tiny_obj|src/tool/(fbx/|formats|gltf/|read/|write/))'


def folder_of(path):
    return next((folder for folder in LIBRARY + PROGRAMS if path.startswith(folder + "/")), None)


def allowed(folder):
    if folder in PROGRAMS:
        return ["include", *PROGRAMS]
    row = next(i for i, folders in enumerate(LAYERS) if folder in folders)
    return [folder, *(earlier for folders in LAYERS[:row] for earlier in folders)]


def included(path, text):
    for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', text, re.MULTILINE):
        for start in [os.path.dirname(path), ".", "include"]:
            target = Path(os.path.normpath(Path(start, name)))
            if (ROOT / target).is_file():
                yield target.as_posix()
                break


def faults(path, text):
    folder = folder_of(path)
    if folder is None:
        return [f"{path} is in no layer"]
    found = [f"{path} includes {name}" for name in included(path, text) if folder_of(name) not in allowed(folder)]
    if path.startswith(FORMAT_FREE) and re.search(FORMATS, text):
        found.append(f"{path} knows a file format")
    if folder in LIBRARY:
        code = re.sub(r'//.*|/\*[\s\S]*?\*/|"[^"\n]*"', "", text)
        found += [f"{path} has {match.group()}" for pattern, places in CONFINED.items()
                  if not path.startswith(tuple(places)) and (match := re.search(pattern, code))]
    return found


class Layers(unittest.TestCase):
    def test_every_file_keeps_to_its_layer(self):
        files = [file for top in ["include", "simd", "src", "examples", "bench"] for file in (ROOT / top).rglob("*")
                 if file.suffix in [".c", ".h", ".cpp", ".hpp"] and "node_modules" not in file.parts]
        self.assertGreater(len(files), 100)
        self.assertEqual([fault for file in files
                          for fault in faults(file.relative_to(ROOT).as_posix(), file.read_text("utf-8"))], [])

    def test_no_result_can_be_dropped_without_a_warning(self):
        marks = [(file.name, found) for file in (ROOT / "include").rglob("*.hpp")
                 for found in re.findall(r"^ *([][\w ]*?)Result<.*>\s+\w+\(", file.read_text("utf-8"), re.MULTILINE)]
        self.assertGreater(len(marks), 50)
        self.assertEqual([mark for mark in marks if "[[nodiscard]]" not in mark[1]], [])

    def test_each_kind_of_breach_is_found(self):
        for path, text in [("src/mesh/a.cpp", '#include "src/pattern/rank.hpp"'),
                           ("src/mesh/a.cpp", '#include "../pattern/rank.hpp"'),
                           ("src/kit/a.cpp", '#include "src/procedural/state.hpp"'),
                           ("bench/a.cpp", "#include <src/base/fail.hpp>"),
                           ("include/mordant/a.hpp", "#include <hwy/highway.h>"),
                           ("src/kit/a.cpp", "throw 1;"),
                           ("src/tool/effects/a.cpp", '#include "src/tool/gltf/gltf.hpp"'),
                           ("src/misc/a.cpp", "")]:
            self.assertEqual(len(faults(path, text)), 1, (path, text))


unittest.main()
