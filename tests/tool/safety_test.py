"""Bad files get a clear error, and no run harms a file or leaves one behind."""

import os
import resource
import signal
import struct
import subprocess
import time

from gltf_file import USHORT, Gltf
from shell import INPUTS, MODELS, MORDANT, InShell

ERODE = ("--progress", 0.5, "-o")


class BadFiles(InShell):
    def refuse(self, words, name, data):
        self.assert_refused(
            f"^mordant: cannot read {name}: .*{words}.*\n$", "erode", self.write(name, data).name, *ERODE, "out.glb"
        )

    def test_a_file_that_is_cut_anywhere_says_so(self):
        for name in ["header_cut.ply", "vertices_cut.ply", "faces_cut.ply"]:
            self.refuse("cut short", name, (INPUTS / name).read_bytes())
        for path in [
            MODELS / "PLY/cube_binary.ply",
            MODELS / "PLY/cube_uv.ply",
            MODELS / "STL/triangle_with_two_solids.stl",
            MODELS / "STL/Spider_binary.stl",
            MODELS / "FBX/huesitos.fbx",
            INPUTS / "meshopt.glb",
            INPUTS / "light.gltf",
        ]:
            data = path.read_bytes().rstrip()
            for size in range(6, len(data) - 30, len(data) // 23):
                if not data[:size].rstrip().rsplit(b"\n")[-1].startswith(b"endsolid"):
                    self.refuse("cut short", path.name, data[:size])
        self.refuse("cut short: line 3", "cut.obj", "v 0 0 0\nv 1 0 0\nv 0 1")
        self.refuse("cut short: line 5", "cut.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2")
        self.refuse("empty", "empty.stl", "")

    def test_a_bad_obj_or_ply_names_the_cause(self):
        self.refuse('line 2 has "one"', "bad.obj", "v 0 0 0\nv one 0 0\nv 0 1 0\nf 1 2 3\n")
        self.refuse("index 4 is past the 3 vertices", "bad.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n")
        self.refuse("line 2 has an index", "bad.obj", "v 0 0 0\nf 1 0 -2\n")
        cut = (INPUTS / "faces_cut.ply").read_text()
        self.refuse("face 0 has too few values", "bad.ply", cut.replace("3 0 1 2", "3 0 1\n3 0 2 3"))
        self.refuse("cut short", "bad.ply", cut.replace("vertex 4", "vertex 4000000000"))

    def test_what_is_no_number_is_named_in_every_text_format(self):
        self.refuse('line 1 has "1.234,5" for a number', "bad.obj", "v 1.234,5 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.refuse('line 1 has "u" for a number', "bad.obj", "vt u v\n" + (INPUTS / "quad.obj").read_text())
        ply = (INPUTS / "faces_cut.ply").read_text()
        self.refuse('face 0 has "one" for a number', "bad.ply", ply.replace("3 0 1 2", "3 0 one 2\n3 0 2 3"))
        stl = (INPUTS / "zero_normal.stl").read_text()
        self.refuse('facet 0 has "1mm" for a number', "bad.stl", stl.replace("vertex 1", "vertex 1mm"))
        self.refuse("facet 0 has 2 corners, not 3", "bad.stl", stl.replace("vertex 1 0 0", ""))

    def test_a_bad_gltf_names_the_cause(self):
        def primitive(gltf):
            return gltf["meshes"][0]["primitives"][0]

        for words, damage in [
            (r"accessors\[9\], which does not exist", lambda g: primitive(g).update(indices=9)),
            (
                "index 4 is past the 4 vertices",
                lambda g: primitive(g).update(indices=g.add_accessor([0, 1, 4], USHORT)),
            ),
            (r"accessors\[1\]: it reaches past", lambda g: g["accessors"][1].update(count=5)),
            ("-1 stands where", lambda g: g["accessors"][1].update(byteOffset=-1)),
            (
                "NORMAL has 1 values for 4",
                lambda g: primitive(g)["attributes"].update(NORMAL=g.add_accessor([(0, 0, 1)])),
            ),
            ("its own ancestor", lambda g: g["nodes"][1].update(children=[1])),
            ("buffer gone.bin is missing", lambda g: g["buffers"][0].update(uri="gone.bin")),
            ("buffer is cut short", lambda g: g["buffers"][0].update(byteLength=999)),
            (
                "joint that its skin lacks",
                lambda g: primitive(g)["attributes"].update(JOINTS_0=g.add_accessor([(5, 0, 0, 0)] * 4, USHORT)),
            ),
            ("ACME_zip", lambda g: g["bufferViews"][0].update(extensions={"ACME_zip": {"buffer": 0}})),
            ("not well-formed", lambda g: g["nodes"][0].update(name=7)),
            (
                "limit of 134217728",
                lambda g: g["nodes"][0].update(
                    extensions={
                        "EXT_mesh_gpu_instancing": {
                            "attributes": {
                                "SCALE": g.add(
                                    "accessors", {"componentType": 5126, "type": "VEC3", "count": 100_000_000}
                                )
                            }
                        }
                    }
                ),
            ),
        ]:
            gltf = Gltf(INPUTS / "skin_placement.gltf")
            gltf["nodes"][1].pop("children")
            damage(gltf)
            self.refuse(words, "bad.gltf", gltf.text())
        self.refuse("nested past the limit", "deep.gltf", '{"extras":' + "[" * 100_000 + "]" * 100_000 + "}")

    def test_damaged_compressed_data_is_refused(self):
        for name, word in [("hill_draco.glb", "Draco"), ("hill_meshopt.glb", "meshopt")]:
            data = (INPUTS / name).read_bytes()
            start = 28 + struct.unpack_from("I", data, 12)[0]
            self.refuse(word + ".* is damaged", name, data[:start].ljust(len(data), b"\7"))

    def test_running_out_of_memory_says_so(self):
        gltf = Gltf(INPUTS / "mirror.gltf")
        del gltf["accessors"][1]["bufferView"]
        gltf["accessors"][1]["count"] = 300_000_000
        self.write("large.gltf", gltf.text())
        for arguments in [("large.gltf",), ("box", "--max-edge", 0.004)]:
            self.assert_refused(
                "out of memory",
                "erode",
                *arguments,
                *ERODE,
                "out.obj",
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (1 << 29, 1 << 29)),
            )


class Files(InShell):
    def setUp(self):
        super().setUp()
        self.write("wall_0.png", (INPUTS / "red_green.png").read_bytes())
        self.write("wall.mtl", "newmtl m\nmap_Kd wall_0.png\n")
        self.write("backup.obj", (INPUTS / "tga.obj").read_text().replace("tga.mtl", "wall.mtl"))
        self.mordant("erode", "backup.obj", "--progress", 0, "-o", "wall.gltf")
        os.rename(self.folder / "wall.gltf", self.folder / "backup.gltf")

    def test_files_beside_the_output_step_around_those_that_the_input_reads(self):
        before = self.files()
        self.mordant("erode", "backup.gltf", *ERODE, "wall.gltf")
        self.mordant("erode", "backup.obj", *ERODE, "wall.obj")
        self.assertLessEqual(before.items(), self.files().items())
        for name in ["wall.gltf", "wall.obj"]:
            after = Gltf(self.erode(name))
            self.assertEqual((len(after.faces()), after.image(0)), (1, before[self.folder / "wall_0.png"]))

    def test_an_output_that_the_run_reads_is_refused_under_any_name(self):
        os.symlink("backup.obj", self.folder / "soft.obj")
        os.link(self.folder / "backup.obj", self.folder / "hard.obj")
        for arguments in [
            ("preview", "backup.obj", "-o", "wall_0.png"),
            ("preview", "box", "--mask", "wall_0.png", "-o", "./wall_0.png"),
            ("erode", "backup.obj", *ERODE, "soft.obj"),
            ("erode", "backup.obj", *ERODE, "hard.obj"),
        ]:
            self.assert_refused("one of the files that this run reads", *arguments)

    def test_a_model_may_be_eroded_in_place_and_the_materials_that_it_may_share_stay(self):
        for suffix in ["gltf", "obj"]:
            os.rename(self.folder / f"backup.{suffix}", self.folder / f"wall.{suffix}")
        library = (self.folder / "wall.mtl").read_text()
        for name in ["wall.gltf", "wall.obj"]:
            self.mordant("erode", name, *ERODE, self.folder / name)
            self.assertEqual(len(self.ranks(name)), 1)
        self.assertEqual((self.folder / "wall.mtl").read_text(), library)
        self.assertEqual([path.name for path in self.folder.glob("*.bin")], ["wall.bin"])

    def test_a_crash_in_assimp_is_an_error(self):
        if "libassimp.so.5" not in subprocess.run(["ldd", MORDANT], capture_output=True, text=True).stdout:
            self.skipTest("the file crashes only Assimp 5")
        self.assert_refused("WithColor.raw: Assimp crashed", "ranks", MODELS / "RAW/WithColor.raw")

    def test_a_signal_during_the_write_leaves_nothing_behind(self):
        before = self.files()
        command = [MORDANT, "erode", "box", "--max-edge", "0.04", "--progress", "0", "-o", "out.stl"]
        for number in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
            # The signal may miss the write, so this goes on until one lands inside it.
            for _ in range(30):
                with subprocess.Popen(
                    command,
                    cwd=self.folder,
                    stderr=subprocess.DEVNULL,
                    preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
                ) as process:
                    while process.poll() is None and not any(self.folder.glob(".mordant-*")):
                        time.sleep(0.0005)
                    process.send_signal(number)
                has_landed = not (self.folder / "out.stl").exists()
                (self.folder / "out.stl").unlink(missing_ok=True)
                self.assertEqual(self.files(), before)
                if has_landed:
                    break
            self.assertTrue(has_landed)
            self.assertEqual(process.returncode, -number)
