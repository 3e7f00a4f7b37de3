@tool
extends RefCounted
# All that peers and saves agree on: the node's carving and those of its pieces. It touches no node, so steps are taken
# on the engine's threads. Nothing else may use it meanwhile.

const Edit := preload("edit.gd")
const Model := preload("model.gd")
const Step := preload("step.gd")


# What some steps did, for the main thread to show. Its dictionaries go by the ids of pieces, or Edit.MAIN.
class Report:
	var steps: Array[Step] = []
	var problems: PackedStringArray = []
	var is_out_of_step: bool = false
	var meshes: Dictionary[int, Dictionary] = {}
	var shapes: Dictionary[int, Dictionary] = {}
	var poses: Dictionary[int, Array] = {}
	var tiles: Dictionary = {}
	var parents: Dictionary[int, int] = {}  # Of new pieces: what they were part of before the first step.
	var retired: PackedInt64Array = []
	var crumbs: Dictionary[int, PackedVector3Array] = {}
	var embers: Dictionary[int, PackedVector3Array] = {}

	func succeeded(result: Variant) -> bool:
		if result is String:
			var problem: String = result
			problems.append(problem)
		return result is not String

	func add_places(to: Dictionary[int, PackedVector3Array], id: int, places: PackedVector3Array) -> void:
		var shown_as: int = parents.get(id, id)
		if not places.is_empty():
			to[shown_as] = to[shown_as] + places if to.has(shown_as) else places


var model: Model
var carvings: Dictionary[int, MordantCarving] = {}  # The oldest first.
var poses: Dictionary[int, Array] = {}  # In which the pieces froze.
var next_id: int = 1
var progress: float = 0.0
var pattern: PackedFloat64Array
var is_carved: bool = false  # By anything but progress.

var _hashes: Dictionary[int, int] = {}
var _shapes: Dictionary[int, Dictionary] = {}  # Of the pieces that have changed since the last report.


func start(first_pattern: PackedFloat64Array) -> String:
	pattern = first_pattern
	var problem := Edit.get_pattern_problem(pattern.to_byte_array())
	if problem == "":
		problem = model.build()
	if problem != "":
		return problem
	var carving := MordantCarving.new()
	for result: Variant in [carving.create(model.solid, model.is_loose), carving.set_pattern(model.to_pattern(pattern))]:
		if result is String:
			return result
	return add(Edit.MAIN, carving, [])


# A piece that has nothing left is not added.
func add(id: int, carving: MordantCarving, pose: Array) -> String:
	if id != Edit.MAIN:
		var result: Variant = carving.get_rigid_shape(pose)
		if result is String:
			return result
		var shape: Dictionary = result
		if shape["mass"] == 0.0:
			return ""
		_shapes[id] = shape
		poses[id] = pose
	carvings[id] = carving
	_hashes[id] = measure(id)["hash"]
	return ""


func measure(id: int) -> Dictionary:
	return carvings[id].get_state()


func get_hash() -> int:
	var all := next_id
	for id: int in _hashes:
		all ^= _hashes[id] ^ hash(id)
	return all


func run(steps: Array[Step], with_tiles: bool, with_hulls: bool) -> Report:
	var report := Report.new()
	for step: Step in steps:
		if not report.is_out_of_step:
			_take(step, report)
	for id: int in [Edit.MAIN] + _shapes.keys():
		var meshes: Variant = carvings[id].take_meshes(report.parents.has(id) or (steps.is_empty() and id != Edit.MAIN))
		if report.succeeded(meshes):
			report.meshes[id] = meshes
		report.poses[id] = poses.get(id, [])
	report.shapes = _shapes
	_shapes = {}
	var tiles: Variant = carvings[Edit.MAIN].take_tiles(with_tiles)
	if report.succeeded(tiles):
		report.tiles = tiles
	if with_hulls and report.tiles.has("box"):
		var shape: Variant = carvings[Edit.MAIN].get_rigid_shape([] if steps.is_empty() else steps[-1].pose)
		if report.succeeded(shape):
			report.shapes[Edit.MAIN] = shape
	return report


func _take(step: Step, report: Report) -> void:
	if step.is_from_authority and not _can_take(step, report):
		report.is_out_of_step = true
		return
	var edited: Dictionary[int, bool] = {Edit.MAIN: true}
	var done: Array[Edit] = []
	for edit: Edit in step.edits:
		if carvings.has(edit.target) and _apply(edit, step, report):
			edited[edit.target] = true
			done.append(edit)
	step.edits = done
	for id: int in edited:
		if carvings.has(id):
			_update(id, step, report)
	while carvings.size() - 1 > step.max_pieces:
		var oldest: int = carvings.keys()[1]
		_retire(oldest, report)
	report.is_out_of_step = step.is_from_authority and step.hash_after != get_hash()
	step.hash_after = get_hash()
	report.steps.append(step)


# The library alone can judge its own bytes, so they are tried on a spare carving first.
func _can_take(step: Step, report: Report) -> bool:
	for edit: Edit in step.edits:
		if not carvings.has(edit.target):
			return report.succeeded("an edit is for piece %d, which is not here" % edit.target)
		if edit.kind == Edit.Kind.POSED:
			var spare := MordantCarving.new()
			if not (report.succeeded(spare.create(model.solid, false)) and report.succeeded(spare.apply(edit.data))):
				return false
	return true


func _apply(edit: Edit, step: Step, report: Report) -> bool:
	var carving := carvings[edit.target]
	match edit.kind:
		Edit.Kind.RETIRE:
			_retire(edit.target, report)
			return true
		Edit.Kind.PROGRESS:
			return _set_progress(edit.data.decode_double(0), report)
		Edit.Kind.PATTERN:
			return _set_pattern(edit.data.to_float64_array(), step, report)
	var is_posed := edit.kind == Edit.Kind.POSED
	var result: Variant = carving.apply(edit.data) if is_posed else carving.edit(edit.kind, edit.data.to_float32_array(), edit.pose)
	if result is PackedByteArray:  # Poses differ from peer to peer, so they get what the edit came to.
		edit.kind = Edit.Kind.POSED
		edit.data = result
	if not report.succeeded(result):
		return false
	if edit.target == Edit.MAIN and not is_carved:
		is_carved = measure(Edit.MAIN)["hash"] != _hashes[Edit.MAIN]
	return true


func _set_progress(value: float, report: Report) -> bool:
	var carving := carvings[Edit.MAIN]
	if not report.succeeded(carving.set_progress(value)):
		return false
	if value < progress and not is_carved:  # Then all the damage is what has fallen.
		var all := Edit.of_brush(Edit.Kind.HEAL, MordantBrush.ball(model.bounds.get_center(), 2.0 * model.diagonal))
		report.succeeded(carving.edit(all.kind, all.data.to_float32_array(), []))
	progress = value
	_hashes[Edit.MAIN] = measure(Edit.MAIN)["hash"]
	return true


func _set_pattern(numbers: PackedFloat64Array, step: Step, report: Report) -> bool:
	var before := progress
	if before > 0.0:
		_set_progress(0.0, report)
		_update(Edit.MAIN, step, report)
	var is_set := report.succeeded(carvings[Edit.MAIN].set_pattern(model.to_pattern(numbers)))
	if is_set:
		pattern = numbers
	return _set_progress(before, report) and is_set


func _update(id: int, step: Step, report: Report) -> void:
	var carving := carvings[id]
	var pose: Array = step.pose if id == Edit.MAIN else poses[id]
	var result: Variant = carving.update(step.crumb_volume, step.max_embers, pose)
	if not report.succeeded(result):
		return
	var embers: PackedVector3Array = result["embers"]
	var debris: Array = result["debris"]
	report.add_places(report.embers, id, embers)
	_add_debris(id, debris, pose, step, report)

	var now := measure(id)
	if id == Edit.MAIN or now["hash"] == _hashes[id]:
		_hashes[id] = now["hash"]
		return
	_shapes.erase(id)
	var is_worn_down: bool = now["volume"] > 0.0 and now["volume"] < step.crumb_volume
	if is_worn_down or add(id, carving, pose) != "" or not _shapes.has(id):
		_retire(id, report)


# The largest are made last, so that they are retired last.
func _add_debris(parent: int, debris: Array, pose: Array, step: Step, report: Report) -> void:
	var order: Array[Array] = []
	for index: int in debris.size():
		order.append([debris[index]["volume"], index])
	order.sort()
	var crumbs: PackedVector3Array = []
	for place: int in order.size():
		var index: int = order[place][1]
		var piece := MordantCarving.new()
		var is_crumb: bool = debris[index]["is_crumb"] or order.size() - place > step.max_pieces
		if is_crumb or not report.succeeded(piece.take_piece(carvings[parent], index)) or add(next_id, piece, pose) != "":
			var center: Vector3 = debris[index]["centre"]
			crumbs.append(center)
			continue
		report.parents[next_id] = report.parents.get(parent, parent)
		next_id += 1
		step.has_falls = step.has_falls or parent == Edit.MAIN
	report.add_places(report.crumbs, parent, crumbs)


func _retire(id: int, report: Report) -> void:
	if report.parents.has(id) and _shapes.has(id):
		var center: Vector3 = _shapes[id]["centre"]
		report.add_places(report.crumbs, id, [center])
	for each: Dictionary in [carvings, poses, _hashes, _shapes]:
		each.erase(id)
	report.retired.append(id)
