"""--box, --slice, --shatter and --pieces."""

from gltf_file import Gltf
from shell import FLAT_READERS, INPUTS, InShell, bounds, places
from solid_test import CUBE_OBJ, SOLID, cubes, open_edges, volume


class Cuts(InShell):
    def cut(self, gltf, *flags):
        return Gltf(self.erode(self.write("in.gltf", gltf.text()), *SOLID, *flags))

    def pieces(self, out):
        """Each one's node and triangles."""
        found = []
        for number, node in enumerate(out["nodes"]):
            if node.get("name", "").startswith("piece_"):
                out["scenes"][0]["nodes"] = [number]
                found.append((node, out.faces()))
        return found

    def test_a_box_is_taken_out_and_may_be_turned(self):
        for flag, left in [("1,1,1,1,1,9", 6), ("1,1,1,9,1,1,0,0,90", 6), ("0,0,1,2,2,9,0,0,45", 6)]:
            triangles = places(self.cut(cubes({}), "--box", flag).faces())
            self.assertEqual(open_edges(triangles), 0)
            self.assertAlmostEqual(volume(triangles), left, delta=0.15)

    def test_what_a_slice_severs_is_left_out_unless_it_is_asked_for(self):
        self.write("in.obj", CUBE_OBJ)
        said = self.mordant("erode", "in.obj", "--solid", "--slice", "0,1.5,0,0,1,0", "-o", "out.stl")
        self.assertIn("pieces that fell: 1; --pieces writes them", said.stderr)
        self.assert_close(bounds(FLAT_READERS["stl"](self.folder / "out.stl")), [0, 0, 0, 2, 1.5, 2], 0.002)

    def test_each_piece_is_a_closed_node_at_its_centre_with_the_materials_and_uvs(self):
        mirrored = {"translation": [9, 0, 0], "scale": [-1, 1, 1]}
        out = self.cut(cubes(mirrored), "--slice", "8.5,0,0,1,0,0", "--slice", "0,0.5,0,0,1,0", "--pieces")
        left = [face for face in out.faces() if not face[0]["node"]]
        self.assertAlmostEqual(volume(places(left)), -4.5, delta=0.05)  # Its node is still mirrored.
        self.assertEqual([material["name"] for material in out["materials"]], ["brick", "inside"])
        pieces = self.pieces(out)
        centres = sorted((node["translation"] for node, _ in pieces), key=sum)
        self.assert_close(centres, [[7.75, 0.25, 1], [8.75, 0.25, 1], [8.75, 1.25, 1]], 0.02)
        self.assertAlmostEqual(sum(volume(places(faces)) for _, faces in pieces), 3.5, delta=0.05)
        for node, faces in pieces:
            self.assertEqual(open_edges(places(faces)), 0)
            self.assertGreater(volume(places(faces)), 0.45)
            self.assertEqual([each["material"] for each in out["meshes"][node["mesh"]]["primitives"]], [0, 1])
            for corner in (corner for face in faces for corner in face if "TEXCOORD_0" in corner):
                x, y, z = corner["at"]
                self.assert_close(corner["TEXCOORD_0"], [(9 - x) / 2, (y + z) / 4], 1e-4)

    def test_a_slice_also_cuts_what_a_box_has_severed(self):
        flags = ["--anchor-below", 0, "--box", "1,0.6,1,9,0.5,9", "--slice", "1,0,0,1,0,0", "--pieces"]
        self.assertEqual(len(self.pieces(self.cut(cubes({}), *flags))), 2)

    def test_one_command_fractures_a_model_into_any_format(self):
        model = self.write("in.obj", CUBE_OBJ)
        for to, read in FLAT_READERS.items():
            written = self.erode(model, "--solid", "--shatter", 8, "--pieces", to=to)
            self.assertAlmostEqual(volume(read(written)), 8, delta=0.05)
        by_fbx = self.erode(self.erode(model, "--solid", "--shatter", 8, "--pieces", to="fbx"))
        self.assertGreaterEqual(len(self.pieces(Gltf(by_fbx))), 8)

    def test_pieces_of_rigged_and_plain_models_are_valid_and_stand_where_they_stood(self):
        for name in ["tangents", "skin_placement", "default_morph", "gpu_instances", "quantized", "mirror"]:
            model = INPUTS / f"{name}.gltf"
            out = Gltf(self.erode(model, "--solid", "--shatter", 3, "--pieces"))
            shown = FLAT_READERS["stl"](self.erode(model, to="stl"))
            size = max(map(abs, bounds(shown)))
            self.assert_close(bounds(places(out.faces())), bounds(shown), size / 20)

    def test_cuts_that_do_nothing_get_a_warning(self):
        self.cut(cubes({}), "--slice", "0,9,0,0,1,0", "--slice", "1,1,1,0,1,0,0.2", "--box", "1,1,1,0.1,9,9")
        said = "\n".join(self.warnings)
        self.assertRegex(said, "--box .* too small.*\n.*--slice 0,9,0,0,1,0 touches nothing\n.*\n.*is severed")

    def test_bad_cuts_are_named(self):
        model = self.write("in.obj", CUBE_OBJ)
        for flags, words in [
            ("--box 0,0,0,1,-1,1", "--box: 0,0,0,1,-1,1 has a negative size"),
            ("--box 0,0,0,1", "six or nine"),
            ("--slice 0,0,0,0,0,0", "has a normal of zero"),
            ("--slice 0,nan,0,0,1,0", "six or seven finite"),
            ("--slice 0,0,0,0,1,0,-1", "negative radius"),
            ("--shatter 257", "from 1 to 256"),
            ("--shatter 0,0,0,1,2.5", "whole number"),
        ]:
            said = self.mordant("erode", model, "--solid", *flags.split(), "-o", "out.obj", status=105)
            self.assertIn(words, said.stderr)
        self.assert_refused("64 slices", "erode", model, "--solid", *["--slice", "1,1,1,0,1,0"] * 65, "-o", "out.obj")
