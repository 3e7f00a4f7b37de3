"""Loads the shared library as an engine's binding would. Usage: binding_test.py LIBRARY"""

import sys
import unittest
from ctypes import (CDLL, CFUNCTYPE, POINTER, Structure, addressof, byref, c_char, c_double, c_float, c_int32,
                    c_size_t, c_uint16, c_uint32, c_uint64, c_void_p, create_string_buffer, sizeof)
from pathlib import Path

lib = CDLL(sys.argv.pop())
lib.mordant_noise.restype = c_float
lib.mordant_noise.argtypes = [c_double] * 3
lib.mordant_catalog_faces.restype = POINTER(c_uint32)
lib.mordant_kit_find.restype = c_void_p

Allocate = CFUNCTYPE(c_void_p, c_void_p, c_size_t, c_size_t)
Deallocate = CFUNCTYPE(None, c_void_p, c_void_p, c_size_t)
Run = CFUNCTYPE(None, c_void_p, c_uint32, CFUNCTYPE(None, c_void_p, c_uint32), c_void_p)


class Error(Structure):
    _fields_ = [("message", c_char * 256)]


class Resources(Structure):
    _fields_ = [("struct_size", c_size_t), ("allocate", Allocate), ("deallocate", Deallocate),
                ("allocator_user", c_void_p), ("run", Run), ("jobs_user", c_void_p)]


class Mesh(Structure):
    _fields_ = [("struct_size", c_size_t), ("positions", c_void_p), ("vertex_count", c_size_t), ("stride", c_size_t),
                ("indices", c_void_p), ("index_count", c_size_t), ("index_width", c_uint32), ("winding", c_uint32),
                ("submeshes", c_void_p), ("submesh_count", c_size_t)]


class Pattern(Structure):
    _fields_ = [("struct_size", c_size_t), ("seed", c_double), ("noise_scale", c_double), ("bias", c_float * 3),
                ("octaves", c_uint32), ("through", c_float * 3), ("sources", c_void_p), ("source_count", c_size_t),
                ("spread", c_double)]


class StepEvent(Structure):
    _fields_ = [("surface", c_uint64), ("first_slot", c_uint32), ("count", c_uint32), ("is_knit", c_uint32),
                ("is_done", c_uint32)]


def call(name, *arguments):
    error = Error()
    status = getattr(lib, f"mordant_{name}")(*arguments, byref(error))
    if status != 0:
        raise RuntimeError(status, error.message.decode("ascii"))


class Binding(unittest.TestCase):
    def setUp(self):
        self.positions = (c_float * 15)(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 9, 0, 1, 9, 0)
        self.indices = (c_uint16 * 6)(2, 4, 3, 0, 1, 2)
        self.mesh = Mesh(sizeof(Mesh), addressof(self.positions), 5, 12, addressof(self.indices), 6, 2)

    def test_noise_equals_the_conformance_file(self):
        lines = (Path(__file__).parent.parent / "conformance" / "noise.txt").read_text().splitlines()
        rows = [[float(word) for word in line.split()] for line in lines if not line.startswith("#")]
        self.assertGreater(len(rows), 400)
        for x, y, z, expected in rows:
            self.assertEqual(lib.mordant_noise(x, y, z), c_float(expected).value)

    def test_a_play_erodes_from_the_bottom(self):
        pattern = Pattern()
        lib.mordant_pattern_init(byref(pattern), c_size_t(sizeof(pattern)))
        self.assertEqual((pattern.noise_scale, pattern.octaves, pattern.spread), (0.35, 1, 1))
        pattern.bias = (0, 0.6, 0)
        catalog, kit, surface, event = c_void_p(), c_void_p(), c_uint64(), StepEvent()
        call("catalog_build", byref(self.mesh), byref(pattern), None, None, byref(catalog))
        call("kit_create", None, byref(kit))
        call("kit_add", kit, catalog, byref(surface))
        call("kit_play", kit, surface, c_double(1), None)
        for face, is_done in [(1, 0), (0, 1)]:
            call("kit_step", kit, c_double(0.5))
            self.assertEqual(lib.mordant_kit_events(kit, byref(event), 1, c_size_t(sizeof(event))), 1)
            self.assertEqual((event.surface, event.count, event.is_done), (surface.value, 1, is_done))
            self.assertEqual(lib.mordant_catalog_faces(catalog)[event.first_slot], face)
            self.assertEqual(lib.mordant_surface_is_present(c_void_p(lib.mordant_kit_find(kit, surface)), face), 0)
        lib.mordant_kit_destroy(kit)
        lib.mordant_catalog_release(catalog)

    def test_an_error_has_a_status_and_a_message(self):
        self.indices[4] = 912
        with self.assertRaises(RuntimeError) as caught:
            call("catalog_build", byref(self.mesh), None, None, None, byref(c_void_p()))
        self.assertEqual(caught.exception.args, (2, "index 912 of face 1 is past the 5 vertices"))

    def test_memory_and_threads_come_from_the_host(self):
        blocks, tasks = {}, []

        def allocate(_user, size, alignment):
            block = create_string_buffer(size + alignment)
            address = -(-addressof(block) // alignment) * alignment
            blocks[address] = block
            return address

        def run(_user, count, task, context):
            for index in range(count):
                tasks.append(task(context, index))

        hooks = Resources(sizeof(Resources), Allocate(allocate), Deallocate(lambda _, at, size: blocks.pop(at)),
                          None, Run(run))
        box, catalog, view = c_void_p(), c_void_p(), Mesh(sizeof(Mesh))
        call("make_box", (c_float * 3)(8, 6, 1), (c_int32 * 3)(40, 40, 40), None, byref(box), byref(view))
        call("catalog_build", byref(view), None, None, byref(hooks), byref(catalog))
        lib.mordant_box_destroy(box)
        self.assertEqual(sorted(lib.mordant_catalog_faces(catalog)[:19200]), list(range(19200)))
        self.assertEqual(len(blocks), 1)
        self.assertGreater(len(tasks), 4)
        lib.mordant_catalog_release(catalog)
        self.assertEqual(blocks, {})


unittest.main()
