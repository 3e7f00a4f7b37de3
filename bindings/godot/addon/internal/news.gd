@tool
extends RefCounted
# What a node's signals say.

const Debris := preload("debris.gd")
const Edit := preload("edit.gd")
const State := preload("state.gd")
const Step := preload("step.gd")


# At the end of a frame, unless it no longer holds.
static func emit(news: Signal, argument: Variant) -> void:
	var node := news.get_object() as Mordant3D
	if node == null:
		return
	if news == node.settled:
		if node.is_settled():
			news.emit()
	elif typeof(argument) != TYPE_OBJECT or is_instance_valid(argument):
		news.emit(argument)


static func tell_places(root: Mordant3D, report: State.Report, debris: Debris) -> void:
	var embers: PackedVector3Array = []
	for id: int in report.embers:
		embers += debris.frame_of(id) * report.embers[id]
	if not embers.is_empty():
		root._tell(root.embers_emitted, embers.slice(0, root.max_embers))
	var crumbs: PackedVector3Array = []
	for id: int in report.crumbs:
		crumbs += debris.frame_of(id) * report.crumbs[id]
	for id: int in report.retired:
		if debris.has(id):
			crumbs.append(debris.pieces[id].get_box().get_center())
	if not crumbs.is_empty():
		root._tell(root.crumbled, crumbs)


# A tile may be a whole floor. But where nothing fell, brushes have changed only what they reach.
static func find_changed_box(report: State.Report, debris: Debris, cell: float) -> AABB:
	var box: AABB = report.tiles["box"]
	var reached := AABB()
	for step: Step in report.steps:
		for edit: Edit in step.edits:
			if edit.target != Edit.MAIN:
				continue
			if edit.kind != Edit.Kind.CARVE and edit.kind != Edit.Kind.SHATTER:
				return box
			var own := AABB(edit.get_middle(), Vector3()).grow(edit.get_reach(cell))
			reached = reached.merge(own) if reached.has_volume() else own
	var has_lost_track := report.crumbs.has(Edit.MAIN) or not reached.has_volume()
	for id: int in report.parents:
		if report.parents[id] == Edit.MAIN and debris.has(id):
			reached = reached.merge(AABB(debris.pieces[id].center, Vector3()).grow(debris.pieces[id].radius))
	return box if has_lost_track else box.grow(cell).intersection(reached)
