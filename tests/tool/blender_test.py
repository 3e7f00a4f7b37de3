"""Blender opens the tool's FBX, and shows what the glTF showed. Without Blender this is skipped, unless NEEDS_BLENDER
is set."""

import json
import math
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from gltf_file import UBYTE, Gltf
from shell import INPUTS, MORDANT, InShell, bounds, places, stl_triangles

LINEAR_GREY = 0.215861  # sRGB's 808080.
CARVE = ["--solid", "--cell", "0.2", "--carve", "1,1,1,1", "--inside", "808080"]


def turn(degrees, axis):
    half = math.radians(degrees) / 2
    return (*(math.sin(half) * value for value in axis), math.cos(half))


def painted():
    """A textured quad in a tree of nodes, beside a camera and a spot light."""
    gltf = Gltf(INPUTS / "second_uv.gltf")
    gltf["meshes"][0]["primitives"][0]["attributes"].update(
        NORMAL=gltf.add_accessor([(0, 0.6, 0.8)] * 4),
        COLOR_0=gltf.add_accessor([(LINEAR_GREY, 0, 1, 1), (0, 1, 0, 1), (1, 0, 0, 0.2), (0, 0, 0, 1)]),
    )
    gltf["materials"][0].update(name="Mauer ü", emissiveFactor=[0.5, 0.25, 0], alphaMode="BLEND")
    gltf["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = [0.1, 0.2, 0.3, 0.75]
    gltf["nodes"][0].update(translation=[1, 2, 3], scale=[2, 2, 2])
    gltf.add("cameras", {"type": "perspective", "perspective": {"yfov": 0.5, "aspectRatio": 2, "znear": 0.1}})
    gltf.json["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {"outerConeAngle": 0.3}}]}}
    eye = gltf.add("nodes", {"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}})
    top = {"children": [0, eye], "rotation": turn(90, (0, 1, 0)), "translation": [0, 5, 0]}
    gltf["scenes"][0]["nodes"] = [gltf.add("nodes", top)]
    return gltf


def arm():
    """A quad on two joints, whose elbow turns by 60 degrees a second."""
    gltf = Gltf()
    joints = gltf.add_accessor([(0, 1, 0, 0)] * 4, UBYTE)
    weights = gltf.add_accessor([(1, 0, 0, 0), (0.75, 0.25, 0, 0), (0, 1, 0, 0), (0.5, 0.5, 0, 0)])
    gltf.add("nodes", {"mesh": gltf.add_quad(JOINTS_0=joints, WEIGHTS_0=weights), "skin": 0})
    gltf["scenes"][0]["nodes"].append(gltf.add("nodes", {"name": "arm", "children": [2], "translation": [3, 0, 0]}))
    gltf.add("nodes", {"name": "elbow", "translation": [0, 1, 0]})
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1) for y in (0, 1)]
    gltf.add("skins", {"joints": [1, 2], "inverseBindMatrices": gltf.add_accessor(binds)})
    gltf.add_clip(2, "rotation", [0, 2], [turn(0, (0.6, 0, 0.8)), turn(120, (0.6, 0, 0.8))])
    return gltf


def swelling():
    gltf = Gltf(INPUTS / "default_morph.gltf")
    gltf.add_clip(0, "weights", [0, 2], [0, 1])
    return gltf


def two_sided():
    gltf = Gltf()
    gltf.add("nodes", {"mesh": gltf.add_quad()})
    gltf["meshes"][0]["primitives"][0]["indices"] = gltf.add_accessor([0, 1, 2, 0, 2, 3, 2, 1, 0, 3, 2, 0], UBYTE)
    return gltf


@unittest.skipUnless(shutil.which("blender") or os.environ.get("NEEDS_BLENDER"), "run scripts/packages blender")
class InBlender(InShell):
    @classmethod
    def setUpClass(cls):
        """Blender takes a while to start, so it reads all the files at once."""
        folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, folder)
        runs = {name: [INPUTS / f"{name}.gltf"] for name in ["default_morph", "eight_joints", "mirror", "two_clips"]}
        runs["carved"] = [INPUTS / "cube.obj", *CARVE]
        for make in [arm, painted, swelling, two_sided]:
            runs[make.__name__] = [folder / f"{make.__name__}.gltf"]
            runs[make.__name__][0].write_text(make().text())
        for name, arguments in runs.items():
            subprocess.run([MORDANT, "erode", *arguments, "--progress", "0", "-o", folder / f"{name}.fbx"], check=True)
        reader = Path(__file__).with_name("blender_reader.py")
        blender = ["blender", "--background", "--factory-startup", "-noaudio", "--python-exit-code", "1"]
        # Blender takes its Python's library from the first python3 on PATH, which may be another's.
        path = os.pathsep.join([os.path.dirname(shutil.which("blender") or ""), os.environ["PATH"]])
        subprocess.run([*blender, "--python", reader, "--", folder], check=True, env={**os.environ, "PATH": path})
        cls.read = {name: json.loads((folder / f"{name}.json").read_text()) for name in runs}

    def faces(self, name, seconds=0):
        return self.read[name]["seconds"][seconds]

    def test_a_carved_model_has_its_faces_and_the_colour_of_its_inside(self):
        expected = stl_triangles(self.erode(INPUTS / "cube.obj", *CARVE, to="stl"))
        self.assertGreater(len(expected), 100)
        self.assert_close(places(self.faces("carved")), expected)
        outside, inside = self.read["carved"]["materials"]
        self.assertEqual((outside["name"], inside["name"]), ("DefaultMaterial", "inside"))
        self.assert_close(inside["colour"], [LINEAR_GREY] * 3)

    def test_corners_keep_their_places_normals_uvs_and_colours(self):
        self.assertEqual(len(self.faces("painted")), 2)
        for got, expected in zip(sum(self.faces("painted"), []), sum(painted().faces(), ())):
            self.assert_close(got["at"], expected["at"])
            self.assert_close(got["normal"], (0.8, 0.6, 0), 1e-3)
            # Blender draws with the first set, so the texture's comes first.
            self.assert_close(got["uvs"], [expected["TEXCOORD_1"], expected["TEXCOORD_0"]])
            self.assert_close(got["colours"], [expected["COLOR_0"]], 0.002)

    def test_a_material_keeps_its_name_its_colours_and_its_texture(self):
        (material,) = self.read["painted"]["materials"]
        self.assertEqual(material["name"], "Mauer ü")
        self.assert_close([material["colour"], material["emission"]], [(0.1, 0.2, 0.3), (0.5, 0.25, 0)])
        self.assert_close(material["alpha"], 0.75)
        self.assertEqual(material["pixels"], [1, 0, 0, 1] * 4 + [0, 1, 0, 1] * 4)

    def test_a_camera_and_a_light_keep_their_places_directions_and_angles(self):
        for kind, angle in [("CAMERA", 0.5), ("LIGHT", 0.6)]:
            device = self.read["painted"]["devices"][kind]
            self.assert_close([device["at"], device["facing"], device["angle"]], [(0, 5, 0), (-1, 0, 0), angle])

    def test_a_mirrored_node_stands_where_it_did(self):
        self.assert_close(places(self.faces("mirror")), places(Gltf(INPUTS / "mirror.gltf").faces()))

    def test_both_sides_of_a_sheet_are_there(self):
        self.assert_close(places(self.faces("two_sided")), places(two_sided().faces()))

    def test_a_skin_keeps_its_weights_and_follows_its_clip(self):
        self.assertEqual(self.faces("arm")[0][1]["weights"], {"arm": 0.75, "elbow": 0.25})
        self.assertEqual(len(self.faces("eight_joints")[0][0]["weights"]), 8)
        self.assert_close(places(self.faces("eight_joints")), places(Gltf(INPUTS / "eight_joints.gltf").faces()))
        for seconds in range(3):
            gltf = arm()
            gltf["nodes"][2]["rotation"] = turn(60 * seconds, (0.6, 0, 0.8))
            self.assert_close(places(self.faces("arm", seconds)), places(gltf.faces()), 0.002)

    def test_each_clip_becomes_an_action(self):
        self.assertEqual([name.split("|")[1] for name in self.read["two_clips"]["actions"]], ["right", "up"])

    def test_a_morph_has_its_default_weight_and_follows_its_clip(self):
        self.assert_close(bounds(places(self.faces("default_morph"))), [-1, -1, -1, 1, 4, 1])
        self.assert_close([bounds(places(self.faces("swelling", seconds)))[4] for seconds in range(3)], [1, 2.5, 4])
