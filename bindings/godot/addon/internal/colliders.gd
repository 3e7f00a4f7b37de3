@tool
extends RefCounted
# The node's static colliders: a concave shape for each tile, on a body for each cube of space.
#
# They catch up in rounds. A round adds all its new shapes before it removes any old one, so a floor never has a gap.
# What changes meanwhile waits for the next round, which takes only the latest of each tile.

const Budget := preload("budget.gd")
const Model := preload("model.gd")
const Rig := preload("rig.gd")


class Tile:
	var center: Vector3
	var faces: PackedVector3Array
	var body: StaticBody3D
	var owner_id: int


var _root: Mordant3D
var _space: Node3D  # At the frame, since a body must not be scaled.
var _cube: float
var _is_carried: bool
var _stretch: Basis
var _bodies: Dictionary[Vector3i, StaticBody3D] = {}
var _body_ids: Array[RID] = []
var _tiles: Dictionary[int, Tile] = {}
var _waiting: Dictionary[int, Tile] = {}
var _afterwards: Array[Callable] = []
var _round: Array[Callable] = []
var _disabled: Array[Array] = []  # The bodies and shape owners that these stand in for.
var _stirred: Array[AABB] = []


func _init(root: Mordant3D, model: Model) -> void:
	_root = root
	# Changing a shape costs all of its body's. But an engine has room for only so many bodies.
	_cube = maxf(24.0 * model.cell, model.diagonal / 64.0)
	_is_carried = model.scan.carrier is AnimatableBody3D


func add(tiles: Array) -> void:
	for given: Array in tiles:
		var tile := Tile.new()
		tile.center = given[1]
		tile.faces = given[2]
		var number: int = given[0]
		_waiting[number] = tile


# Calls it, as a chore of its own, once all that has been added is in place.
func then(chore: Callable) -> void:
	_afterwards.append(chore)


func is_idle() -> bool:
	return _round.is_empty() and _waiting.is_empty() and _afterwards.is_empty()


func work(has_no_limit: bool) -> void:
	if is_idle():
		return
	Budget.work(_round, has_no_limit)
	if _round.is_empty() and not is_idle():
		_start_round()
		if has_no_limit or Budget.has_time():
			Budget.work(_round, has_no_limit)
	# In Godot's own physics, rays miss the shapes of a body that has changed until the next step, or an impulse.
	if not _body_ids.is_empty() and _space.is_inside_tree():
		PhysicsServer3D.body_apply_central_impulse(_body_ids[0], Vector3())


# Turns off the shapes that a body has from its children, until `dispose`.
func stand_in_for(body: PhysicsBody3D) -> void:
	for owner_id: int in body.get_shape_owners():
		if body.shape_owner_get_owner(owner_id) != body and not body.is_shape_owner_disabled(owner_id):
			body.shape_owner_set_disabled(owner_id, true)
			_disabled.append([body, owner_id])


func place(frame: Transform3D, stretch: Basis) -> void:
	if _space == null:
		_space = Node3D.new()
		_space.top_level = true
		_root.add_child(_space, false, Node.INTERNAL_MODE_BACK)
	_space.transform = frame
	if Rig.is_near(stretch, _stretch) or not absf(stretch.determinant()) > 1e-9:
		return
	_stretch = stretch
	for number: int in _tiles:
		if not _waiting.has(number):
			add([[number, _tiles[number].center, _tiles[number].faces]])


func set_layer(layer: int) -> void:
	for body: StaticBody3D in _bodies.values():
		body.collision_layer = layer


# A body that sleeps does not notice that what it lay on has gone.
func stir(box: AABB) -> void:
	_stirred.append(box.grow(0.1))


func wake_bodies() -> void:
	if _stirred.is_empty():
		return
	Budget.begin(_root.frame_budget)
	var shape := BoxShape3D.new()
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = shape
	query.exclude = _body_ids
	for box: AABB in _stirred:
		shape.size = box.size
		query.transform = Transform3D(Basis(), box.get_center())
		for hit: Dictionary in _root.get_world_3d().direct_space_state.intersect_shape(query, 1024):
			if hit["collider"] is RigidBody3D:
				var body: RigidBody3D = hit["collider"]
				body.sleeping = false
	_stirred.clear()
	Budget.end()


func dispose() -> void:
	_round.clear()
	_afterwards.clear()
	for pair: Array in _disabled:
		var owner_id: int = pair[1]
		var body: PhysicsBody3D = pair[0] if is_instance_valid(pair[0]) else null
		if body != null and body.get_shape_owners().has(owner_id):
			body.shape_owner_set_disabled(owner_id, false)
	if is_instance_valid(_space):
		set_layer(0)
		_space.queue_free()


func _start_round() -> void:
	var removals: Array[Callable] = []
	for number: int in _waiting:
		if _tiles.has(number):
			removals.append(_remove.bind(_tiles[number]))
			_tiles.erase(number)
		if not _waiting[number].faces.is_empty():
			_tiles[number] = _waiting[number]
			_round.append(_insert.bind(_waiting[number]))
	_round += removals + _afterwards
	_waiting = {}
	_afterwards = []


func _insert(tile: Tile) -> void:
	var faces := tile.faces if _stretch == Basis() else Transform3D(_stretch) * tile.faces
	if _stretch.determinant() < 0.0:
		faces.reverse()
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(faces)
	tile.body = _body_at(Vector3i((tile.center / _cube).floor()))
	tile.owner_id = tile.body.create_shape_owner(tile.body)
	tile.body.shape_owner_add_shape(tile.owner_id, shape)


func _remove(tile: Tile) -> void:
	tile.body.remove_shape_owner(tile.owner_id)


func _body_at(cube: Vector3i) -> StaticBody3D:
	if not _bodies.has(cube):
		var body := AnimatableBody3D.new() if _is_carried else StaticBody3D.new()
		if _is_carried:
			(body as AnimatableBody3D).sync_to_physics = false
		body.collision_layer = _root.collision_layer
		body.collision_mask = 0
		body.set_meta(&"_mordant_collider", true)
		_space.add_child(body)
		_bodies[cube] = body
		_body_ids.append(body.get_rid())
	return _bodies[cube]
