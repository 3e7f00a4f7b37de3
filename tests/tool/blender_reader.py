"""Runs inside Blender. Imports each FBX in a folder, and writes what Blender then holds beside it, as JSON.

Places are in metres with y up, and UVs start at the top, as in glTF.
Usage: blender --background --python blender_reader.py -- FOLDER
"""

import json
import sys
from pathlib import Path

import bpy
from mathutils import Vector


def with_y_up(vector):
    return (vector.x, vector.z, -vector.y)


def faces_of(model):
    """As they are shown now, with skin and morphs."""
    shown = model.evaluated_get(bpy.context.evaluated_depsgraph_get())
    mesh = shown.data
    mesh.calc_normals_split()
    for_normals = shown.matrix_world.to_3x3().inverted().transposed()

    def corner(index):
        loop = mesh.loops[index]
        vertex = mesh.vertices[loop.vertex_index]
        return {
            "at": with_y_up(shown.matrix_world @ vertex.co),
            "normal": with_y_up((for_normals @ loop.normal).normalized()),
            "uvs": [(layer.data[index].uv.x, 1 - layer.data[index].uv.y) for layer in mesh.uv_layers],
            "colours": [tuple(layer.data[index].color) for layer in mesh.color_attributes],
            "weights": {model.vertex_groups[group.group].name: group.weight for group in vertex.groups},
        }

    return [[corner(index) for index in polygon.loop_indices] for polygon in mesh.polygons]


def material_of(material):
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    return {
        "name": material.name,
        "colour": inputs["Base Color"].default_value[:3],
        "emission": inputs["Emission"].default_value[:3],
        "alpha": inputs["Alpha"].default_value,
        "pixels": [value for link in inputs["Base Color"].links for value in link.from_node.image.pixels],
    }


def device_of(model):
    """A camera or a light."""
    return {
        "at": with_y_up(model.matrix_world.translation),
        "facing": with_y_up((model.matrix_world.to_3x3() @ Vector((0, 0, -1))).normalized()),
        "angle": model.data.angle_y if model.type == "CAMERA" else model.data.spot_size,
    }


def read(path):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.fbx(filepath=str(path), anim_offset=0)
    scene = bpy.context.scene
    models = [model for model in scene.objects if model.type == "MESH"]

    def faces_at(seconds):
        scene.frame_set(seconds * scene.render.fps)
        return [face for model in models for face in faces_of(model)]

    return {
        "seconds": [faces_at(seconds) for seconds in range(3 if bpy.data.actions else 1)],
        "materials": [material_of(model.active_material) for model in models],
        "devices": {model.type: device_of(model) for model in scene.objects if model.type in ("CAMERA", "LIGHT")},
        "actions": [action.name for action in bpy.data.actions],
    }


for path in Path(sys.argv[-1]).glob("*.fbx"):
    path.with_suffix(".json").write_text(json.dumps(read(path)))
