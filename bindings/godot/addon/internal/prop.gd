@tool
extends RefCounted
# The game's own RigidBody3D round a node. Once that is damaged, its shapes and its mass follow.

const Colliders := preload("colliders.gd")
const Hulls := preload("hulls.gd")
const Model := preload("model.gd")

var _body: RigidBody3D
var _model: Model
var _hulls: Hulls
var _before: Array  # Its mass and its centre's mode and place.
var _whole_mass: float = 0.0  # The carving's.
var _has_taken_over: bool = false


func _init(body: RigidBody3D, model: Model) -> void:
	_body = body
	_model = model
	_hulls = Hulls.new(body)
	_before = [body.mass, body.center_of_mass_mode, body.center_of_mass]
	var whole := MordantCarving.new()
	whole.create(model.solid, true)
	var shape: Variant = whole.get_rigid_shape([])
	_whole_mass = shape["mass"] if shape is Dictionary else 1.0


func take(shape: Dictionary, is_damaged: bool, colliders: Colliders) -> void:
	if not is_instance_valid(_body):
		return
	if not (_has_taken_over or is_damaged or _body.get_shape_owners().is_empty()):
		return
	var mass: float = _before[0] * shape["mass"] / _whole_mass
	_hulls.replace(shape, _body.global_transform.affine_inverse() * _model.rig.get_frame(), mass, colliders)
	if not _has_taken_over:
		_has_taken_over = true
		colliders.then(colliders.stand_in_for.bind(_body))


func dispose() -> void:
	_hulls.clear()
	if _has_taken_over and is_instance_valid(_body):
		_body.mass = _before[0]
		_body.center_of_mass = _before[2]
		_body.center_of_mass_mode = _before[1]
