extends Node3D
# A hundred grenades in a level, four a second at 60 frames a second, with the node's defaults.

const Clock := preload("clock.gd")

const _COUNT := 100
const _FRAMES_APART := 15

var _random := RandomNumberGenerator.new()


func run(scene: PackedScene) -> void:
	print("\n| a grenade | its build | our frames: median | 99th | worst | over 4 ms | physics: median | 99th | worst | until it collides: median | 99th | worst | pieces |")
	print("| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |")
	await _throw(scene, false)
	await _throw(scene, true)


func _throw(scene: PackedScene, shatters: bool) -> void:
	var level := Mordant3D.new()
	level.add_child(scene.instantiate())
	var start := Time.get_ticks_usec()
	add_child(level)
	var build := Clock.since(start)
	await get_tree().physics_frame
	var places := _aim(level, shatters)
	var pieces: Array[int] = []
	level.piece_created.connect(func(piece: MordantPiece3D) -> void: pieces.append(piece.id))
	await get_tree().process_frame

	var clock := Clock.new()
	add_child(clock)
	var delays: PackedFloat64Array = []
	for at: Vector3 in places:
		await get_tree().process_frame
		start = Time.get_ticks_usec()
		var blast := MordantBrush.ball(at, 0.8 if shatters else 0.5)
		blast.roughness = 0.3
		blast.push = 4.0
		if shatters:
			level.shatter(blast)
		else:
			level.carve(blast)
		var first_frame := Engine.get_process_frames()
		await level.settled
		delays.append(Clock.since(start))
		while Engine.get_process_frames() < first_frame + _FRAMES_APART - 1:
			await get_tree().process_frame
	var over := Array(clock.ours).filter(func(time: float) -> bool: return time > 4.0).size()
	print("| %s | %d ms | %s | %d of %d | %s | %s | %d |" % [
		"shatters a wall" if shatters else "carves the floor", build, Clock.summary(clock.ours), over, clock.ours.size(),
		Clock.summary(clock.physics), Clock.summary(delays), pieces.size(),
	])
	clock.queue_free()
	level.queue_free()
	await get_tree().process_frame


func _aim(level: Mordant3D, at_walls: bool) -> PackedVector3Array:
	var bounds := AABB()
	for mesh: MeshInstance3D in level.find_children("*", "MeshInstance3D", true, false):
		bounds = bounds.merge(mesh.global_transform * mesh.get_aabb())
	_random.seed = 1
	var places: PackedVector3Array = []
	while places.size() < _COUNT:
		var from := bounds.position + bounds.size * Vector3(_random.randf(), 1.1, _random.randf())
		var hit := _cast(from, Vector3.DOWN * 2.0 * bounds.size.y)
		if at_walls and not hit.is_empty():
			from = hit["position"]
			hit = _cast(from + 1.5 * Vector3.UP, Vector3.RIGHT.rotated(Vector3.UP, TAU * _random.randf()) * 20.0)
		if not hit.is_empty():
			var at: Vector3 = hit["position"]
			places.append(at)
	return places


func _cast(from: Vector3, way: Vector3) -> Dictionary:
	return get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, from + way))
