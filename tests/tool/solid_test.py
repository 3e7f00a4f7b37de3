"""--solid, and the flags that go with it."""

import itertools
import math
import subprocess
from collections import Counter

from gltf_file import SHORT, UBYTE, USHORT, Gltf
from shell import FLAT_READERS, INPUTS, MODELS, MORDANT, InShell, area_vector, bounds, places, with_fbx_settings

CORNERS = list(itertools.product((0, 2), repeat=3))
SIDES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
CUBE_OBJ = "".join("v %d %d %d\n" % at for at in CORNERS) + "".join(
    "f %d %d %d %d\n" % tuple(i + 1 for i in side) for side in SIDES
)
SOLID = ["--solid", "--cell", 0.25, "--noise-scale", 1]


def volume(triangles):
    return sum(sum(a * p for a, p in zip(area_vector(corners), corners[0])) for corners in triangles) / 3


def open_edges(triangles):
    edges = Counter((corners[i - 1], corners[i]) for corners in triangles for i in range(3))
    return sum(count != edges[b, a] for (a, b), count in edges.items())


def morphed_by(weight, faces):
    """In their meshes' own space."""
    return [
        [tuple(p + weight * d for p, d in zip(vertex["POSITION"], vertex[0, "POSITION"])) for vertex in face]
        for face in faces
    ]


def primitive(gltf, sides=SIDES, positions=None, **attributes):
    indices = [side[i] for side in sides for i in (0, 1, 2, 0, 2, 3)]
    attributes["POSITION"] = gltf.add_accessor(CORNERS) if positions is None else positions
    return {"attributes": attributes, "indices": gltf.add_accessor(indices, USHORT)}


def cubes(*nodes):
    gltf = Gltf()
    gltf["scenes"][0]["nodes"] = [gltf.add("nodes", {"mesh": 0, **node}) for node in nodes]
    uvs = gltf.add_accessor([(x / 2, (y + z) / 4) for x, y, z in CORNERS])
    gltf.add("meshes", {"primitives": [{**primitive(gltf, TEXCOORD_0=uvs), "material": 0}]})
    gltf.add("materials", {"name": "brick", "extras": {"sound": "thud"}})
    return gltf


class Solids(InShell):
    def carved(self, gltf, *flags, progress=0.4):
        return Gltf(self.erode(self.write("in.gltf", gltf.text()), *SOLID, *flags, progress=progress))

    def assert_solid(self, triangles, expected):
        self.assertEqual(open_edges(triangles), 0)
        self.assertAlmostEqual(volume(triangles), expected, delta=abs(expected) / 60)

    def test_every_format_gets_a_closed_mesh_with_the_share_left(self):
        model = self.write("in.obj", CUBE_OBJ)
        for to, read in FLAT_READERS.items():
            self.assert_solid(read(self.erode(model, *SOLID, to=to, progress=0.4)), 4.8)
        for written in [model, self.erode(model, *SOLID, to="fbx", progress=0.4)]:
            out = Gltf(self.erode(written, *SOLID, progress=0.4) if written == model else self.erode(written))
            self.assert_solid(places(out.faces()), 4.8)
            self.assertEqual(out["materials"][-1]["name"], "inside")

    def test_the_model_keeps_its_materials_and_the_caps_get_one_more(self):
        for colour in ["#ff0033", "FF0033", "1,0,0.2"]:
            out = self.carved(cubes({}), "--inside", colour)
            self.assertEqual(out["materials"][0], cubes({})["materials"][0])
            self.assertEqual([material["name"] for material in out["materials"]], ["brick", "inside"])
            self.assert_close(out["materials"][1]["pbrMetallicRoughness"]["baseColorFactor"], [1, 0, 0.033105, 1])
        outer, caps = out["meshes"][0]["primitives"]
        self.assertEqual((outer["material"], caps["material"]), (0, 1))
        for vertex in out.vertices(outer):
            x, y, z = vertex["POSITION"]
            self.assert_close(vertex["TEXCOORD_0"], (x / 2, (y + z) / 4))

    def test_the_inside_colour_is_srgb_from_any_format_to_any(self):
        gltf = self.write("in.gltf", cubes({}).text())
        for model in [gltf, self.write("in.obj", CUBE_OBJ), self.erode(gltf, to="fbx")]:
            out = {
                to: self.erode(model, *SOLID, "--inside", "808080", to=to, progress=0.4)
                for to in ["glb", "fbx", "obj", "ply"]
            }
            for glb in [out["glb"], self.erode(out["fbx"])]:
                inside = Gltf(glb)["materials"][-1]["pbrMetallicRoughness"]
                self.assert_close(inside["baseColorFactor"], [0.215861] * 3 + [1])
            diffuse = out["obj"].with_suffix(".mtl").read_text().split("Kd ")[-1].split()[:3]
            self.assert_close(list(map(float, diffuse)), [128 / 255] * 3)
            self.assertIn(" 128 128 128 255\n3 ", out["ply"].read_text())  # The last vertex is a cap's.

    def test_a_ruin_erodes_again_and_its_obj_keeps_both_insides_apart(self):
        once = self.erode(self.write("in.obj", CUBE_OBJ), *SOLID, to="obj", progress=0.25)
        twice = self.erode(once, *SOLID, "--seed", 5, "--inside", "0,0,1", to="obj", progress=0.5)
        self.assert_solid(FLAT_READERS["obj"](twice), 3)
        used = {line for line in twice.read_text().splitlines() if line.startswith("usemtl inside")}
        self.assertEqual(len(used), 2)

    def test_carves_add_up_and_need_no_progress(self):
        self.write("in.obj", CUBE_OBJ)
        said = self.mordant("erode", "in.obj", "--solid", "--carve", "0,0,0,1", "--carve", "2,2,2,1", "-o", "out.stl")
        self.assert_solid(FLAT_READERS["stl"](self.folder / "out.stl"), 8 - math.pi / 3)
        self.assertRegex(said.stderr, r"wrote out.stl with \d+ faces and 86.9% of the volume")
        self.assertNotIn("--carve", said.stderr)

        # The fitted cell, as it is printed, gives the same file.
        cell = said.stderr.split("fitted --cell ")[1].split()[0]
        again = self.erode("in.obj", "--solid", "--cell", cell, "--carve", "0,0,0,1", "--carve", "2,2,2,1", to="stl")
        self.assertEqual(again.read_bytes(), (self.folder / "out.stl").read_bytes())

    def assert_closed_without_collapsed_faces(self, triangles):
        self.assertEqual(sum(len(set(corners)) < 3 for corners in triangles), 0)
        self.assertEqual(open_edges(triangles), 0)

    def test_a_carved_file_that_is_carved_again_has_no_face_with_two_corners_in_one_place(self):
        once = self.erode(INPUTS / "cube.obj", "--solid", "--carve", "1,1,1,0.6", to="obj")
        for to, read in FLAT_READERS.items():
            twice = read(self.erode(once, "--solid", "--carve", "-1,-1,-1,0.6", to=to))
            self.assert_closed_without_collapsed_faces(twice)
            self.assertAlmostEqual(volume(twice), 8 - math.pi * 0.6**3 / 3, delta=0.01)

    def test_faces_that_collapse_on_the_way_to_a_parts_own_space_or_to_metres_are_dropped(self):
        gltf = cubes({"translation": [-100_000] * 3})  # Its own floats are 1/128 apart.
        far = gltf.add_accessor([tuple(p + 100_000 for p in at) for at in CORNERS])
        gltf["meshes"][0]["primitives"] = [primitive(gltf, positions=far)]
        left = places(self.carved(gltf).faces())
        self.assert_closed_without_collapsed_faces(left)
        self.assert_solid(left, 4.8)

        # In units of 0.13 metres, floats that were neighbours may become one.
        gltf["nodes"][0]["translation"] = [0, 0, 0]
        fbx = self.erode(self.write("far.gltf", gltf.text()), to="fbx")
        model = self.write("far.fbx", with_fbx_settings(fbx, UnitScaleFactor=13.2))
        for to, read in FLAT_READERS.items():
            self.assert_closed_without_collapsed_faces(read(self.erode(model, *SOLID, to=to, progress=0.4)))

    def test_a_carve_that_misses_or_is_too_small_gets_a_warning(self):
        self.carved(cubes({}), "--carve", "-9,0,0,1", "--carve", "1,1,0,0.2", "--carve", "1,1,2.8,0.6", progress=0)
        self.assertRegex(
            "\n".join(self.warnings),
            "--carve -9,0,0,1 takes nothing\n.*--carve 1,1,0,0.2 is too small.*--cell 0.1 or less\n.*0.6 takes nothing",
        )

    def test_a_carve_that_takes_everything_gets_none_and_sheets_are_mentioned(self):
        self.assertEqual(self.carved(cubes({}), "--carve", "0,0,0,9", progress=0).faces(), [])
        self.assertEqual(self.warnings, [])
        said = self.mordant("erode", INPUTS / "quad.obj", "--solid", "--carve", "0,0,0,99", "-o", "out.obj")
        self.assertIn("sheets, with no inside: 1 of 1", said.stderr)
        self.assertNotIn("takes nothing", said.stderr)

    def test_instances_are_carved_where_they_stand_and_the_untouched_stay_as_they_were(self):
        turned = {"rotation": [0, 0.6, 0, 0.8], "scale": [1, 2, 1], "translation": [5, 0, 0]}
        gltf = cubes({"name": "far", "translation": [0, 0, 9]}, {"name": "turned", **turned})
        gltf["scenes"][0]["nodes"].append(gltf.add("nodes", {"name": "mirrored", "mesh": 0, "scale": [-1, 1, 1]}))
        out = self.carved(gltf, "--carve", "0,0,0,1.5", "--carve", "5,0,0,1.5", progress=0)
        faces = {name: places(f for f in out.faces() if f[0]["node"] == name) for name in ["far", "turned", "mirrored"]}
        self.assertEqual(len(faces["far"]), 12)
        self.assert_solid(faces["turned"], 16 - math.pi * 1.5**3 / 6)
        self.assert_solid(faces["mirrored"], -(8 - math.pi * 1.5**3 / 6))  # A viewer turns a mirror's faces over.

        # The caps' normals lead to the middle of the hole, in the node's own stretched space.
        for vertex in out.vertices(out["meshes"][out["nodes"][1]["mesh"]]["primitives"][1]):
            inward = [-p * scale for p, scale in zip(vertex["POSITION"], (1, 4, 1))]
            self.assertGreater(sum(n * i for n, i in zip(vertex["NORMAL"], inward)) / math.hypot(*inward), 0.99)

    def test_only_and_keep_spare_parts(self):
        gltf = cubes({"name": "frame"}, {"name": "door", "translation": [2, 0, 0]})
        for flags in [["--only", "door"], ["--keep", "frame"]]:
            faces = self.carved(gltf, *flags, "--carve", "2,1,1,0.8", progress=0.5).faces()
            self.assertEqual(sum(face[0]["node"] == "frame" for face in faces), 12)
            self.assertLess(volume(places(faces)), 8 + 4.1)
            self.assertEqual(bounds(places(self.carved(gltf, *flags, progress=1).faces())), [0, 0, 0, 2, 2, 2])

    def test_one_body_in_several_primitives_or_nodes_stays_closed(self):
        for nodes in [1, 2]:
            gltf = cubes(*[{}] * nodes)
            halves = [primitive(gltf, SIDES[:1]), primitive(gltf, SIDES[1:])]
            gltf.json["meshes"] = [{"primitives": halves[i::nodes]} for i in range(nodes)]
            gltf["nodes"][-1]["mesh"] = nodes - 1
            self.assert_solid(places(self.carved(gltf).faces()), 4.8)
            # Only one of them is cut.
            self.assert_solid(places(self.carved(gltf, "--carve", "2,1,1,0.6", progress=0).faces()), 7.55)

    def test_caps_follow_skins_and_morphs(self):
        gltf = cubes({"skin": 0})
        gltf["scenes"][0]["nodes"].append(gltf.add("nodes", {"children": [2]}))
        gltf.add("nodes", {"translation": [0, 1, 0]})  # It stands a half taller than it was bound.
        gltf.add("skins", {"joints": [1, 2]})
        joints = gltf.add_accessor([(y // 2, 0, 0, 0) for _, y, _ in CORNERS], UBYTE)
        weights = gltf.add_accessor([(1, 0, 0, 0)] * 8)
        gltf["meshes"][0]["primitives"] = [
            {
                **primitive(gltf, sides, JOINTS_0=joints, WEIGHTS_0=weights),
                "targets": [{"POSITION": gltf.add_accessor([(x, 0, 0) for x, _, _ in CORNERS])}],
            }
            for sides in [SIDES[:3], SIDES[3:]]
        ]
        out = self.carved(gltf)
        self.assert_solid(places(out.faces()), 12 * 0.6)
        self.assert_close(bounds(places(out.faces())), [0, 0, 0, 2, 3, 2])

        out["nodes"][2].update(rotation=[0, 0, 0.6, 0.8], translation=[1, 2, 3])
        self.assertEqual(open_edges(places(out.faces())), 0)
        self.assertEqual(open_edges(morphed_by(1, out.faces())), 0)

    def test_a_model_is_carved_in_the_shape_that_its_default_weights_give_it(self):
        dent = 2 / 3 * math.pi * 0.6**3
        by_node, skinned = Gltf(INPUTS / "default_morph.gltf"), Gltf(INPUTS / "default_morph.gltf")
        by_node["nodes"][0]["weights"] = [0.5]
        skinned["scenes"][0]["nodes"].append(skinned.add("nodes", {"translation": [0, 10, 0]}))
        skinned["nodes"][0]["skin"] = skinned.add("skins", {"joints": [1]})
        skinned["meshes"][0]["primitives"][0]["attributes"].update(
            JOINTS_0=skinned.add_accessor([(0, 0, 0, 0)] * 8, UBYTE), WEIGHTS_0=skinned.add_accessor([(1, 0, 0, 0)] * 8)
        )
        for gltf, weight, top in [(Gltf(INPUTS / "default_morph.gltf"), 1, 4), (by_node, 0.5, 2.5), (skinned, 1, 14)]:
            flags = [self.write("in.gltf", gltf.text()), "--solid", "--carve", f"0,{top},0,0.6"]
            faces = Gltf(self.erode(*flags)).faces()
            self.assertEqual(self.warnings, [])
            whole = 4 * (2 + 3 * weight)
            for shown in [morphed_by(weight, faces), FLAT_READERS["stl"](self.erode(*flags, to="stl"))]:
                self.assertEqual(open_edges(shown), 0)
                self.assertAlmostEqual(whole - volume(shown), dent, delta=dent / 20)
            self.assert_solid(morphed_by(0, faces), 8 - dent)
            self.assert_close(bounds(morphed_by(0, faces)), [-1, -1, -1, 1, 1, 1])
            self.assert_close(bounds(morphed_by(2, faces)), [-1, -1, -1, 1, 7, 1])

    def test_default_weights_do_not_change_a_catalogs_order(self):
        gltf = Gltf(INPUTS / "default_morph.gltf")
        gltf["meshes"][0]["weights"] = [0]
        self.assertEqual(self.ranks(INPUTS / "default_morph.gltf"), self.ranks(self.write("in.gltf", gltf.text())))

    def test_what_loses_its_anchors_is_left_out_however_tall_the_faces_are(self):
        post = cubes({"scale": [0.5, 4, 0.5]})
        cut = ["--carve", "0.5,4,0.5,1.2"]
        self.assertEqual(bounds(places(self.carved(post, *cut, progress=0).faces()))[4], 8)
        left = places(self.carved(post, *cut, "--anchor-below", 0, progress=0).faces())
        self.assertEqual(open_edges(left), 0)
        self.assertLess(bounds(left)[4], 3.2)

    def test_through_the_material_a_wound_climbs_before_it_crosses(self):
        leg = {"scale": [0.5, 4, 0.5]}
        legs = cubes(leg, {**leg, "translation": [2, 0, 0]}, {"scale": [1.4, 0.5, 0.4], "translation": [0.1, 7.5, 0.1]})
        for flags, lowest in [([], 2), (["--through-material"], 0)]:
            left = places(self.carved(legs, "--from", "0.5,0,0.5", "--spread", 9, *flags, progress=0.35).faces())
            other_leg = [face for face in left if face[0][0] > 1.9]
            self.assertEqual(min(int(bounds(other_leg)[1]), 2), lowest)

    def test_blended_values_stay_within_the_range_of_their_sources(self):
        gltf = Gltf(INPUTS / "white_colours.gltf")
        source = gltf["meshes"][0]["primitives"][0]
        source["attributes"].update(TEXCOORD_0=gltf.add_accessor([(1, 0.75)] * 8), _HEAT=gltf.add_accessor([-7] * 8))
        source["targets"] = [{"POSITION": gltf.add_accessor([(0, 3, 0)] * 8)}]
        for flags in [["--solid"], ["--max-edge", 0.3]]:
            self.erode(INPUTS / "white_colours.gltf", *flags, progress=0.3)
            out = Gltf(self.erode(self.write("in.gltf", gltf.text()), *flags, progress=0.3))
            vertices = out.vertices(out["meshes"][0]["primitives"][0])
            self.assertGreater(len(vertices), 100)
            self.assertEqual(
                {(v["COLOR_0"], v["TEXCOORD_0"], v["_HEAT"], v[0, "POSITION"]) for v in vertices},
                {((1, 1, 1), (1, 0.75), (-7,), (0, 3, 0))},
            )

    def test_quantized_positions_become_floats(self):
        gltf = cubes({})
        gltf.json["extensionsUsed"] = gltf.json["extensionsRequired"] = ["KHR_mesh_quantization"]
        gltf["meshes"][0]["primitives"] = [primitive(gltf, positions=gltf.add_accessor(CORNERS, SHORT, stride=8))]
        self.assert_solid(places(self.carved(gltf).faces()), 4.8)

    def test_a_model_saved_inside_out_comes_right_with_its_normals(self):
        gltf = cubes({})
        inward = gltf.add_accessor([tuple((1 - p) / 3**0.5 for p in at) for at in CORNERS])
        gltf["meshes"][0]["primitives"] = [primitive(gltf, [side[::-1] for side in SIDES], NORMAL=inward)]
        out = self.carved(gltf)
        self.assert_solid(places(out.faces()), 4.8)
        for vertex in out.vertices(out["meshes"][0]["primitives"][0]):
            self.assertGreater(sum(n * (p - 1) for n, p in zip(vertex["NORMAL"], vertex["POSITION"])), 0.9)

    def test_nothing_is_added_at_zero_and_nothing_left_at_one(self):
        out = self.carved(cubes({}), progress=0)
        self.assertEqual((len(out.faces()), len(out["materials"])), (12, 1))
        self.assertEqual(self.carved(cubes({}), progress=1).faces(), [])

    def test_other_peoples_files_stay_valid(self):
        ours = ["eight_joints", "gpu_instances", "mirror", "morph_animation", "quantized", "skin_placement", "tangents"]
        for model in [
            *(INPUTS / f"{name}.gltf" for name in ours),
            MODELS / "glTF2/BoxTextured-glTF/BoxTextured.gltf",
            MODELS / "glTF2/glTF-Sample-Models/AnimatedMorphCube-glTF/AnimatedMorphCube.gltf",
            MODELS / "FBX/huesitos.fbx",
            MODELS / "OBJ/spider.obj",
        ]:
            with self.subTest(model):
                self.assertNotEqual(Gltf(self.erode(model, "--solid", progress=0.5)).faces(), [])

    def test_flags_that_cannot_apply_and_bad_values_are_refused_by_name(self):
        erode = ["erode", "box", "-o", "out.glb", "--progress", "0.5"]
        shell_only = ["--max-edge 1", "--mask m.png", "--pace area", "--hit 0,0,0"]
        solid_only = ["--cell 1", "--carve 0,0,0,1", "--inside 102030", "--through-material --from 0,0,0"]
        for flags, words in [
            *((f"--solid {flag}", f"{flag.split()[0]} excludes --solid") for flag in shell_only),
            *((flag, f"{flag.split()[0]} requires --solid") for flag in solid_only),
            ("--solid --through-material", "--through-material requires --from"),
            ("--solid --anchor-below -1", "no face reaches down"),
            ("--solid --cell nan", "--cell: nan is not a finite number"),
            ("--solid --cell -1", "the cell is negative"),
            ("--solid --cell 0.001", "a cell of 0.001 gives the lattice more than 8000 cells along an axis"),
            ("--solid --carve 0,0,0", "--carve: 0,0,0 is not four finite numbers"),
            ("--solid --carve 0,0,0,1,2", "is not four finite numbers"),
            ("--solid --carve 0,inf,0,1", "is not four finite numbers"),
            ("--solid --carve 0,0,0,-1", "has a negative radius"),
            ("--solid --inside 12345g", "--inside: 12345g is neither RRGGBB nor R,G,B from 0 to 1"),
            ("--solid --inside 255,0,0", "is neither"),
        ]:
            self.assert_fails([*erode, *flags.split()], words)
        self.assert_fails([*erode[:4], "--solid"], "--progress is required")
        self.assert_fails(["ranks", "box", "--solid"], "--solid")

    def assert_fails(self, arguments, words):
        result = subprocess.run([MORDANT, *arguments], cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertNotEqual(result.returncode, 0, arguments)
        self.assertIn(words, result.stderr)
        self.assertEqual(self.files(), {})
