"""Pastes the C# of the manual and the README into the tests of ManualTests.cs.in. Usage: manual.py OUT.cs

A line "#paste PAGE HEADING" there takes the block under that heading. It fails unless every block is taken.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = ["docs/csharp.md", "bindings/dotnet/README.md"]
HEADING_OR_BLOCK = re.compile(r"^#+ ([^\n]+)|^[ >]*(```+|~~~+) *([^\n]*)\n(.*?)^[ >]*\2", re.M | re.S)
# What a program has outside its statements.
OUTSIDE = re.compile(r"^using [\w.]+;\n|^struct .*?^}\n", re.M | re.S)


def read_blocks() -> dict[str, str]:
    blocks: dict[str, str] = {}
    for page in PAGES:
        name = page
        for heading, _, language, code in HEADING_OR_BLOCK.findall((ROOT / page).read_text("utf-8")):
            if heading:
                name = f"{page} {heading}"
            elif language != "sh":
                if name in blocks:
                    sys.exit(f"A second block under {name} is not run")
                blocks[name] = code
    return blocks


def main() -> None:
    blocks = read_blocks()
    tests = Path(__file__).with_name("ManualTests.cs.in").read_text("utf-8")
    paste = re.compile(r"^#paste (.+)\n", re.M)
    if unmatched := blocks.keys() ^ set(paste.findall(tests)):
        sys.exit(f"These are not both in the pages and in ManualTests.cs.in: {sorted(unmatched)}")
    outside = "".join(OUTSIDE.findall("".join(blocks.values())))
    Path(sys.argv[1]).write_text(outside + paste.sub(lambda line: OUTSIDE.sub("", blocks[line[1]]), tests), "utf-8")


main()
