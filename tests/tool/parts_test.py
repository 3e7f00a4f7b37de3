"""--only, --keep and --mask, and models of very many parts."""

import math
from collections import Counter

from gltf_file import Gltf
from shell import INPUTS, InShell, bounds, places, png

BLACK, GREY, WHITE, CLEAR = (0, 0, 0, 255), (128, 128, 128, 255), (255,) * 4, (255, 255, 255, 0)


class Names(InShell):
    def setUp(self):
        super().setUp()
        gltf = Gltf()
        gltf.add("nodes", {"name": "knight", "children": [1, 2]})
        for name in ["helmet", "left arm", "shield"]:
            gltf.add("nodes", {"name": name, "mesh": gltf.add_quad(), "translation": [2 * len(gltf["nodes"]), 0, 0]})
        gltf["nodes"][2]["children"] = [3]
        gltf["meshes"][2]["name"] = "disc"
        gltf["meshes"][0]["primitives"][0]["material"] = gltf.add("materials", {"name": "steel"})
        self.model = self.write("in.gltf", gltf.text())

    def left(self, *flags):
        return Counter(face[0]["node"] for face in Gltf(self.erode(self.model, *flags, progress=1)).faces())

    def test_a_name_is_a_node_with_all_below_it_or_a_mesh_or_a_material(self):
        for flags, left in [
            (["--only", "helmet"], ["left arm", "shield"]),
            (["--keep", "left arm"], ["left arm", "shield"]),
            (["--keep", "disc", "--keep", "steel"], ["helmet", "shield"]),
            (["--only", "left arm", "--keep", "shield"], ["helmet", "shield"]),
        ]:
            self.assertEqual(self.left(*flags), dict.fromkeys(left, 2), flags)

    def test_spared_parts_are_not_refined_and_keep_their_face_numbers(self):
        self.assertEqual(self.left("--only", "helmet", "--max-edge", 0.1), {"left arm": 2, "shield": 2})
        self.assertEqual(self.ranks("--only", "shield", self.model, "--bias", "-99,0,0"), [math.inf] * 4 + [0.25, 0.75])

    def test_obj_objects_and_groups_are_names(self):
        face = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n"
        model = self.write("in.obj", f"o door frame\n{face}g hinge metal\n{face}o wall\n{face}")
        self.assertEqual(list(map(math.isinf, self.ranks(model, "--keep", "door frame"))), [True, True, False])
        self.assertEqual(list(map(math.isinf, self.ranks(model, "--keep", "hinge"))), [False, True, False])

    def test_a_wrong_name_lists_the_right_ones(self):
        self.assert_refused(
            '--keep: no part is named "hat"; the model has disc, helmet, knight, left arm, shield and steel',
            "ranks",
            self.model,
            "--keep",
            "hat",
        )
        self.assert_refused("leave no face", "ranks", self.model, "--keep", "knight")


class Masks(InShell):
    def left(self, model, rows, progress):
        self.write("mask.png", png(rows))
        flags = ["--mask", "mask.png", "--max-edge", 0.1, "--noise-scale", 9]
        return bounds(places(Gltf(self.erode(model, *flags, progress=progress)).faces()))

    def test_black_erodes_first_and_white_last_with_the_image_upright(self):
        model = self.write(
            "in.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"
        )
        self.assertEqual(self.left(model, [[BLACK, WHITE], [CLEAR, GREY]], 0.5), [0.5, 0, 0, 1, 1, 0])
        self.assertEqual(self.left(model, [[BLACK, WHITE], [CLEAR, GREY]], 0.75), [0.5, 0.5, 0, 1, 1, 0])

    def test_a_mask_lies_as_the_colour_texture_does(self):
        gltf = Gltf(INPUTS / "texture_transform.gltf")
        use = gltf["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
        use["extensions"]["KHR_texture_transform"] = {"offset": [1, 0], "scale": [-1, 1]}
        self.assertEqual(self.left(self.write("in.gltf", gltf.text()), [[BLACK, WHITE]], 0.5), [0, 0, 0, 0.5, 1, 0])

    def test_a_mask_that_cannot_be_used_is_refused(self):
        self.write("text.png", "not a picture")
        self.assert_refused("--mask none.png: there is no such file", "ranks", "box", "--mask", "none.png")
        self.assert_refused("--mask text.png: it is not", "ranks", "box", "--mask", "text.png")
        self.assert_refused("needs UVs", "ranks", INPUTS / "quad.obj", "--mask", INPUTS / "red_green.png")


class Many(InShell):
    def test_a_tree_of_any_depth_converts(self):
        gltf = Gltf()
        mesh = gltf.add_quad()
        count = 30_000
        gltf.json["nodes"] = [{"mesh": mesh, "translation": [1, 0, 0], "children": [i + 1]} for i in range(count)] + [
            {}
        ]
        model = self.write("in.gltf", gltf.text())
        self.assertEqual(len(self.ranks(self.erode(model, to="gltf", progress=0.5, is_valid=False))), count)
        self.assertEqual(len(self.ranks(self.erode(model, to="obj", progress=0.5))), count)
