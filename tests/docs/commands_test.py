"""Runs each block of shell that calls the tool or an example. Cubes stand in for the models that the pages name."""

import os
import re
import subprocess
from pathlib import Path

from pages import ROOT, blocks
from shell import MORDANT, InShell, png
from solid_test import cubes

PROGRAMS = Path(MORDANT).parent
OURS = re.compile(r"^(mordant |build/bin/)", re.MULTILINE)


class Commands(InShell):
    def setUp(self):
        super().setUp()
        (self.folder / "build").mkdir()
        (self.folder / "build/bin").symlink_to(PROGRAMS)
        (self.folder / "examples").symlink_to(ROOT / "examples")

        knight = cubes(*({"name": name, "translation": [-0.2, 0.4 * i, 0], "scale": [0.2] * 3}
                         for i, name in enumerate(["Knight_Body", "Knight_Head", "Knight_Helmet"])))
        knight.add_clip(2, "translation", [0, 1], [(-0.2, 0.8, 0), (0, 0.8, 0)])
        knight["animations"][0]["name"] = "Walking_A"
        wall = cubes({"translation": [-3, 0, -0.25], "scale": [3, 2, 0.25]})
        wall["materials"][0]["name"] = "steel"
        for name, model in {"knight.glb": knight, "spot.obj": knight, "statue.glb": knight, "wall.glb": wall}.items():
            self.mordant("erode", self.write("in.gltf", model.text()), "--progress", 0, "-o", name)
        self.write("spot_texture.png", png([[(0, 0, 0, 255), (255, 255, 255, 255)]]))

    def test_every_command_of_ours_succeeds(self):
        found = [(page, code) for page, code in blocks("sh") if OURS.search(code)]
        self.assertGreater(len(found), 15)
        for page, code in found:
            with self.subTest(page, code=code):
                result = subprocess.run(
                    ["bash", "-euo", "pipefail", "-c", code.replace(" [MODEL]", "")], cwd=self.folder, text=True,
                    env={**os.environ, "PATH": f"{PROGRAMS}:{os.environ['PATH']}"}, capture_output=True, timeout=300)
                self.assertEqual(result.returncode, 0, result.stderr)
