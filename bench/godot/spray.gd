extends Node3D
# The wall and the spray of bench/wall.hpp, beside CSGShape3D. Each splash is timed until it is uploaded and collides.

const Clock := preload("clock.gd")

signal _updated

const _SIZE := Vector3(12, 8, 1.2)
const _RADIUS := 0.45
const _SPLASHES := 100
const _RUNS := 5


func run() -> void:
	var cells: Array[float] = [0.0, _SIZE.length() / 64.0]
	var times: Array[Array] = [[], [], []]
	for i: int in _RUNS:
		times[0].append(await _spray_csg())
		for k: int in cells.size():
			times[k + 1].append(await _spray_ours(cells[k]))
	print("| splash | CSGShape3D | ours, by default | its time ÷ ours | ours, at a cell of %.3f | its time ÷ ours |" % cells[1])
	print("| --- | --- | --- | --- | --- | --- |")
	for number: int in [1, 10, 100]:
		var medians: PackedFloat64Array = []
		for runs: Array in times:
			medians.append(Clock.rank(PackedFloat64Array(runs.map(func(one: PackedFloat64Array) -> float: return one[number - 1])), 0.5))
		print("| %d | %.1f ms | %.2f ms | %.1f× | %.2f ms | %.1f× |" % [number, medians[0], medians[1], medians[0] / medians[1], medians[2], medians[0] / medians[2]])


static func _splash(t: int) -> Vector3:
	return Vector3(5.0 * sin(0.031 * t), 3.2 * sin(0.047 * t), 0.6 - 0.002 * t)


func _spray_ours(cell: float) -> PackedFloat64Array:
	var box := BoxMesh.new()
	box.size = _SIZE
	var mesh := MeshInstance3D.new()
	mesh.mesh = box
	var wall := Mordant3D.new()
	wall.cell_size = cell
	wall.add_child(mesh)
	add_child(wall)
	var times: PackedFloat64Array = []
	for t: int in _SPLASHES:
		await get_tree().process_frame
		var start := Time.get_ticks_usec()
		wall.carve(MordantBrush.ball(_splash(t), _RADIUS))
		wall.flush()
		times.append(Clock.since(start))
	_finish(wall)
	return times


func _spray_csg() -> PackedFloat64Array:
	var wall := CSGBox3D.new()
	wall.size = _SIZE
	wall.use_collision = true
	add_child(wall)
	await get_tree().process_frame
	var times: PackedFloat64Array = []
	for t: int in _SPLASHES:
		await get_tree().process_frame
		var start := Time.get_ticks_usec()
		var ball := CSGSphere3D.new()  # With its default of 12 segments and 6 rings.
		ball.radius = _RADIUS
		ball.operation = CSGShape3D.OPERATION_SUBTRACTION
		ball.position = _splash(t)
		wall.add_child(ball)
		_updated.emit.call_deferred()  # After its own deferred update.
		await _updated
		times.append(Clock.since(start))
	_finish(wall)
	return times


# Either must really have made the last dent in its collider.
func _finish(wall: Node3D) -> void:
	var last := _splash(_SPLASHES - 1)
	var hit := get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(last + Vector3.BACK, last + Vector3.FORWARD))
	if hit.is_empty() or absf(hit["position"].z as float - (last.z - _RADIUS)) > 0.15:
		push_error("The collider of %s does not have the last splash." % wall.get_class())
	wall.queue_free()
