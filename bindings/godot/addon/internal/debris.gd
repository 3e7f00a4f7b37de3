@tool
extends RefCounted
# A node's pieces in the scene: where they start, when physics takes them over, and when they go.

const Edit := preload("edit.gd")
const Model := preload("model.gd")
const Piece := preload("piece.gd")

const _FALL := 500.0  # In metres, past the meshes' own size.

var pieces: Dictionary[int, Piece] = {}  # The oldest first.

var _root: Mordant3D
var _model: Model


func _init(root: Mordant3D, model: Model) -> void:
	_root = root
	_model = model


func bodies() -> Array[MordantPiece3D]:
	var all: Array[MordantPiece3D] = []
	for piece: Piece in pieces.values():
		if piece.is_there() and piece.is_released:
			all.append(piece.body)
	return all


func has(id: int) -> bool:
	return pieces.has(id) and pieces[id].is_there()


# Of a piece, or else of the node.
func frame_of(id: int) -> Transform3D:
	return pieces[id].get_frame() if has(id) else _model.rig.get_frame()


# Hidden, and out of physics.
func add(id: int, shape: Dictionary, pose: Array, parent: int) -> void:
	var piece := Piece.new(_root, _model, id, shape, pose)
	pieces[id] = piece
	piece.body.transform = piece.to_body(frame_of(parent))
	_root.add_child(piece.body, false, Node.INTERNAL_MODE_BACK)


# Shows it where its parent now is, and moving as that is.
func start(id: int, parent: int) -> void:
	var piece := pieces[id]
	place(id, frame_of(parent))
	var at := piece.body.global_position
	var from: PhysicsBody3D = pieces[parent].body if has(parent) else _model.scan.carrier if is_instance_valid(_model.scan.carrier) else null
	if has(parent) and not pieces[parent].is_released:
		piece.linear_velocity = pieces[parent].linear_velocity
	elif from is RigidBody3D:
		piece.angular_velocity = (from as RigidBody3D).angular_velocity
		piece.linear_velocity = (from as RigidBody3D).linear_velocity + piece.angular_velocity.cross(at - from.global_position)
	elif from is CharacterBody3D:
		piece.linear_velocity = (from as CharacterBody3D).velocity


# Each blast is a brush in world space. Shards of what stands still would only jam in their own crater, so those fly out
# of it, as if they had bounced.
func push(ids: PackedInt64Array, blasts: Array[Edit], parents: Dictionary[int, int]) -> void:
	for blast: Edit in blasts:
		var ways: Dictionary[int, Vector3] = {}
		var inward := Vector3()
		for id: int in ids:
			var at := pieces[id].body.global_position
			if parents.has(id) and blast.may_touch(at, blast.get_radius() / 2.0, _model.cell):
				ways[id] = blast.get_middle().direction_to(at)
				inward += ways[id] if parents[id] == Edit.MAIN else Vector3()
		var has_crater := blast.kind == Edit.Kind.SHATTER and not _model.is_loose and inward != Vector3()
		for id: int in ways:
			var way := ways[id]
			if has_crater and parents[id] == Edit.MAIN:
				way = (way.slide(inward.normalized()) / 2.0 - inward.normalized()).normalized()
			pieces[id].linear_velocity += way * blast.push


func place(id: int, frame: Transform3D) -> void:
	var piece := pieces[id]
	piece.body.global_transform = piece.to_body(frame)
	piece.body.reset_physics_interpolation()
	piece.body.visible = true
	piece.lowest = piece.body.global_position.y - _FALL - _model.diagonal


# Once the colliders that it was part of have gone.
func release(id: int) -> void:
	if not has(id):
		return
	var piece := pieces[id]
	piece.is_released = true
	piece.body.collision_layer = _root.piece_layer
	piece.body.collision_mask = _root.piece_mask
	if is_instance_valid(_model.scan.carrier) and _model.scan.carrier is CharacterBody3D:
		piece.body.add_collision_exception_with(_model.scan.carrier)
		_model.scan.carrier.add_collision_exception_with(piece.body)
		piece.body.tree_exiting.connect(_model.scan.carrier.remove_collision_exception_with.bind(piece.body))
	set_simulated(piece, not _root._is_follower())
	_root._tell(_root.piece_created, piece.body)


func set_simulated(piece: Piece, is_simulated: bool) -> void:
	piece.body.freeze = not is_simulated
	if is_simulated:
		piece.body.linear_velocity = piece.linear_velocity
		piece.body.angular_velocity = piece.angular_velocity


func remove(id: int) -> void:
	if pieces.has(id) and is_instance_valid(pieces[id].body):
		pieces[id].body.visible = false
		pieces[id].body.collision_layer = 0
		pieces[id].body.name = "Retired"
		pieces[id].body.queue_free()
	pieces.erase(id)


# Those that the game has freed, or that have left the world.
func find_lost() -> PackedInt64Array:
	var lost: PackedInt64Array = []
	for id: int in pieces:
		if not pieces[id].is_there() or pieces[id].body.global_position.y < pieces[id].lowest:
			lost.append(id)
	return lost


func dispose() -> void:
	for id: int in pieces.keys():
		remove(id)
