@tool
extends RefCounted
# Has a MeshInstance3D draw another mesh, by changing only the base of its instance in the RenderingServer. So its `mesh`
# is never touched or saved, and its transform, skeleton, shadows, layers and uniforms go on as they were.

const View := preload("view.gd")

var node: MeshInstance3D
var mesh: ArrayMesh  # Kept while the source is drawn, since later patches are for it.

var _source: Mesh
var _shown: ArrayMesh
var _materials: Array[Material] = []  # The node's overrides as they were last passed on, with that for all at the end.
var _has_overrides: bool = false
var _shape_count: int = 0
var _lightmap: Array = []  # Its LightmapGI, and where in that it is.


# No signal says that a node has another override material, so a few are looked at in each frame. Returns false if one
# has been given another mesh.
static func check_some(views: Array[View], count: int) -> bool:
	var first := Engine.get_process_frames() * count
	for i: int in mini(views.size(), count):
		if not views[(first + i) % views.size()]._check():
			return false
	return true


func _init(of_node: MeshInstance3D, source: Mesh) -> void:
	node = of_node
	_source = source
	_materials.resize(source.get_surface_count() + 1)
	if node != null:
		_shape_count = node.get_blend_shape_count()
		_lightmap = _find_lightmap()


# Takes one object's change. `made` is its new mesh, if it has one.
func take(change: Dictionary, made: ArrayMesh) -> void:
	if made != null:
		mesh = made
	for patch: Array in change.get("patches", []):
		var surface: int = patch[0]
		var offset: int = patch[2]
		var bytes: PackedByteArray = patch[3]
		match patch[1]:
			0:
				RenderingServer.mesh_surface_update_vertex_region(mesh.get_rid(), surface, offset, bytes)
			1:
				RenderingServer.mesh_surface_update_attribute_region(mesh.get_rid(), surface, offset, bytes)
			2:
				RenderingServer.mesh_surface_update_skin_region(mesh.get_rid(), surface, offset, bytes)
			3:
				RenderingServer.mesh_surface_update_index_region(mesh.get_rid(), surface, offset, bytes)
	show(null if change.is_empty() else mesh)


# Null shows the node's own.
func show(other: ArrayMesh) -> void:
	if other == _shown or not is_instance_valid(node) or node.mesh != _source:
		return
	node.set_base((other if other != null else _source).get_rid())
	_shown = other
	# A new base forgets these three.
	if _has_overrides or _overrides_differ():
		_pass_materials()
	for shape: int in _shape_count:
		node.set_blend_shape_value(shape, node.get_blend_shape_value(shape))
	if not _lightmap.is_empty() and is_instance_valid(_lightmap[0]):
		var lightmap: LightmapGI = _lightmap[0]
		RenderingServer.instance_geometry_set_lightmap.callv([node.get_instance(), lightmap.get_instance()] + _lightmap.slice(1))


func _check() -> bool:
	if _shown == null or not is_instance_valid(node):
		return true
	if node.mesh != _source:
		return false
	if _overrides_differ():
		_pass_materials()
	return true


func _overrides_differ() -> bool:
	for surface: int in mini(_materials.size() - 1, node.get_surface_override_material_count()):
		if node.get_surface_override_material(surface) != _materials[surface]:
			return true
	return node.material_override != _materials[-1]


# A material_override would cover the insides' own materials too, so it is then given to each of the other surfaces.
func _pass_materials() -> void:
	_materials.clear()
	for surface: int in node.get_surface_override_material_count():
		_materials.append(node.get_surface_override_material(surface))
	var likes: PackedInt32Array = _shown.get_meta(&"likes") if _shown != null else PackedInt32Array(range(_materials.size()))
	var all := node.material_override
	_materials.append(all)
	_has_overrides = _materials.count(null) != _materials.size()
	var is_spread := all != null and likes.has(-1)
	RenderingServer.instance_geometry_set_material_override(node.get_instance(), RID() if all == null or is_spread else all.get_rid())
	for surface: int in likes.size():
		var material: Material = null if likes[surface] < 0 or likes[surface] >= _materials.size() else all if is_spread else _materials[likes[surface]]
		RenderingServer.instance_set_surface_override_material(node.get_instance(), surface, material.get_rid() if material != null else RID())


func _find_lightmap() -> Array:
	var may_have := _source is PrimitiveMesh and (_source as PrimitiveMesh).add_uv2
	if _source is ArrayMesh:
		may_have = (_source as ArrayMesh).surface_get_format(0) & Mesh.ARRAY_FORMAT_TEX_UV2 != 0
	var above := node.get_parent() if may_have and node.gi_mode == GeometryInstance3D.GI_MODE_STATIC else null
	while above != null:  # A LightmapGI bakes what is under its parent.
		for child: Node in above.get_children():
			var lightmap := child as LightmapGI
			if lightmap != null and lightmap.light_data != null:
				var users: Array = lightmap.light_data.get(&"user_data")  # A path, UVs, a slice and a number for each.
				var at := users.find(lightmap.get_path_to(node))
				if at >= 0:
					return [lightmap, users[at + 1], users[at + 2]]
		above = above.get_parent()
	return []
