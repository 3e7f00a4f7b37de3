"""Every link, picture and anchor of the manual leads somewhere, and every page and picture is led to."""

import re
import unittest
from urllib.parse import unquote

from pages import PAGES, ROOT, prose

LINK = re.compile(r'\]\(\s*([^)\s]+)[^)]*\)|\b(?:src|href)="([^"]+)"|^\[[^]]+\]: +(\S+)', re.MULTILINE)


def anchors(text):
    """As GitHub names them."""
    found = []
    for heading in re.findall(r"^#+ +(.*)", prose(text), re.MULTILINE):
        name = re.sub(r"[^\w\- ]", "", re.sub(r"\]\(.*?\)", "", heading).lower()).replace(" ", "-")
        found.append(name)
    return {name + (f"-{n}" if n else "") for name in found for n in range(found.count(name))}


def links(page, text):
    """Each relative one as it is written, with its file and its anchor."""
    for link in map("".join, LINK.findall(re.sub(r"`[^`\n]*`", "", prose(text)))):
        if not re.match(r"[a-z]+:", link):
            path, _, anchor = unquote(link).partition("#")
            yield link, (page.parent / path).resolve() if path else page, anchor


def broken(page, text):
    return [link for link, file, anchor in links(page, text)
            if not file.exists() or anchor and anchor not in anchors(file.read_text("utf-8"))]


class Links(unittest.TestCase):
    maxDiff = None

    def test_every_link_resolves(self):
        self.assertEqual([f"{page.relative_to(ROOT)}: {link}" for page in PAGES
                          for link in broken(page, page.read_text("utf-8"))], [])

    def test_another_page_leads_to_each_file_of_the_manual(self):
        reached = {file for page in PAGES for _, file, _ in links(page, page.read_text("utf-8")) if file != page}
        files = {file for file in (ROOT / "docs").rglob("*") if file.is_file()}
        self.assertGreater(len(files), 40)
        self.assertEqual(files - reached, set())

    def test_each_kind_of_broken_link_is_found(self):
        page = ROOT / "docs/solids.md"
        for text in ["[a](none.md)", "[a\nb](cuts.md#none)", "[a](#none)", "![](images/none.png)",
                     '<img src="images/none.png">', "[a]: none.md", '[a](none.md "title")']:
            self.assertEqual(len(broken(page, text)), 1, text)
        self.assertEqual(broken(page, "[a](#brushes) [b](https://example.org) `f[0](x)`\n```c\nf[0](x)\n```\n"), [])

    def test_anchors_are_named_as_github_names_them(self):
        self.assertEqual(anchors("# A node's `state`, 1.2\n## C#\n## C\n```sh\n# A comment\n```\n"),
                         {"a-nodes-state-12", "c", "c-1"})
