"""Reads and makes glTF for the tests, sharing no code with the tool."""

import base64
import json
import struct
from pathlib import Path
from urllib.parse import unquote

BYTE, UBYTE, SHORT, USHORT, UINT, FLOAT = 5120, 5121, 5122, 5123, 5125, 5126
CODES = {BYTE: "b", UBYTE: "B", SHORT: "h", USHORT: "H", UINT: "I", FLOAT: "f"}
UNITS = {BYTE: 127, UBYTE: 255, SHORT: 32767, USHORT: 65535}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
IDENTITY = [[float(row == column) for column in range(4)] for row in range(4)]
QUAD = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]


def multiply(a, b):
    return [[sum(a[row][k] * b[k][column] for k in range(4)) for column in range(4)] for row in range(4)]


def apply(matrix, point):
    return tuple(sum(m * p for m, p in zip(row, (*point, 1))) for row in matrix[:3])


def from_columns(values):
    return [list(values[row::4]) for row in range(4)]


def local_matrix(node):
    if "matrix" in node:
        return from_columns(node["matrix"])
    x, y, z, w = node.get("rotation", (0, 0, 0, 1))
    turn = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    return [
        [t * s for t, s in zip(row, node.get("scale", (1, 1, 1)))] + [offset]
        for row, offset in zip(turn, node.get("translation", (0, 0, 0)))
    ] + [IDENTITY[3]]


def skinned(vertex, matrices):
    total = (0, 0, 0)
    for name in [name for name in vertex if str(name).startswith("JOINTS")]:
        for joint, weight in zip(vertex[name], vertex[name.replace("JOINTS", "WEIGHTS")]):
            total = tuple(t + weight * p for t, p in zip(total, apply(matrices[joint], vertex["POSITION"])))
    return total


class Gltf:
    """A file that is read, or with no path an empty one to build on."""

    def __init__(self, path=None):
        self.json, self.binary = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}]}, b""
        if path is None:
            return
        self.folder = Path(path).parent
        data = Path(path).read_bytes()
        if data.startswith(b"glTF"):
            (size,) = struct.unpack_from("I", data, 12)
            data, self.binary = data[20 : 20 + size], data[28 + size :]
        self.json = json.loads(data)

    def __getitem__(self, key):
        return self.json[key]

    def fetch(self, uri):
        if uri.startswith("data:"):
            return base64.b64decode(uri.split(",")[1])
        return (self.folder / unquote(uri)).read_bytes()

    def view(self, index):
        view = self["bufferViews"][index]
        buffer = self["buffers"][view["buffer"]]
        start = view.get("byteOffset", 0)
        return (self.fetch(buffer["uri"]) if "uri" in buffer else self.binary)[start : start + view["byteLength"]]

    def image(self, index):
        image = self["images"][index]
        return self.fetch(image["uri"]) if "uri" in image else self.view(image["bufferView"])

    def unpack(self, place, layout, count):
        data = self.view(place["bufferView"])
        stride = self["bufferViews"][place["bufferView"]].get("byteStride", struct.calcsize(layout))
        return [struct.unpack_from(layout, data, place.get("byteOffset", 0) + i * stride) for i in range(count)]

    def rows(self, index):
        accessor = self["accessors"][index]
        kind, width, count = accessor["componentType"], WIDTHS[accessor["type"]], accessor["count"]
        layout = CODES[kind] * width
        rows = self.unpack(accessor, layout, count) if "bufferView" in accessor else [(0,) * width] * count
        if sparse := accessor.get("sparse"):
            places = self.unpack(sparse["indices"], CODES[sparse["indices"]["componentType"]], sparse["count"])
            for (place,), row in zip(places, self.unpack(sparse["values"], layout, sparse["count"])):
                rows[place] = row
        return [tuple(value / UNITS[kind] for value in row) for row in rows] if accessor.get("normalized") else rows

    def placements(self, with_hidden=False):
        """For each node that the scene shows, depth first."""
        found, pending = {}, [(root, IDENTITY) for root in reversed(self["scenes"][self.json.get("scene", 0)]["nodes"])]
        while pending:
            index, outer = pending.pop()
            visibility = self["nodes"][index].get("extensions", {}).get("KHR_node_visibility", {})
            if not (with_hidden or visibility.get("visible", True)):
                continue
            found[index] = multiply(outer, local_matrix(self["nodes"][index]))
            pending += [(child, found[index]) for child in reversed(self["nodes"][index].get("children", []))]
        return found

    def vertices(self, primitive):
        """Each a dictionary by attribute, in which a morph's are named like (0, "POSITION")."""
        names = dict(primitive["attributes"])
        for morph, target in enumerate(primitive.get("targets", [])):
            names.update({(morph, name): index for name, index in target.items()})
        return [dict(zip(names, row)) for row in zip(*map(self.rows, names.values()))]

    def joint_matrices(self, skin, placements):
        binds = self.rows(skin["inverseBindMatrices"]) if "inverseBindMatrices" in skin else None
        return [
            multiply(placements[node], from_columns(binds[i]) if binds else IDENTITY)
            for i, node in enumerate(skin["joints"])
        ]

    def faces(self, with_hidden=False):
        """The triangles of triangle lists, as vertices that also have "node", and their place as "at"."""
        faces, placements = [], self.placements(with_hidden)
        for index, placement in placements.items():
            node = self["nodes"][index]
            joints = self.joint_matrices(self["skins"][node["skin"]], placements) if "skin" in node else None
            for primitive in self["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
                if primitive.get("mode", 4) != 4:
                    continue
                vertices = self.vertices(primitive)
                for vertex in vertices:
                    vertex["node"] = node.get("name")
                    vertex["at"] = skinned(vertex, joints) if joints else apply(placement, vertex["POSITION"])
                corners = (
                    [vertices[i] for i, in self.rows(primitive["indices"])] if "indices" in primitive else vertices
                )
                faces += zip(corners[::3], corners[1::3], corners[2::3])
        return faces

    def add(self, array, element):
        self.json.setdefault(array, []).append(element)
        return len(self[array]) - 1

    def add_view(self, data, **fields):
        buffer = self.add(
            "buffers",
            {"byteLength": len(data), "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()},
        )
        return self.add("bufferViews", {"buffer": buffer, "byteLength": len(data), **fields})

    def add_accessor(self, rows, kind=FLOAT, stride=None, **fields):
        """Of the numbers as they are stored."""
        rows = [row if isinstance(row, tuple) else (row,) for row in rows]
        data = b"".join(struct.pack(CODES[kind] * len(row), *row).ljust(stride or 0, b"\0") for row in rows)
        shape = next(name for name, width in WIDTHS.items() if width == len(rows[0]))
        return self.add(
            "accessors",
            {
                "bufferView": self.add_view(data, **({"byteStride": stride} if stride else {})),
                "componentType": kind,
                "count": len(rows),
                "type": shape,
                "min": list(map(min, zip(*rows))),
                "max": list(map(max, zip(*rows))),
                **fields,
            },
        )

    def add_quad(self, **attributes):
        """Returns the mesh."""
        primitive = {
            "attributes": {"POSITION": self.add_accessor(QUAD), **attributes},
            "indices": self.add_accessor([0, 1, 2, 0, 2, 3], USHORT),
        }
        return self.add("meshes", {"primitives": [primitive]})

    def add_clip(self, node, path, times, values, interpolation="LINEAR"):
        sampler = {
            "input": self.add_accessor(times),
            "output": self.add_accessor(values),
            "interpolation": interpolation,
        }
        self.add(
            "animations", {"samplers": [sampler], "channels": [{"sampler": 0, "target": {"node": node, "path": path}}]}
        )

    def text(self):
        return json.dumps(self.json)
