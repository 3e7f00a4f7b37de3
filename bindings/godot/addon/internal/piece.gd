@tool
extends RefCounted
# What the main thread knows of one piece. Its body may have been freed.

const Colliders := preload("colliders.gd")
const Hulls := preload("hulls.gd")
const Model := preload("model.gd")
const View := preload("view.gd")

const _LOOKS: Array[StringName] = [&"layers", &"material_override", &"material_overlay", &"transparency", &"cast_shadow", &"sorting_offset"]

var body := MordantPiece3D.new()
var pose: Array[Transform3D] = []
var views: Dictionary[int, View] = {}
var is_released: bool = false
var center: Vector3  # With the radius, a ball round it in its frame.
var radius: float = 0.0
var linear_velocity: Vector3  # These two wait for its release, or are the authority's.
var angular_velocity: Vector3
var lowest: float = -INF  # Below this height it has left the world.

var _model: Model
var _origin: Vector3  # The body's, in the frame.
var _hulls := Hulls.new(body)


func _init(root: Mordant3D, model: Model, id: int, shape: Dictionary, frozen: Array) -> void:
	_model = model
	_origin = shape["centre"]
	pose.assign(frozen)
	body._source = root
	body._id = id
	body.name = "Piece%d" % id
	body.top_level = true
	body.visible = false
	body.freeze_mode = RigidBody3D.FREEZE_MODE_KINEMATIC
	body.freeze = true
	body.collision_layer = 0
	body.collision_mask = 0
	body.continuous_cd = true  # A floor's collider has no thickness.


func is_there() -> bool:
	return is_instance_valid(body) and body.is_inside_tree() and not body.is_queued_for_deletion()


# What takes the solid's space to the world, for this piece.
func get_frame() -> Transform3D:
	return body.global_transform.orthonormalized().translated_local(-_origin)


# In the world.
func get_box() -> AABB:
	return AABB(get_frame() * center, Vector3()).grow(radius)


func to_body(frame: Transform3D) -> Transform3D:
	return frame.translated_local(_origin)


func set_shape(shape: Dictionary, mass_scale: float, colliders: Colliders) -> void:
	center = shape["centre"]
	radius = shape["radius"]
	var mass: float = shape["mass"]
	_hulls.replace(shape, Transform3D(Basis(), -_origin), mass * mass_scale, colliders)


# It looks as the source's object does, frozen in its pose.
func view_of(object: int) -> View:
	if views.has(object):
		return views[object]
	var node := MeshInstance3D.new()
	var rig := _model.rig
	var first := rig.first_joints[object]
	var place := rig.rests[object] if pose.is_empty() else pose[first] * rig.rests[object]
	node.mesh = _model.resources[object]
	node.transform = place.translated(-_origin)
	node.gi_mode = GeometryInstance3D.GI_MODE_DYNAMIC
	if is_instance_valid(_model.meshes[object]) and _model.meshes[object].mesh == node.mesh:
		_copy_looks(_model.meshes[object], node)
		node.visible = _model.meshes[object].is_visible_in_tree() or not body.source.is_visible_in_tree()
	if rig.bind_counts[object] > 0 and not pose.is_empty() and place.basis.determinant() != 0.0:
		var skeleton := Skeleton3D.new()
		skeleton.name = "Skeleton"
		skeleton.add_bone("still")
		node.add_child(skeleton)
		node.skeleton = ^"Skeleton"
		var skin := Skin.new()
		for joint: int in range(first, first + rig.bind_counts[object]):
			skin.add_bind(0, place.affine_inverse() * pose[joint] * rig.rests[object])
		node.skin = skin
	body.add_child(node)
	views[object] = View.new(node, node.mesh)
	return views[object]


static func _copy_looks(from: MeshInstance3D, to: MeshInstance3D) -> void:
	for property: StringName in _LOOKS:
		to.set(property, from.get(property))
	for surface: int in from.get_surface_override_material_count():
		to.set_surface_override_material(surface, from.get_surface_override_material(surface))
	for shape: int in from.get_blend_shape_count():
		to.set_blend_shape_value(shape, from.get_blend_shape_value(shape))
	var materials := [from.material_overlay] + range(from.get_surface_override_material_count()).map(from.get_active_material)
	if materials.any(func(material: Material) -> bool: return material is ShaderMaterial):
		for parameter: Dictionary in RenderingServer.instance_geometry_get_shader_parameter_list(from.get_instance()):
			var parameter_name: StringName = parameter["name"]
			to.set_instance_shader_parameter(parameter_name, from.get_instance_shader_parameter(parameter_name))
