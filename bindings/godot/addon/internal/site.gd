@tool
extends RefCounted
# Takes a node's edits to its state, and what became of them back to the scene.
#
# Edits wait in the inbox. A job takes them as one step, on the engine's threads. The main thread then prepares its new
# meshes and pieces, a few in a frame, and shows all of it at once. Only then does the next job start. The colliders
# follow at their own pace.

const Budget := preload("budget.gd")
const Colliders := preload("colliders.gd")
const Debris := preload("debris.gd")
const Edit := preload("edit.gd")
const Inbox := preload("inbox.gd")
const Model := preload("model.gd")
const News := preload("news.gd")
const Prop := preload("prop.gd")
const State := preload("state.gd")
const Step := preload("step.gd")
const View := preload("view.gd")

var root: Mordant3D
var model: Model:
	get:
		return state.model
var state := State.new()
var colliders: Colliders
var debris: Debris
var loaded: Dictionary[int, Array] = {}  # For `open`: each piece's frame and velocities.
var inbox: Inbox
var steps: Array[Step] = []  # From the authority.
var volume: float = 0.0  # These three are as of what is shown.
var state_hash: int = 0
var _is_collapsing: bool = false

var _job := MordantJob.new()
var _is_working: bool = false
var _report: State.Report  # Until it is shown.
var _chores: Array[Callable] = []  # That prepare it.
var _made: Dictionary[Vector2i, ArrayMesh] = {}  # By target and object, until they are shown.
var _views: Dictionary[int, View] = {}
var _view_list: Array[View] = []
var _has_tiles: bool = false
var _prop: Prop
var _is_touched: bool = false
var _was_settled: bool = true


func _init(of_root: Mordant3D, of_model: Model) -> void:
	root = of_root
	state.model = of_model


# Shows the state, which has been started or read, and gives it all its colliders.
func open(replaces_damage: bool) -> void:
	colliders = Colliders.new(root, model)
	debris = Debris.new(root, model)
	var scan := model.scan
	if root.collision_enabled and not Engine.is_editor_hint() and not scan.is_character:
		_has_tiles = scan.is_scenery
		if scan.carrier is RigidBody3D and scan.owns_carrier():
			_prop = Prop.new(scan.carrier as RigidBody3D, model)
	inbox = Inbox.new(root, model, debris, state.progress)
	_is_touched = state.is_carved or state.carvings.size() > 1
	follow_node()
	var report := state.run([], _has_tiles, _prop != null)
	if not (replaces_damage or _is_touched):
		report.tiles.erase("box")
	_collect(report)
	Budget.work(_chores, true)
	_show()
	colliders.work(true)
	loaded.clear()
	for body: Variant in scan.static_bodies if _has_tiles else []:
		if is_instance_valid(body):
			var replaced: PhysicsBody3D = body
			colliders.stand_in_for(replaced)
	if _has_tiles and scan.owns_carrier():
		colliders.stand_in_for(scan.carrier)


func dispose() -> void:
	_job.cancel()
	_chores.clear()
	for view: View in _view_list:
		view.show(null)
	if _prop != null:
		_prop.dispose()
	colliders.dispose()
	debris.dispose()


func follow_node() -> void:
	if _has_tiles:
		colliders.place(model.rig.get_frame(), model.rig.get_stretch())


# Nothing would be lost by starting it afresh.
func is_untouched() -> bool:
	return not _is_touched and debris.pieces.is_empty()


func is_idle() -> bool:
	return not _is_working and _report == null


func is_settled() -> bool:
	return is_idle() and not _has_edits() and not _is_collapsing and colliders.is_idle()


# Takes a brush or a blade in world space.
func add(edit: Edit) -> void:
	Budget.begin(root.frame_budget)
	_is_touched = true
	_was_settled = false
	inbox.add(edit)
	Budget.end()


# A ray from `from` to `to`, or with null for that the nearest place.
func find(from: Vector3, to: Variant) -> Dictionary:
	_wait()
	var frame := model.rig.get_frame()
	var pose := model.rig.get_pose(model.cell)
	var hit: Variant = state.carvings[Edit.MAIN].find(frame.inverse() * from, null if to == null else frame.inverse() * to, pose)
	if hit is String:
		var problem: String = hit
		root._fail(ERR_INVALID_PARAMETER, problem)
		return {}
	var found: Dictionary = hit
	if not found.is_empty():
		found["normal"] = frame.basis * found["normal"]
	return found


func advance() -> void:
	if not View.check_some(_view_list, 16):
		root._outdate()
	if Engine.is_editor_hint():
		flush()
		return
	if is_settled():
		if not _was_settled:
			_was_settled = true
			root._tell(root.settled)
		return
	_was_settled = false
	Budget.begin(root.frame_budget)
	if _job.is_done():
		_wait()
	var has_prepared := not _chores.is_empty()
	Budget.work(_chores, false)
	if _chores.is_empty() and _report != null and Budget.has_time(0.4 if has_prepared else INF):  # It cannot be divided.
		_show()
	if is_idle() and (_has_edits() or (_is_collapsing and not root._is_follower())):
		_is_working = true
		_job.start(_next_job())
	colliders.work(false)
	Budget.end()


func flush() -> void:
	while not is_idle() or _has_edits():
		if is_idle():
			var report: State.Report = _next_job().call()
			_collect(report)
		_wait()
		Budget.work(_chores, true)
		_show()
	while not colliders.is_idle():
		colliders.work(true)


func _has_edits() -> bool:
	return not steps.is_empty() or not (root._is_follower() or inbox.is_empty())


func _next_job() -> Callable:
	var taken := steps
	steps = []
	if taken.is_empty():
		taken = [inbox.take_step()]
	var pose := model.rig.get_pose(model.cell)
	for step: Step in taken:
		step.max_embers = maxi(root.max_embers, 0) if root.embers_emitted.has_connections() else 0
		if not step.has_falls:
			step.pose = pose
	return state.run.bind(taken, _has_tiles, _prop != null)


func _wait() -> void:
	if _is_working:
		_is_working = false
		var report: State.Report = _job.finish()
		_collect(report)


func _collect(report: State.Report) -> void:
	for id: int in report.meshes:
		if id != Edit.MAIN and (report.parents.has(id) or loaded.has(id)):
			_chores.append(debris.add.bind(id, report.shapes[id], report.poses[id], report.parents.get(id, Edit.MAIN)))
		for object: int in report.meshes[id]:
			var change: Dictionary = report.meshes[id][object]
			if change.has("surfaces"):
				_chores.append(_prepare.bind(id, object, change))
	_report = report


func _prepare(id: int, object: int, change: Dictionary) -> void:
	var mesh := model.make_mesh(object, change)
	_made[Vector2i(id, object)] = mesh
	if debris.has(id) and not debris.pieces[id].body.visible:
		debris.pieces[id].view_of(object).take(change, mesh)


func _view_of(id: int, object: int) -> View:
	if id != Edit.MAIN:
		return debris.pieces[id].view_of(object)
	if not _views.has(object):
		_views[object] = View.new(model.meshes[object] if is_instance_valid(model.meshes[object]) else null, model.resources[object])
		_view_list.append(_views[object])
	return _views[object]


func _show() -> void:
	var report := _report
	_report = null
	for id: int in report.meshes:
		for object: int in report.meshes[id] if id == Edit.MAIN or debris.has(id) else {}:
			var change: Dictionary = report.meshes[id][object]
			var mesh: ArrayMesh = _made.get(Vector2i(id, object))
			_view_of(id, object).take(change, mesh)
	_made.clear()
	var tiles: Array = report.tiles.get("tiles", [])
	colliders.add(tiles)
	News.tell_places(root, report, debris)
	_show_pieces(report)
	if report.tiles.has("box"):
		colliders.then(_tell_change.bind(News.find_changed_box(report, debris, model.cell)))

	var now := state.measure(Edit.MAIN)
	volume = now["volume"]
	_is_collapsing = now["is_collapsing"]
	state_hash = state.get_hash()
	_is_touched = _is_touched or state.is_carved
	if root._is_follower():
		inbox.progress = state.progress
		root._restore(state.progress, state.pattern)
	for problem: String in report.problems:
		root._fail(ERR_INVALID_PARAMETER, problem)
	if root._network != null:
		root._network.take(report)


func _show_pieces(report: State.Report) -> void:
	var new_ones: PackedInt64Array = []
	for id: int in report.shapes:
		if id == Edit.MAIN:
			_prop.take(report.shapes[id], _is_touched or state.progress > 0.0, colliders)
		if not debris.has(id):
			continue
		var piece := debris.pieces[id]
		piece.set_shape(report.shapes[id], _prop.mass_scale if _prop != null else 1.0, colliders)
		if loaded.has(id):
			var frame: Transform3D = loaded[id][0]
			debris.place(id, frame)
			piece.linear_velocity = loaded[id][1]
			piece.angular_velocity = loaded[id][2]
		elif report.parents.has(id):
			debris.start(id, report.parents[id])
			inbox.share_with(id, report.parents[id])
		else:
			colliders.then(colliders.stir.bind(piece.get_box()))
			continue
		new_ones.append(id)
	debris.push(new_ones, inbox.take_blasts(), report.parents)
	for id: int in new_ones:
		colliders.then(debris.release.bind(id))
	for id: int in report.retired:
		if debris.has(id):
			colliders.stir(debris.pieces[id].get_box())
		debris.remove(id)


func _tell_change(box: AABB) -> void:
	var in_world := model.rig.get_frame() * Transform3D(model.rig.get_stretch()) * box
	if _has_tiles or _prop != null:
		colliders.stir(in_world)
	root._tell(root.changed, in_world)
