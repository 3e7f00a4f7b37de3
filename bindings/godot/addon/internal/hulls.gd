@tool
extends RefCounted
# The convex shapes that a carving gives a rigid body.

const Colliders := preload("colliders.gd")

var _body: RigidBody3D
var _owners: PackedInt32Array = []
var _coming: PackedInt32Array = []


func _init(body: RigidBody3D) -> void:
	_body = body


# One hull is a chore. `place` takes the shape to the body's space.
func replace(shape: Dictionary, place: Transform3D, mass: float, colliders: Colliders) -> void:
	for hull: Array in shape["hulls"]:
		colliders.then(_add.bind(hull, place))
	var center: Vector3 = shape["centre"]
	colliders.then(_finish.bind(place * center, mass))


func clear() -> void:
	for owner_id: int in _owners + _coming if is_instance_valid(_body) else PackedInt32Array():
		_body.remove_shape_owner(owner_id)
	_owners = []
	_coming = []


func _add(hull: Array, place: Transform3D) -> void:
	if not is_instance_valid(_body):
		return
	var center: Vector3 = hull[0]
	var shape := ConvexPolygonShape3D.new()
	shape.points = hull[1]
	var owner_id := _body.create_shape_owner(_body)
	_body.shape_owner_set_transform(owner_id, place.translated_local(center))
	_body.shape_owner_add_shape(owner_id, shape)
	_coming.append(owner_id)


func _finish(center: Vector3, mass: float) -> void:
	if not is_instance_valid(_body):
		return
	var new_ones := _coming
	_coming = []
	clear()
	_owners = new_ones
	_body.mass = maxf(mass, 1e-3)
	_body.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	_body.center_of_mass = center
	_body.sleeping = false
