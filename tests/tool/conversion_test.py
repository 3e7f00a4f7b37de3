"""A conversion is right, or says what it lost. FBX is read back by Assimp, on its way to glTF."""

import math
import random
import re
import struct

from gltf_file import Gltf, apply, local_matrix
from shell import FLAT_READERS, INPUTS, MODELS, InShell, area_vector, bounds, obj_triangles, places, png
from shell import with_fbx_settings

RED_GREEN = (INPUTS / "red_green.png").read_bytes()
TEXTURED = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0.1 0.7\nusemtl m\nf 1/1 2/2 3/3\n"


def centres(triangles):
    return sorted(
        ([sum(axis) / 3 for axis in zip(*face)] for face in triangles),
        key=lambda centre: centre[0] + math.e * centre[1] + math.pi * centre[2],
    )


def value_at(gltf, clip, path, time):
    channel = next(channel for channel in clip["channels"] if channel["target"]["path"] == path)
    sampler = clip["samplers"][channel["sampler"]]
    times, values = [t for t, in gltf.rows(sampler["input"])], gltf.rows(sampler["output"])
    key = next(i for i, t in enumerate(times) if t > time)
    share = (time - times[key - 1]) / (times[key] - times[key - 1])
    return [a + share * (b - a) for a, b in zip(values[key - 1], values[key])]


class Geometry(InShell):
    def triangles(self, model, suffix):
        output = self.erode(model, to=suffix)
        if suffix in FLAT_READERS:
            return FLAT_READERS[suffix](output)
        return places(Gltf(self.erode(output) if suffix == "fbx" else output).faces())

    def test_every_format_has_the_faces_where_the_gltf_shows_them(self):
        tested_below = {"default_morph", "gpu_instances", "morph_animation"}
        for path in sorted(path for path in INPUTS.glob("*.gltf") if path.stem not in tested_below):
            for suffix in ["obj", "ply", "stl", "fbx"]:
                with self.subTest(path.name, suffix=suffix):
                    self.assert_close(centres(self.triangles(path, suffix)), centres(places(Gltf(path).faces())))

    def test_instances_and_default_morph_weights_are_baked(self):
        self.assertEqual(bounds(self.triangles(INPUTS / "gpu_instances.gltf", "stl")), [0, 0, 0, 5, 1, 0])
        self.assertEqual(bounds(self.triangles(INPUTS / "morph_animation.gltf", "stl"))[5], 0.5)
        self.assertEqual(bounds(self.triangles(INPUTS / "default_morph.gltf", "stl")), [-1, -1, -1, 1, 4, 1])

    def test_a_hidden_node_and_all_below_it_stay_whole_in_gltf_and_are_left_out_elsewhere(self):
        gltf = Gltf(INPUTS / "hidden_node.gltf")
        gltf["extensionsUsed"].append("KHR_lights_punctual")
        gltf.json["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "point"}]}}
        settings = {"KHR_node_visibility": {"visible": True}, "KHR_lights_punctual": {"light": 0}}
        gltf["nodes"][1]["children"] = [gltf.add("nodes", {"mesh": 0, "extensions": settings})]
        for model in [INPUTS / "hidden_node.gltf", self.write("in.gltf", gltf.text())]:
            self.assertEqual(len(self.ranks(model)), 12)
            for suffix in ["obj", "ply", "stl", "fbx"]:
                self.assertEqual(bounds(self.triangles(model, suffix)), [-1, -1, -1, 1, 1, 1])
            self.erode(model, to="obj")
            self.assertRegex("".join(self.warnings), "without the model's hidden nodes$")
            for flags in [[], ["--solid"], ["--max-edge", 1]]:
                out = Gltf(self.erode(model, *flags, progress=1))
                hidden = places(Gltf(model).faces(with_hidden=True))[12:]
                self.assertGreaterEqual(len(hidden), 12)
                self.assertEqual(places(out.faces(with_hidden=True)), hidden)
                self.assertEqual(out["nodes"][1]["extensions"], {"KHR_node_visibility": {"visible": False}})
        gltf["scenes"][0]["nodes"] = [1]
        self.assert_refused("KHR_node_visibility hides all its meshes", "ranks", self.write("in.gltf", gltf.text()))

    def test_a_mirrored_part_still_faces_the_front(self):
        gltf = Gltf(INPUTS / "mirror.gltf")
        gltf["meshes"][0]["primitives"][0]["attributes"]["NORMAL"] = gltf.add_accessor([(0.6, 0, 0.8)] * 4)
        model = self.write("in.gltf", gltf.text())
        for suffix in FLAT_READERS:
            self.assertEqual([area_vector(face) for face in self.triangles(model, suffix)], [(0, 0, 0.5)] * 4)
        self.assertEqual(
            re.findall("vn .*", self.erode(model, to="obj").read_text()), ["vn 0.6 0 0.8", "vn -0.6 0 0.8"]
        )

    def test_small_offsets_and_small_turns_survive(self):
        gltf = Gltf()
        gltf.add(
            "nodes",
            {
                "mesh": gltf.add_quad(),
                "translation": [0.001, 2e-6, 1000.0005],
                "rotation": [0, 0, math.sin(1e-4), math.cos(1e-4)],
            },
        )
        model = self.write("in.gltf", gltf.text())
        for suffix in ["obj", "ply", "stl", "fbx"]:
            got = self.triangles(model, suffix)
            self.assert_close(
                [[corner[:2] for corner in face] for face in got],
                [[corner[:2] for corner in face] for face in places(gltf.faces())],
                3e-7,
            )
            self.assert_close(got[0][0][2], 1000.0005, 1e-4)

    def test_a_sheared_node_becomes_two_that_gltf_and_fbx_allow(self):
        gltf = Gltf()
        gltf.add("nodes", {"mesh": gltf.add_quad(), "matrix": [1, 0, 0, 0, 2, 1, 0, 0, 0, 0, -1, 0, 4, 5, 6, 1]})
        self.assert_close(self.triangles(self.write("in.gltf", gltf.text()), "fbx"), places(gltf.faces()))

    def test_units_and_the_up_axis_are_converted(self):
        fbx = self.erode(INPUTS / "z_up.obj", to="fbx")
        self.assertEqual(with_fbx_settings(fbx, UnitScaleFactor=100), fbx.read_bytes())
        data = with_fbx_settings(fbx, UpAxis=2, FrontAxis=1, FrontAxisSign=-1, UnitScaleFactor=1)
        model = self.write("centimetres.fbx", data)
        for suffix in ["glb", "obj", "ply", "stl", "fbx"]:
            self.assert_close(bounds(self.triangles(model, suffix)), [-0.01, 0, -0.01, 0.01, 0.06, 0.01], 1e-7)
        self.assertEqual(
            self.ranks(model, "--noise-scale", 1, "--bias", "0,1,0"),
            self.ranks(INPUTS / "z_up.obj", "--noise-scale", 1, "--bias", "0,1,0"),
        )

    def test_lines_stay_where_they_can_and_are_never_counted_as_faces(self):
        model = INPUTS / "with_line.obj"
        self.assertRegex(self.erode(model, to="obj").read_text(), "\nl 1 3\n")
        self.assertEqual(
            [primitive.get("mode") for primitive in Gltf(self.erode(model))["meshes"][0]["primitives"]], [None, 1]
        )
        for suffix in ["stl", "ply", "fbx"]:
            self.assertEqual(len(self.triangles(model, suffix)), 2)

    def test_debians_test_models_keep_their_faces_in_every_format(self):
        for name in [
            "FBX/huesitos.fbx",
            "FBX/animation_with_skeleton.fbx",
            "FBX/cubes_with_mirroring_and_pivot.fbx",
            "FBX/embedded_ascii/box_embedded_texture_fragmented.fbx",
            "OBJ/spider.obj",
            "PLY/cube_binary.ply",
            "STL/triangle_with_two_solids.stl",
            "Collada/duck.dae",
            "X/test_cube_text.x",
            "glTF/BoxTextured-glTF/BoxTextured.gltf",
            "glTF2/simple_skin/simple_skin.gltf",
        ]:
            expected = self.triangles(MODELS / name, "stl")
            size = math.dist(bounds(expected)[:3], bounds(expected)[3:])
            for suffix in ["glb", "obj", "ply", "fbx"]:
                with self.subTest(name, suffix=suffix):
                    got = self.triangles(MODELS / name, suffix)
                    self.assertEqual(len(got), len(expected))
                    self.assert_close(bounds(got), bounds(expected), 1e-4 * size)
            self.erode(self.erode(MODELS / name), "--max-edge", size / 20, to="gltf", progress=0.5)


class Fbx(InShell):
    def back(self, model):
        return Gltf(self.erode(self.erode(model, to="fbx")))

    def test_clips_keep_their_names_and_lengths(self):
        self.assertIn(struct.pack("<2q", 0, 92372316000), self.erode(INPUTS / "two_clips.gltf", to="fbx").read_bytes())
        back = self.back(INPUTS / "two_clips.gltf")
        self.assertEqual(
            {clip["name"]: back.rows(clip["samplers"][0]["input"])[-1] for clip in back["animations"]},
            {"right": (2,), "up": (1,)},
        )

    def test_steps_cubics_and_turns_keep_their_shape(self):
        gltf = Gltf()
        gltf.add("nodes", {"mesh": gltf.add_quad()})
        gltf.add_clip(0, "translation", [0, 1], [(0, 0, 0), (4, 0, 0)], "STEP")
        gltf.add_clip(
            0, "translation", [0, 2], [(0, 0, 0), (0, 0, 0), (3, 0, 0), (0, 0, 0), (4, 0, 0), (0, 0, 0)], "CUBICSPLINE"
        )
        axis = [1 / 3, 2 / 3, 2 / 3]
        turns = [(*(a * math.sin(t * 1.25) for a in axis), math.cos(t * 1.25)) for t in (0, 1, 2, 1.7)]
        gltf.add_clip(0, "rotation", [0, 1, 2], turns[:3])
        back = self.back(self.write("in.gltf", gltf.text()))
        step, cubic, turn = back["animations"]
        self.assert_close(value_at(back, step, "translation", 0.99), [0, 0, 0])
        self.assert_close(value_at(back, cubic, "translation", 0.6), [4 * 0.09 * 2.4 + 2 * 3 * 0.3 * 0.49, 0, 0], 0.01)
        got = value_at(back, turn, "rotation", 1.7)
        self.assert_close(
            *(
                apply(local_matrix({"rotation": q}), (1, 0, 0))
                for q in [[value / math.hypot(*got) for value in got], turns[3]]
            ),
            0.01,
        )

    def test_skins_and_morphs_come_back(self):
        vertex = self.back(INPUTS / "eight_joints.gltf").faces()[0][0]
        self.assert_close(vertex["WEIGHTS_0"] + vertex["WEIGHTS_1"], [0.125] * 8)
        before, back = Gltf(INPUTS / "morph_animation.gltf"), self.back(INPUTS / "morph_animation.gltf")
        self.assertEqual(
            *([[corner[0, "POSITION"] for corner in face] for face in gltf.faces()] for gltf in [back, before])
        )
        self.assert_close(*(value_at(gltf, gltf["animations"][0], "weights", 0.25) for gltf in [back, before]))

    def test_cameras_and_lights_keep_their_aim(self):
        gltf = Gltf(INPUTS / "light.gltf")
        gltf["extensions"]["KHR_lights_punctual"]["lights"][0] = {
            "type": "spot",
            "intensity": 3,
            "spot": {"outerConeAngle": 0.5},
        }
        lens = {"yfov": 0.6, "aspectRatio": 2, "znear": 0.5, "zfar": 90}
        gltf["nodes"][1].update(
            rotation=[0.6, 0, 0, 0.8], camera=gltf.add("cameras", {"type": "perspective", "perspective": lens})
        )
        back = self.back(self.write("in.gltf", gltf.text()))
        aimed = [
            place for node, place in back.placements().items() if {"camera", "extensions"} & set(back["nodes"][node])
        ]
        self.assert_close([apply(place, (0, 0, -1)) for place in aimed], [[0, 0.96, -0.28]] * 2)
        self.assert_close([back["cameras"][0]["perspective"][key] for key in lens], list(lens.values()))
        light = back["extensions"]["KHR_lights_punctual"]["lights"][0]
        self.assert_close([light["intensity"], light["spot"]["outerConeAngle"]], [3, 0.5])


class Materials(InShell):
    def test_one_warning_names_all_that_is_lost(self):
        for name, suffix, words in [
            ("light.gltf", "obj", "lights"),
            ("light.gltf", "fbx", ""),
            ("quad.obj", "stl", ""),
            ("with_line.obj", "stl", "lines and points"),
            ("two_scenes.gltf", "fbx", "other scenes"),
            ("morph_animation.gltf", "obj", "animations and morph targets"),
            ("skin_placement.gltf", "ply", "skins"),
            ("camera_extras_names.gltf", "obj", "cameras, copyright notice, custom attributes and extras"),
            ("material_extensions.gltf", "obj", "KHR_materials_specular settings"),
            ("clamp.gltf", "obj", "wrap modes"),
            ("tga.obj", "stl", "UVs, colour textures and materials"),
            ("colour_rgb.gltf", "stl", "vertex colours"),
        ]:
            with self.subTest(name, suffix=suffix):
                self.erode(INPUTS / name, to=suffix)
                self.assertEqual([line.split("the model's ")[1] for line in self.warnings], [words] if words else [])

    def test_what_gltf_forbids_is_mended(self):
        self.assertEqual(Gltf(self.erode(INPUTS / "latin1.obj"))["nodes"][0]["name"], "tür")
        self.assertEqual(Gltf(self.erode(INPUTS / "zero_normal.stl")).faces()[0][0]["NORMAL"], (0, 0, 1))
        self.assertTrue(Gltf(self.erode(INPUTS / "tga.obj")).image(0).startswith(b"\x89PNG"))
        bright = Gltf(self.erode(INPUTS / "bright.obj"))["materials"][0]
        self.assertEqual(
            (bright["emissiveFactor"], bright["extensions"]),
            ([1, 1, 1], {"KHR_materials_emissive_strength": {"emissiveStrength": 3}}),
        )
        self.write("m.mtl", "newmtl m\nKd 7 -1 0.5\nd 4\nmap_Kd t.png\n")
        self.write("t.png", RED_GREEN)
        model = self.write(
            "in.obj", "mtllib m.mtl\nv 0 0 0 255 0 0\nv 1 0 0\nv 0 1 0 0 0 51\nvn 0 0 9\nusemtl m\nf 1//1 2 3\n"
        )
        self.assert_close(
            [corner["COLOR_0"] for corner in Gltf(self.erode(model)).faces()[0]],
            [[1, 0, 0], [1, 1, 1], [0, 0, 0.033105]],
        )

    def test_colours_are_linear_in_gltf_and_srgb_in_obj_and_ply(self):
        linear, srgb = (0.215861, 0.001, 1), (128 / 255, 0.01292, 1)
        gltf = Gltf()
        gltf.add("nodes", {"mesh": gltf.add_quad(COLOR_0=gltf.add_accessor([(*linear, 0.5)] * 4))})
        ply = self.erode(self.write("in.gltf", gltf.text()), to="ply")
        self.assertIn("\n0 0 0 128 3 255 128\n", ply.read_text())
        self.assert_close(Gltf(self.erode(ply)).faces()[0][0]["COLOR_0"], (*linear, 0.5), 0.002)

        gltf["meshes"][0]["primitives"][0]["material"] = gltf.add(
            "materials", {"pbrMetallicRoughness": {"baseColorFactor": [*linear, 1]}, "emissiveFactor": linear}
        )
        model = self.write("in.gltf", gltf.text())
        obj = self.erode(model, to="obj")
        text = obj.read_text() + obj.with_suffix(".mtl").read_text()
        for start in ["v 0 0 0", "Kd", "Ke"]:
            self.assert_close(list(map(float, re.search(f"\n{start} (.*)", text)[1].split())), srgb)
        for written in [obj, self.erode(model, to="fbx")]:
            back = Gltf(self.erode(written))
            material = back["materials"][0]
            self.assert_close(material["pbrMetallicRoughness"]["baseColorFactor"][:3], linear)
            self.assert_close([material["emissiveFactor"], back.faces()[0][0]["COLOR_0"][:3]], [linear] * 2)

    def test_a_missing_or_damaged_texture_gets_a_warning(self):
        self.assertNotIn("images", Gltf(self.erode(INPUTS / "lost_texture.obj")).json)
        self.assertRegex("".join(self.warnings), "cannot find nowhere.png")
        self.write("m.mtl", "newmtl m\nmap_Kd t.png\n")
        self.write("t.png", RED_GREEN[:40])
        self.assertNotIn("images", Gltf(self.erode(self.write("in.obj", TEXTURED))).json)
        self.assertRegex("".join(self.warnings), "unreadable image t.png")

    def test_a_texture_is_the_one_beside_the_model_however_it_is_spelled(self):
        self.write("wood grain.png", png([[(0, 0, 0, 255)]]))
        self.write("model/wood grain.png", RED_GREEN)
        self.write("model/maps/bark.png", RED_GREEN)
        for name in ["wood grain.png", '"wood grain.png"', "C:\\Art\\Wood Grain.PNG", ".\\Maps\\bark.png"]:
            self.write("model/m.mtl", f"newmtl m\r\nmap_Kd {name}\r\n")
            self.assertEqual(Gltf(self.erode(self.write("model/in.obj", TEXTURED))).image(0), RED_GREEN, name)

    def test_textures_and_uvs_survive_a_trip_through_every_format_that_has_them(self):
        self.write("m.mtl", "newmtl m\nmap_Kd t.png\n")
        self.write("t.png", RED_GREEN)
        model = self.write("in.obj", TEXTURED)
        for suffix in ["obj", "ply", "fbx", "gltf"]:
            back = Gltf(self.erode(self.erode(model, to=suffix)))
            self.assertEqual(back.image(0), RED_GREEN, suffix)
            self.assert_close([corner["TEXCOORD_0"] for corner in back.faces()[0]], [[0, 1], [1, 1], [0.1, 0.3]])

    def test_the_uv_set_and_transform_of_a_texture_are_baked_for_other_formats(self):
        for name in ["texture_transform.gltf", "second_uv.gltf"]:
            for suffix in ["obj", "ply", "fbx"]:
                back = Gltf(self.erode(self.erode(INPUTS / name, to=suffix)))
                self.assertGreaterEqual(min(corner["TEXCOORD_0"][0] for face in back.faces() for corner in face), 0.5)

    def test_an_mtl_keeps_its_statements_and_options(self):
        statements = [
            "Kd 0.1 0.2 0.3",
            "Ks 0.5 0.5 0.5",
            "Ns 40",
            "d 0.25",
            "Ni 1.45",
            "illum 7",
            "Pr 0.5",
            "map_Kd -clamp on t.png",
            "map_bump -o 0.5 0.25 0 -s 4 2 1 -bm 0.5 t.png",
        ]
        self.write("m.mtl", "\n".join(["newmtl m", *statements]))
        self.write("t.png", RED_GREEN)
        output = self.erode(self.write("in.obj", TEXTURED), to="obj")
        self.assertEqual(self.warnings, [])
        self.assertLessEqual(
            set(statements), set(output.with_suffix(".mtl").read_text().replace("out_0", "t").splitlines())
        )
        self.assertIn("vt 0.1 0.7\n", output.read_text())

    def test_names_that_repeat_or_break_lines_stay_apart_and_stay_text(self):
        gltf = Gltf()
        name = 'a"\nv 9 9 9\\'
        for i in range(2):
            mesh = gltf.add_quad()
            gltf["meshes"][mesh]["primitives"][0]["material"] = gltf.add(
                "materials", {"name": name, "pbrMetallicRoughness": {"baseColorFactor": [i, 0, 0, 1]}}
            )
            gltf["scenes"][0]["nodes"] = list(range(gltf.add("nodes", {"name": name, "mesh": mesh}) + 1))
        for suffix in ["obj", "fbx"]:
            back = Gltf(self.erode(self.erode(self.write("in.gltf", gltf.text()), to=suffix)))
            self.assertEqual([face[0]["node"] for face in back.faces()], ["a__v 9 9 9_"] * 2 + ["a__v 9 9 9_.2"] * 2)
            self.assertEqual(
                [material["pbrMetallicRoughness"]["baseColorFactor"][0] for material in back["materials"]], [0, 1]
            )


class Reading(InShell):
    def test_obj_is_read_as_people_write_it(self):
        self.assertEqual(obj_triangles(self.erode(INPUTS / "dot.obj", to="obj"))[0][0], (0.5, 0.5, 0))
        quad = (INPUTS / "quad.obj").read_text()
        expected = self.erode(INPUTS / "quad.obj", to="stl").read_bytes()
        for data in [
            (INPUTS / "utf16be.obj").read_bytes(),
            quad.encode("utf-16"),
            quad.replace("\n", "\r"),
            quad.replace("\n", " # note\n"),
            quad.replace("f 1 ", "f 1 \\\n"),
            quad.replace("v 1 1", "v 1,0 +1e0"),
            quad.replace("f 1 3 4", "f -4 -2 -1"),
            quad.replace("v 1 1 0", "v 2 2 0 2"),
            "# C:\\\n" + quad,
            quad + "\0",
            quad.replace("v 1 1 0", "v 1 1 0 // top"),
        ]:
            self.assertEqual(self.erode(self.write("in.obj", data), to="stl").read_bytes(), expected, data)

    def test_a_text_stl_may_end_in_any_of_the_usual_ways(self):
        text = (INPUTS / "zero_normal.stl").read_text()
        for ending in ["end solid t", "ENDSOLID", "endsolid t\n\x1a", "endsolid\nt\n"]:
            self.assertEqual(len(self.ranks(self.write("in.stl", text.replace("endsolid t\n", ending)))), 1, ending)
        self.assertEqual(len(self.ranks(self.write("in.stl", text.replace("\n", " ")))), 1)

    def test_what_a_reader_passes_over_is_in_the_warning(self):
        quad = (INPUTS / "quad.obj").read_text()
        ply = (INPUTS / "faces_cut.ply").read_text().replace("face 2", "face 1")
        for name, text, words in [
            ("in.obj", "s 1\n" + quad, "smoothing groups"),
            ("in.obj", quad.replace("v 0 ", "v 5400000.1 ").replace("v 1 ", "v 5400001.1 "), "far from the origin"),
            ("in.ply", ply.replace("element", "comment TextureFile a.png\nelement"), "textures after the first"),
            ("in.ply", ply.replace("end_header", "property int flags\nend_header")[:-1] + " 7", 'property "flags"'),
        ]:
            self.erode(self.write(name, text))
            self.assertIn(words, self.warnings[-1])

    def test_a_polygon_may_have_hundreds_of_corners(self):
        text = "".join(f"v {math.cos(i / 50)} {math.sin(i / 50)} 0\n" for i in range(300))
        self.assertEqual(len(self.ranks(self.write("in.obj", text + "f " + " ".join(map(str, range(1, 301)))))), 298)

    def test_faces_are_numbered_in_the_files_order_when_an_object_is_named_again(self):
        faces = [f"v {x} 0 0\nv {x} 1 0\nv {x} 0 1\nf -3 -2 -1\n" for x in range(4)]
        text = f"o a\nusemtl m\n{faces[0]}o b\n{faces[1]}o a\n{faces[2]}usemtl n\n{faces[3]}"
        self.assertEqual(self.ranks(self.write("in.obj", text), "--bias", "99,0,0"), [0.125, 0.375, 0.625, 0.875])

    def test_decimals_become_the_nearest_floats_and_give_the_order_of_those(self):
        generator = random.Random(1)
        rows = [[f"{generator.uniform(-9, 9):.{generator.randint(4, 9)}f}" for _ in range(3)] for _ in range(299)]
        floats = [struct.unpack("3f", struct.pack("3f", *map(float, row))) for row in rows]
        # A hair to each side of halfway between two floats, which a detour through a double cannot tell apart.
        rows.append(["1.00000005960464477539062501", "+1.00000017881393432617187499", "1e-50"])
        floats.append((1 + 2**-23, 1 + 2**-23, 0))
        lines = [" ".join(row) + "\n" for row in rows]
        starts = range(0, 300, 3)
        obj = "".join(f"v {line}vt {line}" for line in lines)
        obj += "".join(f"f {i + 1}/{i + 1} {i + 2}/{i + 2} {i + 3}/{i + 3}\n" for i in starts)
        ply = "ply\nformat ascii 1.0\nelement vertex 300\n" + "".join(f"property float {axis}\n" for axis in "xyz")
        ply += "element face 100\nproperty list uchar uchar vertex_indices\nend_header\n" + "".join(lines)
        ply += "".join(f"3 {i} {i + 1} {i + 2}\n" for i in starts)
        facets = ("facet normal 0 0 1\nouter loop\nvertex " + "vertex ".join(lines[i : i + 3]) for i in starts)
        stl = "solid\n" + "".join(facet + "endloop\nendfacet\n" for facet in facets) + "endsolid\n"
        game = Gltf()
        game.add("meshes", {"primitives": [{"attributes": {"POSITION": game.add_accessor(floats)}}]})
        game.add("nodes", {"mesh": 0})
        flags = ["--noise-scale", 5000]  # So fine that the last bit of a position counts.
        expected = self.ranks(self.write("game.gltf", game.text()), *flags)
        for name, text in [("in.obj", obj), ("in.ply", ply), ("in.stl", stl)]:
            with self.subTest(name):
                corners = [corner for face in Gltf(self.erode(self.write(name, text))).faces() for corner in face]
                self.assertEqual([corner["POSITION"] for corner in corners], floats)
                self.assertEqual(self.ranks(name, *flags), expected)
                if name == "in.obj":
                    self.assertEqual([corner["TEXCOORD_0"][0] for corner in corners], [row[0] for row in floats])

    def test_each_solid_of_a_text_stl_is_a_named_part(self):
        text = (INPUTS / "zero_normal.stl").read_text()
        solids = [text.replace("solid t", f"solid {name}") for name in ["Left", "", "right vertex group"]]
        model = self.write("in.stl", "".join(solids).replace("normal 0", "normal -1.#IND00"))
        self.assertEqual([face[0]["node"] for face in Gltf(self.erode(model)).faces()], ["Left", "in", "right"])

    def test_ply_is_read_in_every_encoding_with_uvs_that_differ_at_a_seam(self):
        start = struct.unpack("<f", b"\n\0\0\0")[0]  # So that a binary body starts with a line feed.
        vertices = [("3f", (start, 0, 0)), ("3f", (1, 0, 0)), ("3f", (1, 1, 0)), ("3f", (0, 1, 0))]
        faces = [("B3iB6f", (3, 0, 1, 2, 6, *[0.25] * 6)), ("B3iB6f", (3, 0, 2, 3, 6, *[0.75] * 6))]
        for encoding, order in [("ascii", ""), ("binary_little_endian", "<"), ("binary_big_endian", ">")]:
            for end in ["\n", "\r\n"]:
                header = [
                    "ply",
                    f"format {encoding} 1.0",
                    "element vertex 4",
                    "property float x",
                    "comment between",
                    "property float y",
                    "property float z",
                    "element face 2",
                    "property list uchar int vertex_indices",
                    "property list uchar float texcoord",
                    "end_header",
                    "",
                ]
                body = [
                    struct.pack(order + layout, *row)
                    if order
                    else (" ".join(f"{v:.9f}".rstrip("0").rstrip(".") or "0" for v in row) + end * 2).encode()
                    for layout, row in vertices + faces
                ]
                got = Gltf(self.erode(self.write("in.ply", end.join(header).encode() + b"".join(body)))).faces()
                self.assert_close(places(got), [[[0, 0, 0], [1, 0, 0], [1, 1, 0]], [[0, 0, 0], [1, 1, 0], [0, 1, 0]]])
                self.assertEqual(
                    [{corner["TEXCOORD_0"] for corner in face} for face in got], [{(0.25, 0.75)}, {(0.75, 0.25)}]
                )
