@tool
extends RefCounted
# What has been asked of a node and its pieces since the last step.

const Debris := preload("debris.gd")
const Edit := preload("edit.gd")
const Model := preload("model.gd")
const Step := preload("step.gd")

const _MAX_CUTS := 64  # The library's, in one update.

var edits: Array[Edit] = []  # In the frames of their targets.
var has_new_pattern: bool = false
var progress: float  # Of the last step.

var _root: Mordant3D
var _model: Model
var _debris: Debris
var _blasts: Array[Edit] = []  # In world space.


func _init(root: Mordant3D, model: Model, debris: Debris, first_progress: float) -> void:
	_root = root
	_model = model
	_debris = debris
	progress = first_progress


# Takes a brush or a blade in world space.
func add(edit: Edit) -> void:
	if edit.push != 0.0:
		_blasts.append(edit)
	if edit.target == Edit.ALL:
		var own := edit.moved(_model.rig.get_frame().inverse(), Edit.MAIN)
		own.pose = _pose_for(own)
		edits.append(own)
	for id: int in _debris.pieces if edit.target == Edit.ALL else {edit.target: null}:
		if not _debris.has(id) or not _debris.pieces[id].body.visible:
			continue
		var piece := _debris.pieces[id]
		var frame := piece.get_frame()
		if edit.may_touch(frame * piece.center, piece.radius, _model.cell):
			edits.append(edit.moved(frame.inverse(), id))
			edits[-1].pose = piece.pose


func is_empty() -> bool:
	return edits.is_empty() and not has_new_pattern and _root.progress == progress and _debris.find_lost().is_empty()


func take_step() -> Step:
	var step := Step.new()
	step.max_pieces = 0 if Engine.is_editor_hint() else maxi(_root.max_pieces, 0)
	var crumb := minf(_root.crumb_size, 1e4) if _root.crumb_size > 0.0 else 2.0 * _model.cell
	step.crumb_volume = PackedFloat32Array([crumb * crumb * crumb])[0]  # As the peers will read it.
	for id: int in _debris.find_lost():
		step.edits.append(Edit.make(Edit.Kind.RETIRE, id))
	if has_new_pattern:
		has_new_pattern = false
		var pattern := Edit.make(Edit.Kind.PATTERN, Edit.MAIN, _root._pattern().to_byte_array())
		if pattern.get_problem() == "":
			step.edits.append(pattern)
		else:
			_root._fail(ERR_INVALID_PARAMETER, pattern.get_problem())
	if _root.progress != progress:
		progress = _root.progress
		step.edits.append(Edit.make(Edit.Kind.PROGRESS, Edit.MAIN, PackedFloat64Array([progress]).to_byte_array()))

	# Slices and shatters act after a step's brushes, so a heal that follows one waits for the next step.
	var cuts: Dictionary[int, int] = {}
	var count := 0
	for edit: Edit in edits:
		var before: int = cuts.get(edit.target, 0)
		if before >= (1 if edit.kind == Edit.Kind.HEAL else _MAX_CUTS):
			break
		cuts[edit.target] = before + int(edit.is_cut())
		count += 1
	step.edits += edits.slice(0, count)
	edits = edits.slice(count)
	return step


# The brushes that may push what has just fallen. They are kept while edits still wait.
func take_blasts() -> Array[Edit]:
	var taken := _blasts
	_blasts = taken.slice(taken.size() if edits.is_empty() else -_MAX_CUTS)
	return taken


# Edits that were made while a piece was still part of its parent are for it too.
func share_with(id: int, parent: int) -> void:
	var piece := _debris.pieces[id]
	for edit: Edit in edits.duplicate():
		if edit.target == parent and edit.may_touch(piece.center, piece.radius, _model.cell):
			edits.append(edit.moved(Transform3D(), id))
			edits[-1].pose = piece.pose


# A pose costs a look at every vertex, so an edit has one only if it comes near something that has moved.
func _pose_for(edit: Edit) -> Array[Transform3D]:
	var moved: PackedInt32Array = []
	var pose := _model.rig.get_pose(_model.cell, moved)
	for object: int in moved:
		var rest := _model.get_box(object)
		if _model.rig.bind_counts[object] > 0:  # Its limbs may be anywhere near.
			rest = rest.grow(2.0 * rest.size.length())
		for box: AABB in [rest, pose[_model.rig.first_joints[object]] * rest]:
			if _model.scan.is_character or edit.may_touch(box.get_center(), box.size.length() / 2.0, _model.cell):
				return pose
	return []
