@tool
extends RefCounted
# Plays a flipbook on one node's meshes.

const Edit := preload("edit.gd")
const Model := preload("model.gd")
const View := preload("view.gd")

var _pages: Array
var _views: Array[View] = []
var _shown: int = 0


# Returns why it cannot, if so.
func open(flipbook: MordantFlipbook, model: Model, pattern: PackedFloat64Array) -> String:
	var problem := Edit.get_pattern_problem(pattern.to_byte_array())
	var result: Variant = flipbook._bake(model, pattern) if problem == "" else problem
	if result is String:
		return result
	_pages = result
	for object: int in model.meshes.size():
		_views.append(View.new(model.meshes[object], model.resources[object]))
	return ""


func turn_to(progress: float) -> void:
	var page := roundi(progress * (_pages.size() - 1))
	if page == _shown:
		return
	_shown = page
	var meshes: Array[ArrayMesh] = _pages[page]
	for object: int in _views.size():
		_views[object].show(meshes[object])


func check_views() -> void:
	if _shown != 0 and _shown != _pages.size() - 1:
		View.check_some(_views, 1)  # Each new page checks them all.
