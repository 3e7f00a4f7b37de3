@tool
extends RefCounted
# The game's own RigidBody3D round a node. Once that is damaged, its shapes and its mass follow.

const Colliders := preload("colliders.gd")
const Hulls := preload("hulls.gd")
const Model := preload("model.gd")

var mass_scale: float  # From the matter's masses to the body's.

var _body: RigidBody3D
var _model: Model
var _hulls: Hulls
var _before: Array  # Its mass and its centre's mode and place.
var _has_frozen: bool = false
var _has_taken_over: bool = false


func _init(body: RigidBody3D, model: Model) -> void:
	_body = body
	_model = model
	_hulls = Hulls.new(body)
	_before = [body.mass, body.center_of_mass_mode, body.center_of_mass]
	var whole := MordantCarving.new()
	whole.create(model.solid, true)
	var shape: Variant = whole.get_rigid_shape([])
	mass_scale = body.mass / shape["mass"] if shape is Dictionary and shape["mass"] > 0.0 else 1.0


func take(shape: Dictionary, is_damaged: bool, colliders: Colliders) -> void:
	if not is_instance_valid(_body):
		return
	if not (_has_taken_over or is_damaged or _body.get_shape_owners().is_empty()):
		return
	var mass: float = mass_scale * shape["mass"]
	_freeze(mass == 0.0)
	_hulls.replace(shape, _body.global_transform.affine_inverse() * _model.rig.get_frame(), mass, colliders)
	if not _has_taken_over:
		_has_taken_over = true
		colliders.then(colliders.stand_in_for.bind(_body))


func dispose() -> void:
	_hulls.clear()
	_freeze(false)
	if _has_taken_over and is_instance_valid(_body):
		_body.mass = _before[0]
		_body.center_of_mass = _before[2]
		_body.center_of_mass_mode = _before[1]


# With nothing left it would fall through the floor, and take its pieces' node far away.
func _freeze(is_gone: bool) -> void:
	if is_instance_valid(_body) and is_gone != _has_frozen and _body.freeze != is_gone:
		_has_frozen = is_gone
		_body.freeze = is_gone
