@tool
extends Skeleton3D
## A skinned figure of capsules, in place of an imported character.

# Each bone's joint, the far end of its capsule, and its radius.
const _LIMBS: Dictionary[String, Array] = {
	"body": [Vector3(0, 1.0, 0), Vector3(0, 1.3, 0), 0.25],
	"head": [Vector3(0, 1.66, 0), Vector3(0, 1.72, 0), 0.17],
	"left_arm": [Vector3(-0.3, 1.4, 0), Vector3(-0.55, 0.85, 0), 0.09],
	"right_arm": [Vector3(0.3, 1.4, 0), Vector3(0.55, 0.85, 0), 0.09],
	"left_leg": [Vector3(-0.14, 0.85, 0), Vector3(-0.18, 0.11, 0), 0.11],
	"right_leg": [Vector3(0.14, 0.85, 0), Vector3(0.18, 0.11, 0), 0.11],
}


func _init() -> void:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for limb: String in _LIMBS:
		var from: Vector3 = _LIMBS[limb][0]
		var to: Vector3 = _LIMBS[limb][1]
		var radius: float = _LIMBS[limb][2]
		var bone := add_bone(limb)
		set_bone_rest(bone, Transform3D(Basis(), from))
		_add_capsule(surface, bone, from, to, radius)
	reset_bone_poses()
	surface.index()
	var skin := StandardMaterial3D.new()
	skin.albedo_color = Color(0.2, 0.3, 0.55)
	surface.set_material(skin)
	var mesh := MeshInstance3D.new()
	mesh.mesh = surface.commit()
	mesh.skeleton = ^".."
	mesh.material_overlay = preload("res://addons/mordant/glow.tres")
	add_child(mesh)


func stride(phase: float) -> void:
	for limb: String in ["left_arm", "right_arm", "left_leg", "right_leg"]:
		var side := 1.0 if limb in ["left_arm", "right_leg"] else -1.0
		set_bone_pose_rotation(find_bone(limb), Quaternion(Vector3.RIGHT, 0.6 * side * sin(phase)))


static func _add_capsule(surface: SurfaceTool, bone: int, from: Vector3, to: Vector3, radius: float) -> void:
	var capsule := CapsuleMesh.new()
	capsule.radius = radius
	capsule.height = from.distance_to(to) + 2.0 * radius
	capsule.radial_segments = 14
	capsule.rings = 4
	var arrays := capsule.get_mesh_arrays()
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var normals: PackedVector3Array = arrays[Mesh.ARRAY_NORMAL]
	var turn := Quaternion(Vector3.UP, from.direction_to(to))
	surface.set_bones([bone, 0, 0, 0])
	surface.set_weights([1.0, 0.0, 0.0, 0.0])
	for index: int in arrays[Mesh.ARRAY_INDEX]:
		surface.set_normal(turn * normals[index])
		surface.add_vertex(turn * vertices[index] + (from + to) / 2.0)
