@tool
extends RefCounted
# Finds what a Mordant3D takes of the scene round it.

const IGNORED := &"mordant_ignore"

var meshes: Array[MeshInstance3D] = []
var places: Array[Transform3D] = []  # Of each, in the node's space, with skeletons at rest.
var static_bodies: Array[PhysicsBody3D] = []
var left_out: PackedStringArray = []
var carrier: PhysicsBody3D  # The nearest body above the node.
var is_character: bool  # Most of its meshes follow bones. A level may have a few that do.
var is_scenery: bool  # It is no character, and no body moves it but an AnimatableBody3D.

var _root: Mordant3D


static func owner_of(start: Node) -> Mordant3D:
	if start is MordantPiece3D:
		return (start as MordantPiece3D).source
	var node := start
	while node != null and node is not Mordant3D and not node.is_in_group(IGNORED):
		if moves(node):
			if node is MordantPiece3D:
				return owner_of(node)
			if not node.has_meta(&"_mordant_collider"):
				var inside := node.find_children("*", "Mordant3D", true, false)
				return null if inside.is_empty() else inside[0]
		node = node.get_parent()
	return node as Mordant3D


static func skeleton_of(mesh: MeshInstance3D) -> Skeleton3D:
	if mesh.mesh is not ArrayMesh or (mesh.mesh as ArrayMesh).surface_get_format(0) & Mesh.ARRAY_FORMAT_BONES == 0:
		return null
	var skeleton := mesh.get_node_or_null(mesh.skeleton) as Skeleton3D
	return skeleton if skeleton != null and skeleton.get_bone_count() > 0 else null


static func moves(node: Node) -> bool:
	return node is AnimatableBody3D or (node is PhysicsBody3D and node is not StaticBody3D)


func _init(root: Mordant3D) -> void:
	_root = root
	for child: Node in root.get_children():
		_visit(child, Transform3D())
	var above := root.get_parent()
	while above != null and above is not PhysicsBody3D:
		above = above.get_parent()
	carrier = above as PhysicsBody3D
	is_character = 2 * meshes.filter(_follows_bones).size() > meshes.size()
	is_scenery = (carrier == null or carrier is StaticBody3D) and not is_character


# Whether the carrier's shapes stand for these meshes alone.
func owns_carrier() -> bool:
	if carrier != _root.get_parent() or carrier == null or carrier is VehicleBody3D:
		return false
	for mesh: Node in carrier.find_children("*", "MeshInstance3D", true, false):
		if not _root.is_ancestor_of(mesh):
			return false
	return true


func _follows_bones(mesh: MeshInstance3D) -> bool:
	var above := mesh.get_parent()
	while above != _root and above is not Skeleton3D:
		above = above.get_parent()
	return above != _root or skeleton_of(mesh) != null


func _visit(node: Node, parent_place: Transform3D) -> void:
	var spatial := node as Node3D
	if node is Mordant3D or node.is_in_group(IGNORED) or node.is_queued_for_deletion() or node is Viewport:
		return
	if moves(node):
		if node is not PhysicalBone3D and owner_of(node) == null:
			left_out.append('"%s" is a body that moves, so it is left alone. Put a Mordant3D inside it.' % node.name)
		return
	if spatial != null and not spatial.visible:
		return
	var place := _place_of(spatial, parent_place) if spatial != null else parent_place
	if node is StaticBody3D:
		static_bodies.append(node)
	elif node is MeshInstance3D:
		_add(node as MeshInstance3D, place)
	elif node.get_class() in ["GridMap", "MultiMeshInstance3D"] or node.is_class("CSGShape3D"):
		left_out.append('"%s" is a %s, so it is left alone. Only a MeshInstance3D is carved.' % [node.name, node.get_class()])
	for child: Node in node.get_children():
		_visit(child, place)


func _place_of(node: Node3D, parent_place: Transform3D) -> Transform3D:
	if node.top_level or node.get_parent() is not Node3D:
		return _root.global_transform.affine_inverse() * node.global_transform
	var skeleton := node.get_parent() as Skeleton3D
	if node is BoneAttachment3D and skeleton != null:
		var bone := skeleton.find_bone((node as BoneAttachment3D).bone_name)
		if bone >= 0:
			return parent_place * skeleton.get_bone_global_rest(bone)
	return parent_place * node.transform


func _add(node: MeshInstance3D, place: Transform3D) -> void:
	var mesh := node.mesh
	if mesh == null or mesh.get_surface_count() == 0 or place.basis.determinant() == 0.0:
		return
	var has_triangles := mesh is ArrayMesh or (mesh is PrimitiveMesh and mesh is not PointMesh and mesh is not RibbonTrailMesh)
	for surface: int in mesh.get_surface_count() if mesh is ArrayMesh else 0:
		has_triangles = has_triangles and (mesh as ArrayMesh).surface_get_primitive_type(surface) == Mesh.PRIMITIVE_TRIANGLES
	if not has_triangles or node is SoftBody3D:
		left_out.append('"%s" is not a fixed list of triangles, so it is left alone.' % node.name)
		return
	meshes.append(node)
	places.append(place)
