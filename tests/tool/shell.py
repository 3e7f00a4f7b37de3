"""Runs the tool as its users do. MORDANT names the program, and WRITTEN a folder for the validator to check."""

import os
import shutil
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

MORDANT = os.environ["MORDANT"]
INPUTS = Path(__file__).resolve().parent / "inputs"
MODELS = Path("/usr/share/assimp/models")  # Debian's assimp-testmodels.


def png(rows):
    """Of rows of (red, green, blue, alpha)."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    pixels = b"".join(b"\0" + bytes(value for pixel in row for value in pixel) for row in rows)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(pixels))
        + chunk(b"IEND", b"")
    )


def area_vector(corners):
    (ax, ay, az), (bx, by, bz) = ([q - p for p, q in zip(corners[0], corner)] for corner in corners[1:])
    return ((ay * bz - az * by) / 2, (az * bx - ax * bz) / 2, (ax * by - ay * bx) / 2)


def places(faces):
    return [[corner["at"] for corner in face] for face in faces]


def bounds(triangles):
    axes = list(zip(*(corner for triangle in triangles for corner in triangle)))
    return [*map(min, axes), *map(max, axes)]


def obj_triangles(path):
    lines = [line.split() for line in path.read_text().splitlines() if line]
    points = [tuple(map(float, words[1:4])) for words in lines if words[0] == "v"]
    return [[points[int(word.split("/")[0]) - 1] for word in words[1:]] for words in lines if words[0] == "f"]


def ply_triangles(path):
    header, body = path.read_text().split("end_header\n")
    count = int(header.split("element vertex ")[1].split()[0])
    rows = [line.split() for line in body.splitlines()]
    return [[tuple(map(float, rows[int(index)][:3])) for index in row[1:]] for row in rows[count:]]


def stl_triangles(path):
    data = path.read_bytes()
    assert len(data) == 84 + 50 * struct.unpack_from("I", data, 80)[0]
    return [[row[3:6], row[6:9], row[9:12]] for row in struct.iter_unpack("<12fH", data[84:])]


def with_fbx_settings(path, **settings):
    """The bytes of a binary FBX, with other numbers for some of its properties."""
    data = bytearray(path.read_bytes())
    for name, value in settings.items():
        at = data.index(b"S" + struct.pack("<I", len(name)) + name.encode())
        while data[at] == ord("S"):
            at += 5 + struct.unpack_from("<I", data, at + 1)[0]
        struct.pack_into({"I": "<i", "D": "<d"}[chr(data[at])], data, at + 1, value)
    return bytes(data)


FLAT_READERS = {"obj": obj_triangles, "ply": ply_triangles, "stl": stl_triangles}


class InShell(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, data):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def mordant(self, *arguments, status=0, **options):
        result = subprocess.run(
            [MORDANT, *map(str, arguments)], cwd=self.folder, capture_output=True, text=True, timeout=300, **options
        )
        self.assertEqual(result.returncode, status, (arguments, result.stderr))
        self.warnings = [line for line in result.stderr.splitlines() if line.startswith("mordant: warning")]
        return result

    def erode(self, model, *flags, to="glb", progress=0, is_valid=True):
        """Writes into a new folder, where the validator will find it, and returns the file."""
        parent = Path(os.environ["WRITTEN"]) if is_valid and to in ("glb", "gltf") else self.folder
        parent.mkdir(parents=True, exist_ok=True)
        output = Path(tempfile.mkdtemp(prefix=f"{self._testMethodName[5:60]}-", dir=parent)) / f"out.{to}"
        self.mordant("erode", model, "--progress", progress, "-o", output, *flags)
        return output

    def ranks(self, model, *flags):
        return [float(line.split(",")[1]) for line in self.mordant("ranks", model, *flags).stdout.split()[1:]]

    def assert_refused(self, words, *arguments, **options):
        before = self.files()
        self.assertRegex(self.mordant(*arguments, status=1, **options).stderr, words)
        self.assertEqual(self.files(), before)

    def assert_close(self, got, expected, tolerance=1e-5):
        """For numbers in any nest of sequences."""
        if isinstance(expected, (list, tuple)):
            self.assertEqual(len(got), len(expected))
            for pair in zip(got, expected):
                self.assert_close(*pair, tolerance)
        else:
            self.assertAlmostEqual(got, expected, delta=tolerance)
