"""From glTF to glTF, only the geometry that eroded changes."""

import math
import struct

from gltf_file import BYTE, FLOAT, QUAD, SHORT, UBYTE, UINT, USHORT, Gltf
from shell import INPUTS, InShell, area_vector, bounds, places

PLAIN = sorted(path for path in INPUTS.glob("*.gltf") if path.name != "gpu_instances.gltf")
STORAGE = {"buffers", "bufferViews", "images"}
GEOMETRY = {"accessors", "meshes", "nodes", "skins", "animations"}


def without(mapping, keys):
    return {key: value for key, value in mapping.items() if key not in keys}


def types_of(gltf):
    return {
        (name, *(gltf["accessors"][index].get(key) for key in ["componentType", "type", "normalized"]))
        for mesh in gltf["meshes"]
        for primitive in mesh["primitives"]
        for name, index in [*primitive["attributes"].items(), ("indices", primitive["indices"])]
    }


def motion_of(gltf):
    return (
        [
            (
                clip.get("name"),
                clip["channels"],
                [(gltf.rows(s["input"]), gltf.rows(s["output"]), s.get("interpolation")) for s in clip["samplers"]],
            )
            for clip in gltf.json.get("animations", [])
        ],
        [(skin["joints"], gltf.rows(skin["inverseBindMatrices"])) for skin in gltf.json.get("skins", [])],
    )


class Untouched(InShell):
    def test_at_progress_0_the_document_and_its_data_are_as_they_were(self):
        self.assertGreater(len(PLAIN), 20)
        for path in [*PLAIN, INPUTS / "gpu_instances.gltf"]:
            for suffix in ["glb", "gltf"]:
                with self.subTest(path.name, suffix=suffix):
                    before, after = Gltf(path), Gltf(self.erode(path, to=suffix))
                    self.assertEqual(self.warnings, [])
                    self.assertEqual(
                        list(without(after.json, STORAGE).items()), list(without(before.json, STORAGE).items())
                    )
                    for index in range(len(before["accessors"])):
                        self.assertEqual(after.rows(index), before.rows(index))
                    for index in range(len(before.json.get("images", []))):
                        self.assertEqual(after.image(index), before.image(index))

    def test_the_faces_that_ranks_spares_stay_with_every_value_and_type(self):
        for path in PLAIN:
            with self.subTest(path.name):
                before, after = Gltf(path), Gltf(self.erode(path, progress=0.5))
                spared = [face for face, rank in zip(before.faces(), self.ranks(path)) if rank >= 0.5]
                self.assertEqual(after.faces(), spared)
                self.assertEqual(types_of(after), types_of(before))
                self.assertEqual(motion_of(after), motion_of(before))
                self.assertEqual(without(after.json, STORAGE | GEOMETRY), without(before.json, STORAGE | GEOMETRY))
                self.assertEqual(
                    [without(node, {"mesh"}) for node in after["nodes"]],
                    [without(node, {"mesh"}) for node in before["nodes"]],
                )

    def test_nothing_is_left_at_progress_1_and_the_file_is_valid(self):
        for path in [*PLAIN, INPUTS / "gpu_instances.gltf", INPUTS / "meshopt.glb", INPUTS / "quad.obj"]:
            with self.subTest(path.name):
                self.assertEqual(Gltf(self.erode(path, progress=1)).faces(), [])

    def test_another_scene_keeps_the_mesh_that_it_shares(self):
        after = Gltf(self.erode(INPUTS / "two_scenes.gltf", progress=1))
        after.json["scene"] = 1
        self.assertEqual(len(after.faces()), 2)

    def test_eroded_data_leaves_the_file(self):
        whole = self.erode("box")
        self.assertLess(self.erode(whole, progress=0.9).stat().st_size, whole.stat().st_size / 4)

    def test_unknown_extensions_keep_their_numbers_and_what_those_point_at(self):
        gltf = Gltf()
        mesh = gltf.add_quad()
        secret = gltf.add_accessor([7, 8, 9])
        outline = gltf.add_accessor([3, 0], USHORT)
        gltf["meshes"][mesh]["primitives"][0]["extensions"] = {"ACME_outline": {"indices": outline}}
        gltf.add("nodes", {"mesh": mesh, "extras": {"id": 9007199254740993, "ratio": 1.0, "z": [], "a": None}})
        gltf.json.update(
            extensionsUsed=["ACME_outline", "ACME_data"], extensions={"ACME_data": {"deep": [{"at": secret}]}}
        )
        after = Gltf(self.erode(self.write("in.gltf", gltf.text()), progress=0.5))
        self.assertEqual(repr(after["nodes"]), repr(gltf["nodes"]))
        self.assertEqual(after.rows(after["extensions"]["ACME_data"]["deep"][0]["at"]), [(7,), (8,), (9,)])
        primitive = after["meshes"][0]["primitives"][0]
        ends = after.rows(primitive["extensions"]["ACME_outline"]["indices"])
        self.assertEqual([after.vertices(primitive)[end]["POSITION"] for end, in ends], [QUAD[3], QUAD[0]])
        self.assertEqual(len(after.faces()), 1)

    def test_an_extension_that_numbers_vertices_survives_a_shared_buffer_and_refining(self):
        gltf = Gltf()
        points = [(x + 2 * i, y, z) for i in range(3) for x, y, z in QUAD]
        mesh = gltf.add_quad(POSITION=gltf.add_accessor(points), _FEATURE_ID_0=gltf.add_accessor(range(0, 120, 10)))
        gltf["meshes"][mesh]["primitives"][0].update(
            indices=gltf.add_accessor([8, 9, 10, 8, 10, 11], USHORT), extensions={"ACME_tip": {"vertex": 11}}
        )
        gltf.add("nodes", {"mesh": mesh})
        gltf.json["extensionsUsed"] = ["ACME_tip"]
        for flags in [[], ["--max-edge", 1.1], ["--max-edge", 0.3]]:
            after = Gltf(self.erode(self.write("in.gltf", gltf.text()), *flags, progress=0.5))
            vertices = after.vertices(after["meshes"][0]["primitives"][0])
            self.assertEqual(vertices[11]["POSITION"], points[11])
            self.assertEqual({vertex["_FEATURE_ID_0"][0] for vertex in vertices}, set(range(0, 120, 10)))

    def test_views_keep_an_alignment_of_eight(self):
        gltf = Gltf(INPUTS / "mirror.gltf")
        wide = gltf.add_view(struct.pack("d", 0.1))
        after = Gltf(self.erode(self.write("in.gltf", gltf.text())))
        self.assertEqual((after["bufferViews"][wide]["byteOffset"], after.view(wide)), (64, gltf.view(wide)))

    def test_files_beside_the_model_are_found_from_the_output(self):
        gltf = Gltf(INPUTS / "space_in_uri.gltf")
        gltf.json.update(extensionsUsed=["ACME_sound"], extensions={"ACME_sound": {"uri": "a%20bang.wav"}})
        model = self.write("in/model.gltf", gltf.text())
        self.write("in/red green.png", gltf.image(0))
        self.write("in/a bang.wav", "bang")
        self.mordant("erode", model, "--progress", 0, "-o", "in/same folder.gltf")
        self.assertEqual(Gltf(self.folder / "in/same folder.gltf")["images"], gltf["images"])
        self.assertEqual(len(Gltf(self.folder / "in/same folder.gltf").faces()), 2)
        moved = Gltf(self.erode(model, to="gltf"))
        self.assertEqual(moved.image(0), gltf.image(0))
        self.assertEqual(moved.fetch(moved["extensions"]["ACME_sound"]["uri"]), b"bang")


class Reading(InShell):
    def test_strips_fans_and_unindexed_lists_are_the_same_faces(self):
        points = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0), (0, 2, 0), (-1, 2, 0)]
        for mode, faces in [
            (4, [(0, 1, 2), (3, 4, 5)]),
            (5, [(0, 1, 2), (2, 1, 3), (2, 3, 4), (4, 3, 5)]),
            (6, [(0, 1, 2), (0, 2, 3), (0, 3, 4), (0, 4, 5)]),
        ]:
            for kind in [None, UBYTE, UINT]:
                with self.subTest(mode=mode, kind=kind):
                    gltf = Gltf()
                    primitive = {"attributes": {"POSITION": gltf.add_accessor(points)}, "mode": mode}
                    if kind:
                        primitive["indices"] = gltf.add_accessor(range(6), kind)
                    lines = {"attributes": primitive["attributes"], "mode": 3}
                    gltf.add("nodes", {"mesh": gltf.add("meshes", {"primitives": [lines, primitive]})})
                    model = self.write("in.gltf", gltf.text())
                    after = Gltf(self.erode(model, progress=0.3))
                    spared = [[points[i] for i in face] for face, rank in zip(faces, self.ranks(model)) if rank >= 0.3]
                    self.assertEqual(places(after.faces()), spared)
                    self.assertEqual(after["meshes"][0]["primitives"][0]["mode"], 3)

    def test_interleaved_normalized_and_sparse_data_is_read(self):
        gltf = Gltf()
        view = gltf.add_view(
            b"".join(struct.pack("4b4h", 0, 0, 127, 0, *(32767 * v for v in point), 0) for point in QUAD), byteStride=12
        )
        change = {
            "count": 1,
            "indices": {"bufferView": gltf.add_view(b"\2"), "componentType": UBYTE},
            "values": {"bufferView": gltf.add_view(struct.pack("3h", 32767, 32767, -32767))},
        }
        shape = {"bufferView": view, "count": 4, "type": "VEC3", "normalized": True}
        mesh = gltf.add_quad(
            NORMAL=gltf.add("accessors", {**shape, "componentType": BYTE}),
            POSITION=gltf.add(
                "accessors",
                {
                    **shape,
                    "byteOffset": 4,
                    "componentType": SHORT,
                    "sparse": change,
                    "min": [0, 0, -32767],
                    "max": [32767, 32767, 0],
                },
            ),
        )
        gltf.add("nodes", {"mesh": mesh})
        gltf.json.update(extensionsUsed=["KHR_mesh_quantization"], extensionsRequired=["KHR_mesh_quantization"])
        after = Gltf(self.erode(self.write("in.gltf", gltf.text()), progress=0.5))
        self.assertEqual(bounds(places(after.faces())), [0, 0, -1, 1, 1, 0])
        self.assertEqual({corner["NORMAL"] for corner in after.faces()[0]}, {(0, 0, 1)})
        self.assertEqual(types_of(after), types_of(gltf))

    def test_draco_and_meshopt_give_the_model_that_was_compressed(self):
        # Made from hill.glb by `gltf-transform draco` and `gltf-transform meshopt --level high`.
        def summary(gltf):
            names = ["at", "NORMAL", "TEXCOORD_0", "COLOR_0"]
            rows = [
                [sum(values) for name in names for values in zip(*(corner[name] for corner in face))]
                for face in gltf.faces()
            ]
            return sorted(rows, key=lambda row: [round(value, 1) for value in row[:2]])

        expected = summary(Gltf(INPUTS / "hill.glb"))
        for name, word in [("hill_draco.glb", "Draco"), ("hill_meshopt.glb", "meshopt")]:
            with self.subTest(name):
                after = Gltf(self.erode(INPUTS / name))
                self.assertRegex("".join(self.warnings), word + " compression")
                self.assertNotIn(word.lower(), after.text())
                self.assert_close(summary(after), expected, 0.05)
                self.erode(INPUTS / name, "--max-edge", 0.3, progress=0.5)


class Placement(InShell):
    def test_gpu_instances_erode_each_in_its_own_place(self):
        model = INPUTS / "gpu_instances.gltf"
        self.assertEqual(len(self.ranks(model)), 6)
        after = Gltf(self.erode(model, "--bias", "9,0,0", progress=0.5))
        self.assertEqual([round(min(x for x, _, _ in face)) for face in places(after.faces())], [2, 4, 4])
        self.assertNotIn("instancing", after.text())

    def test_separated_instances_keep_their_own_attributes_and_morph_animation(self):
        gltf = Gltf(INPUTS / "morph_animation.gltf")
        gltf.json["extensionsUsed"] = ["EXT_mesh_gpu_instancing"]
        gltf["nodes"][0]["extensions"] = {
            "EXT_mesh_gpu_instancing": {
                "attributes": {
                    "TRANSLATION": gltf.add_accessor([(0, 0, 0), (2, 0, 0), (4, 0, 0)]),
                    "_ID": gltf.add_accessor([5, 6, 7]),
                }
            }
        }
        after = Gltf(self.erode(self.write("in.gltf", gltf.text()), "--bias", "9,0,0", progress=0.5))
        moved = [after["nodes"][channel["target"]["node"]] for channel in after["animations"][0]["channels"]]
        self.assertEqual(
            [
                (node["translation"][0], after.rows(node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["_ID"]))
                for node in moved
            ],
            [(2, [(6,)]), (4, [(7,)])],
        )

    def test_instances_share_their_vertices(self):
        gltf = Gltf()
        mesh = gltf.add_quad()
        gltf["scenes"][0]["nodes"] = [gltf.add("nodes", {"mesh": mesh, "translation": [0, 0, i]}) for i in range(50)]
        after = Gltf(self.erode(self.write("in.gltf", gltf.text()), "--bias", "99,0,0", progress=0.5))
        self.assertEqual(len(after.faces()), 50)
        self.assertEqual({mesh["primitives"][0]["attributes"]["POSITION"] for mesh in after["meshes"]}, {0})

    def test_a_skinned_mesh_erodes_where_its_joints_put_it(self):
        for has_matrices in [True, False]:
            gltf = Gltf(INPUTS / "skin_placement.gltf")
            gltf["nodes"][0]["translation"] = [0, -50, 0]
            gltf["scenes"][0]["nodes"].append(gltf.add("nodes", {"mesh": gltf.add_quad(), "translation": [0, 5, 0]}))
            if not has_matrices:
                del gltf["skins"][0]["inverseBindMatrices"]
            after = Gltf(self.erode(self.write("in.gltf", gltf.text()), "--bias", "0,9,0", progress=0.5))
            self.assertEqual(bounds(places(after.faces())), [0, 10, 0, 1, 11, 0])


class Refining(InShell):
    def test_every_model_refines_into_the_same_surface_with_the_same_types(self):
        for path in PLAIN:
            with self.subTest(path.name):
                before, after = Gltf(path), Gltf(self.erode(path, "--max-edge", 0.2))
                triangles = places(after.faces())
                self.assertLessEqual(max(math.dist(a, b) for face in triangles for a in face for b in face), 0.2)
                self.assert_close(
                    *([sum(abs(area_vector(face)[2]) for face in places(gltf.faces()))] for gltf in [after, before])
                )
                self.assertEqual(types_of(after), types_of(before))
                self.assertEqual(motion_of(after), motion_of(before))

    def test_new_vertices_blend_every_attribute_morph_and_weight(self):
        gltf = Gltf()
        mesh = gltf.add_quad(
            NORMAL=gltf.add_accessor([(0, 0, 1), (1, 0, 0), (1, 0, 0), (0, 0, 1)]),
            TANGENT=gltf.add_accessor([(0, 1, 0, -1)] * 4),
            TEXCOORD_0=gltf.add_accessor([(65535 * x, 65535 * y) for x, y, _ in QUAD], USHORT, normalized=True),
            COLOR_0=gltf.add_accessor([(255 * x, 0, 255) for x, _, _ in QUAD], UBYTE, 4, normalized=True),
            _HEAT=gltf.add_accessor([10 * y for _, y, _ in QUAD]),
            _PIECE=gltf.add_accessor([3, 90, 90, 3], USHORT, 4),
            JOINTS_0=gltf.add_accessor([(0, 1, 2, 3), (4, 5, 6, 0), (4, 5, 6, 0), (0, 1, 2, 3)], UBYTE),
            JOINTS_1=gltf.add_accessor([(7, 0, 0, 0), (0,) * 4, (0,) * 4, (7, 0, 0, 0)], UBYTE),
            WEIGHTS_0=gltf.add_accessor(
                [(51,) * 4, (85, 85, 85, 0), (85, 85, 85, 0), (51,) * 4], UBYTE, normalized=True
            ),
            WEIGHTS_1=gltf.add_accessor([(51, 0, 0, 0), (0,) * 4, (0,) * 4, (51, 0, 0, 0)], UBYTE, normalized=True),
        )
        change = {
            "count": 1,
            "indices": {"bufferView": gltf.add_view(b"\1"), "componentType": UBYTE},
            "values": {"bufferView": gltf.add_view(struct.pack("3f", 0, 0, 2))},
        }
        gltf["meshes"][mesh]["primitives"][0]["targets"] = [
            {
                "POSITION": gltf.add(
                    "accessors",
                    {
                        "componentType": FLOAT,
                        "count": 4,
                        "type": "VEC3",
                        "sparse": change,
                        "min": [0, 0, 0],
                        "max": [0, 0, 2],
                    },
                )
            }
        ]
        gltf.add("nodes", {"mesh": mesh, "skin": 0})
        joints = [gltf.add("nodes", {}) for _ in range(8)]
        gltf["scenes"][0]["nodes"].append(gltf.add("nodes", {"children": joints}))
        gltf.add("skins", {"joints": joints})
        after = Gltf(self.erode(self.write("in.gltf", gltf.text()), "--max-edge", 0.2, progress=0.1))
        self.assertEqual(types_of(after), types_of(gltf))
        self.assertGreater(len(after.faces()), 50)
        for vertex in after.vertices(after["meshes"][0]["primitives"][0]):
            x, y, _ = vertex["POSITION"]
            self.assert_close(
                [vertex["NORMAL"], vertex["TANGENT"], vertex["TEXCOORD_0"], vertex["_HEAT"], vertex[0, "POSITION"]],
                [
                    [x / math.hypot(x, 1 - x), 0, (1 - x) / math.hypot(x, 1 - x)],
                    [0, 1, 0, -1],
                    [x, y],
                    [10 * y],
                    [0, 0, 2 * max(x - y, 0)],
                ],
            )
            self.assert_close(vertex["COLOR_0"], [x, 0, 1], 0.003)
            self.assertIn(vertex["_PIECE"], [(3,)] if x < 1 / 3 else [(90,)] if x > 2 / 3 else [(3,), (90,)])
            weights = list(zip(vertex["JOINTS_0"] + vertex["JOINTS_1"], vertex["WEIGHTS_0"] + vertex["WEIGHTS_1"]))
            self.assert_close(sum(weight for _, weight in weights), 1)
            self.assert_close(sum(weight for joint, weight in weights if joint in (4, 5, 6)), x, 0.02)

    def test_positions_on_a_grid_too_coarse_for_the_new_edges_become_floats(self):
        gltf = Gltf()
        gltf.add("nodes", {"mesh": gltf.add_quad(POSITION=gltf.add_accessor(QUAD, UBYTE, 4))})
        gltf.json.update(extensionsUsed=["KHR_mesh_quantization"], extensionsRequired=["KHR_mesh_quantization"])
        triangles = places(Gltf(self.erode(self.write("in.gltf", gltf.text()), "--max-edge", 0.4)).faces())
        self.assertEqual([area_vector(face) for face in triangles], [(0, 0, 1 / 32)] * 32)

    def test_indices_widen_when_they_must(self):
        gltf = Gltf()
        gltf.add("nodes", {"mesh": gltf.add_quad()})
        gltf["meshes"][0]["primitives"][0]["indices"] = gltf.add_accessor([0, 1, 2, 0, 2, 3], UBYTE)
        for edge, kind in [(0.4, UBYTE), (0.09, USHORT), (0.0056, UINT)]:
            after = Gltf(self.erode(self.write("in.gltf", gltf.text()), "--max-edge", edge))
            self.assertEqual(after["accessors"][after["meshes"][0]["primitives"][0]["indices"]]["componentType"], kind)
