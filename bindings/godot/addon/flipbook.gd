@tool
@icon("icons/flipbook.svg")
class_name MordantFlipbook
extends Resource
## Erosion that is baked once, for a crowd.
##
## Give the same one to the [member Mordant3D.flipbook] of each of many objects. The first of each kind bakes it as it
## enters the tree, and from then on [member Mordant3D.progress] only chooses among meshes. The bake lasts as long as
## this resource does, and is not saved with it.

const _Model := preload("internal/model.gd")

## The number of steps from whole to gone. The bake's time and memory follow it.
@export_range(2, 256) var steps: int = 48:
	set(value):
		steps = clampi(value, 2, 256)
		_bakes.clear()
		emit_changed()

var _bakes: Dictionary[Array, Array] = {}


# For each step, an Array of each object's ArrayMesh, or null where that is whole. Or else a String that says why not.
func _bake(model: _Model, pattern: PackedFloat64Array) -> Variant:
	var key: Array = [model.key, pattern]
	if _bakes.has(key):
		return _bakes[key]
	var problem := model.build()
	if problem != "":
		return problem
	var carving := MordantCarving.new()
	for result: Variant in [carving.create(model.solid, false), carving.set_pattern(model.to_pattern(pattern))]:
		if result is String:
			return result
	var meshes: Array[ArrayMesh] = []
	meshes.resize(model.meshes.size())
	var pages: Array[Array] = [meshes]
	for step: int in range(1, steps + 1):
		var results: Array = [carving.set_progress(float(step) / steps), carving.update(INF, 0, []), carving.take_meshes(true)]
		for result: Variant in results:
			if result is String:
				return result
		var changes: Dictionary = results[2]
		meshes = meshes.duplicate()
		for object: int in changes:
			var change: Dictionary = changes[object]
			meshes[object] = model.make_mesh(object, change)
		pages.append(meshes)
	_bakes[key] = pages
	return pages
