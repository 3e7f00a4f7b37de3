"""Builds the manual's blocks of CMake as one project, with the first wall as its game. BUILD is a finished build."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from pages import ROOT, blocks

SERVER = """#include <mordant/procedural/archetype.hpp>
int main() { return mordant::procedural::check(mordant::procedural::crate()) ? 0 : 1; }
"""


class Linking(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copy(ROOT / "examples/first_wall.cpp", self.folder / "game.cpp")
        (self.folder / "server.cpp").write_text(SERVER)
        self.project = "".join(sorted((code for _, code in blocks("cmake")), key=lambda code: "project(" not in code))

    def output(self, *command):
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=600)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def build(self, project, flags, targets):
        (self.folder / "CMakeLists.txt").write_text(project)
        self.output(os.environ["CMAKE"], "-S", ".", "-B", "build", "-G", "Ninja", *flags)
        self.output(os.environ["CMAKE"], "--build", "build", "--parallel", "1", "--target", *targets)

    def test_a_game_compiles_against_a_copy_of_the_repository(self):
        # To link it would build the library again, which tests/package/check does.
        (self.folder / "mordant").symlink_to(ROOT)
        self.build(self.project, [], ["CMakeFiles/game.dir/game.cpp.o"])

    def test_a_game_and_a_server_run_on_the_installed_library(self):
        self.output(os.environ["CMAKE"], "--install", os.environ["BUILD"], "--prefix", self.folder / "installed")
        find = re.search(r"`(find_package\(mordant .*?\))`", (ROOT / "docs/linking.md").read_text("utf-8"))[1]
        self.build(self.project.replace("add_subdirectory(mordant)", find),
                   [f"-DCMAKE_PREFIX_PATH={self.folder / 'installed'}"], ["all"])
        self.assertIn("tiles to upload", self.output("build/game"))
        self.output("build/server")
