extends Node3D
# Characters that burn away in three seconds: one as a carving, and two hundred from a flipbook.

const Clock := preload("clock.gd")

const _FRAMES := 180


func run(scene: PackedScene) -> void:
	print("\n| burning | the first enters | each other enters | our frames: median | 99th | worst |")
	print("| --- | --- | --- | --- | --- | --- |")
	await _burn(scene, 2, null)
	await _burn(scene, 200, MordantFlipbook.new())
	await _slice(scene)


func _slice(scene: PackedScene) -> void:
	var delays: PackedFloat64Array = []
	for i: int in 9:
		var enemy := Mordant3D.new()
		enemy.add_child(scene.instantiate())
		enemy.position.x = 5 * i
		add_child(enemy)
		await get_tree().process_frame
		var start := Time.get_ticks_usec()
		enemy.slice(Vector3(0, 0.6 + 0.15 * i, 0), Vector3.UP)
		await enemy.settled
		delays.append(Clock.since(start))
	print("\nA slice through one settles in %d ms for the first of its kind, and then in a median of %d ms." % [delays[0], Clock.rank(delays.slice(1), 0.5)])


func _burn(scene: PackedScene, count: int, flipbook: MordantFlipbook) -> void:
	var crowd: Array[Mordant3D] = []
	var entries: PackedFloat64Array = []
	for i: int in count:
		var enemy := Mordant3D.new()
		enemy.flipbook = flipbook
		enemy.position.x = 3 * i
		enemy.add_child(scene.instantiate())
		var start := Time.get_ticks_usec()
		add_child(enemy)
		enemy.flush()
		entries.append(Clock.since(start))
		crowd.append(enemy)
	await get_tree().process_frame
	await get_tree().process_frame
	var clock := Clock.new()
	add_child(clock)
	for frame: int in _FRAMES:
		await get_tree().process_frame
		for i: int in count:
			crowd[i].progress = fmod(float(frame) / _FRAMES + (float(i) / count if flipbook != null else 0.0), 1.0)
	print("| %d, %s | %.1f ms | %.1f ms | %s |" % [
		count, "as carvings" if flipbook == null else "from a flipbook", entries[0], Clock.rank(entries.slice(1), 0.5), Clock.summary(clock.ours),
	])
	clock.queue_free()
	for enemy: Mordant3D in crowd:
		enemy.queue_free()
	await get_tree().process_frame
