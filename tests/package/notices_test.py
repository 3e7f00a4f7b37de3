#!/usr/bin/env python3
"""Checks a package's notices. Usage: notices_test.py FILE BUILD_DIR RUNTIME...

They must hold the whole licence of every project that the build fetched, and the terms of each runtime named.
"""
import re
import sys
from pathlib import Path

RUNTIMES = {
    "libc++": "The libc++ library is dual licensed",
    "libc++abi": "The libc++abi library is dual licensed",
    "compiler-rt": "The compiler_rt library is dual licensed",
    "Emscripten": "Emscripten authors",
    "musl": "Rich Felker",
    "libstdc++": "GCC RUNTIME LIBRARY EXCEPTION",
    "MinGW-w64": "Lockless Inc.",
}

notices = Path(sys.argv[1]).read_bytes()
fetched = sorted(Path(sys.argv[2]).glob("_deps/*-src"))
assert any("highway" in project.name for project in fetched), fetched
for project in fetched:
    # Eigen's other licences are for modules that are not compiled.
    terms = [file for file in project.iterdir() if re.fullmatch(r"LICENSE.*|COPYING(\.MPL2)?", file.name)]
    assert terms, f"{project.name} has no licence"
    for file in terms:
        assert file.read_bytes() in notices, f"the notices lack {file}"
for runtime in sys.argv[3:]:
    assert RUNTIMES[runtime].encode() in notices, f"the notices lack the terms of {runtime}"
