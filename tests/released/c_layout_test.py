"""Every field of a released C struct stays where it was, and a struct with no `struct_size` never grows.

Usage: c_layout_test.py COMMAND...   (the program that tests/c/layout.py writes)
"""

import subprocess
import sys
from pathlib import Path


def parse(text):
    return {name: rest for name, *rest in map(str.split, text.splitlines())}


now = parse(subprocess.run(sys.argv[1:], check=True, capture_output=True, text=True).stdout)
bits = 8 * int(now["mordant_mesh.struct_size"][1])
released = parse((Path(__file__).parent / f"c_layout_{bits}.txt").read_text("utf-8"))
faults = []
for name, was in released.items():
    can_grow = f"{name}.struct_size" in released or name == "mordant_step_event"
    if now.get(name) != was and not (can_grow and name in now and int(now[name][0]) > int(was[0])):
        faults.append(f"{name} was {was}, and is {now.get(name)}")
faults += [f"{name} is new: add its line to c_layout_{bits}.txt" for name in now.keys() - released.keys()]
sys.exit("\n".join(faults) or None)
