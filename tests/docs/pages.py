"""Finds the manual's pages, and tells their code from their prose."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md")),
         *sorted(ROOT.glob("bindings/*/README.md"))]
FENCE = re.compile(r"^ *(```+|~~~+)(.*)\n((?:.*\n)*?) *\1$", re.MULTILINE)


def blocks_of(text):
    """The language and the code of each."""
    return [(language.strip(), code) for _, language, code in FENCE.findall(text)]


def blocks(*languages):
    """The page and the code of each that is in one of these languages."""
    return [(page.relative_to(ROOT).as_posix(), code) for page in PAGES
            for language, code in blocks_of(page.read_text("utf-8")) if language in languages]


def prose(text):
    return FENCE.sub("", text)
