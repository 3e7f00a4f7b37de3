"""Every block of C or C++ is an excerpt of code that a test runs. QUOTABLE lists the files of that code."""

import os
import unittest
from pathlib import Path

from pages import PAGES, blocks, blocks_of

# The tests beside this one take the first four, and those of each binding take its language.
LANGUAGES = {"c", "cpp", "cmake", "sh", "csharp", "gdscript", "js", "jsx", "ts", "html", "text"}
SUFFIXES = {"c": [".c"], "cpp": [".cpp", ".hpp"]}


def unindented(code):
    return "\n" + "".join(line.strip() + "\n" for line in code.splitlines())


def is_excerpt(code, sources):
    return any(unindented(code) in unindented(source) for source in sources)


class Snippets(unittest.TestCase):
    def test_every_block_is_an_excerpt_of_code_that_is_run(self):
        files = list(map(Path, os.environ["QUOTABLE"].split(":")))
        for language, least in [("c", 2), ("cpp", 50)]:
            sources = [file.read_text("utf-8") for file in files if file.suffix in SUFFIXES[language]]
            self.assertGreaterEqual(len(blocks(language)), least)
            for page, code in blocks(language):
                with self.subTest(page):
                    self.assertTrue(is_excerpt(code, sources),
                                    f"Put this in an example, or in tests/examples/manual_test.cpp:\n{code}")

    def test_no_block_escapes_under_another_name(self):
        self.assertEqual([(page.name, language) for page in PAGES for language, _ in blocks_of(page.read_text("utf-8"))
                          if language not in LANGUAGES], [])

    def test_an_excerpt_is_whole_lines_in_a_row(self):
        source = "{\n    a();\n    b();\n    // c();\n    d();\n}\n"
        self.assertTrue(is_excerpt("a();\nb();\n", [source]))
        for code in ["a();\nd();\n", "c();\n", "a()\n"]:
            self.assertFalse(is_excerpt(code, [source]), code)

    def test_blocks_are_found_behind_any_fence(self):
        self.assertEqual(blocks_of("- a\n  ```c++\n  b\n  ```\n\n~~~\nc\n~~~\n"), [("c++", "  b\n"), ("", "c\n")])
