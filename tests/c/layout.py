"""Writes a C program that prints the layout of every struct in mordant.h, as its compiler sees it.

Each line is a struct's name and size, or "struct.field", its offset, its size and its kind of number.
Usage: layout.py OUT.c
"""

import re
import sys
from pathlib import Path

HEADER = Path(__file__).resolve().parents[2] / "include/mordant/mordant.h"
KINDS = {"float": "real", "double": "real", "int32_t": "signed"}


def program():
    text = re.sub(r"/\*[\s\S]*?\*/", "", HEADER.read_text("utf-8"))
    lines = []
    for struct, body in re.findall(r"typedef struct (\w+) \{([^}]*)\}", text):
        lines.append(f'printf("{struct} %d\\n", (int)sizeof({struct}));')
        for field in body.split(";")[:-1]:
            name = (re.search(r"\(\*(\w+)\)", field) or re.search(r"(\w+)(\[\d+\])?$", field)).group(1)
            kind = "other" if "*" in field else KINDS.get(field.split()[0], "other")
            lines.append(f'printf("{struct}.{name} %d %d {kind}\\n", (int)offsetof({struct}, {name}), '
                         f"(int)sizeof((({struct}*)0)->{name}));")
    return "\n".join(["#include <mordant/mordant.h>", "#include <stdio.h>", "int main(void) {", *lines, "}", ""])


Path(sys.argv[1]).write_text(program(), "utf-8")
