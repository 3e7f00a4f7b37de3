"""--matter, --max-hardness and --inside own."""

from gltf_file import Gltf
from shell import FLAT_READERS, InShell, bounds, places
from solid_test import CORNERS, CUBE_OBJ, SOLID, cubes, open_edges, primitive, volume


def barred():
    """A cube of brick with a bar of steel, 0.5 × 0.5 × 3, that stands out at both ends."""
    gltf = cubes({})
    bar = gltf.add_accessor([(0.75 + x / 4, 0.75 + y / 4, 1.5 * z - 0.5) for x, y, z in CORNERS])
    steel = gltf.add("materials", {"name": "steel: rolled"})
    gltf["meshes"][0]["primitives"].append({**primitive(gltf, positions=bar), "material": steel})
    return gltf


class Matter(InShell):
    def made(self, gltf, *flags):
        return Gltf(self.erode(self.write("in.gltf", gltf.text()), *SOLID, *flags))

    def used_materials(self, out):
        return [out["materials"][each["material"]]["name"] for mesh in out["meshes"] for each in mesh["primitives"]]

    def test_a_hard_material_is_left_closed_when_the_rest_is_gone(self):
        out = self.made(barred(), "--matter", "steel: rolled:hardness=inf", "--carve", "1,1,1,9")
        self.assertEqual(self.used_materials(out), ["steel: rolled"])
        self.assertEqual(open_edges(places(out.faces())), 0)
        self.assertAlmostEqual(volume(places(out.faces())), 0.75, delta=1e-4)

    def test_each_inside_is_a_material_and_later_flags_add_to_earlier_ones(self):
        flags = ["--matter", "inside=ff0000,hardness=2", "--matter", "steel: rolled:inside=0000ff"]
        out = self.made(barred(), *flags, "--slice", "0,0,1.3,0,0,1", "--pieces")
        self.assertEqual(set(self.used_materials(out)), {"brick", "steel: rolled", "inside", "inside_2"})
        colours = [each["pbrMetallicRoughness"]["baseColorFactor"] for each in out["materials"][2:]]
        self.assert_close(colours, [[1, 0, 0, 1], [0, 0, 1, 1]], 1e-6)
        self.made(barred(), *flags, "--slice", "0,0,1.3,0,0,1", "--max-hardness", 1.5)
        self.assertRegex("\n".join(self.warnings), "touches nothing; the matter may be too hard")

    def test_own_caps_have_the_material_of_their_part_and_one_place_in_its_texture(self):
        out = self.made(cubes({}), "--inside", "own", "--box", "1,1,2,1,1,2")
        self.assertEqual([each["name"] for each in out["materials"]], ["brick"])
        inner = [corner for face in out.faces() for corner in face if all(0.1 < x < 1.9 for x in corner["at"])]
        self.assertGreater(len(inner), 10)
        self.assertEqual(len({tuple(corner["TEXCOORD_0"]) for corner in inner}), 1)

    def test_erode_goes_on_until_nothing_more_gives_way(self):
        model = self.write("in.obj", CUBE_OBJ)
        flags = [*SOLID, "--anchor-below", 0, "--box", "1.8,0.6,1,2.4,0.5,9"]
        for strength, height in [(1000, 2), (5, 0.6)]:
            left = FLAT_READERS["stl"](self.erode(model, *flags, "--matter", f"strength={strength}", to="stl"))
            self.assertAlmostEqual(bounds(left)[4], height, delta=0.4)
        self.erode(model, *SOLID, "--matter", "strength=5", progress=0.1)
        self.assertIn("without --anchor-below, nothing is under load", "\n".join(self.warnings))

    def test_bad_matter_is_named(self):
        model = self.write("in.gltf", barred().text())
        for flags, status, words in [
            ("erode --matter hardness=0", 105, "the hardness must be a number above 0, and is 0"),
            ("erode --matter density=-1", 105, "the density must be a number above 0"),
            ("erode --matter strength=nan", 105, "the strength must be a number above 0"),
            ("erode --matter density=inf", 105, "--matter: the density must be finite"),
            ("erode --matter weight=2", 105, "'weight=2' is none of"),
            ("erode --matter brick:", 105, "is none of"),
            ("erode --matter inside=1,0,0", 105, "1 is neither RRGGBB nor own"),
            ("erode --matter glass:hardness=2", 1, 'named "glass"; the model has brick and steel: rolled'),
            ("erode --max-hardness 0", 105, "--max-hardness: the hardness must be"),
            ("preview --load --matter hardness=2", 1, "--load needs --anchor-below, and --matter with a strength"),
        ]:
            command, *rest = flags.split()
            to = "out.png" if command == "preview" else "out.obj"
            said = self.mordant(command, model, "--solid", "--carve", "0,0,0,1", *rest, "-o", to, status=status)
            self.assertIn(words, said.stderr)
