@tool
extends "case.gd"
# Runs the scripts of docs/godot.md.


func snippet(base):
	var found := RegEx.create_from_string("(?s)```gdscript\n(extends %s\n.*?)```" % base).search(FileAccess.get_file_as_string("res://godot.md"))
	var script := GDScript.new()
	script.source_code = found.get_string(1)
	script.reload()
	return script.new()


func test_no_script_is_left_out():
	expect_equal(FileAccess.get_file_as_string("res://godot.md").count("```gdscript"), 4)


func test_the_camera_shoots_a_hole():
	var camera = snippet("Camera3D")
	camera.position = Vector3(0, 2, 5)
	add_child(camera)
	camera.shoot()
	var node = wall()
	camera.shoot()
	await settle(node)
	expect(not is_blocked(Vector3(0, 2, 0)))


func test_navigation_leads_through_a_doorway():
	var region = snippet("NavigationRegion3D")
	var level = over([block(Vector3(8, 3, 0.5), Vector3(0, 1.5, 0)), block(Vector3(8, 1, 8), Vector3(0, -0.5, 0))], {"name": "Level"}, region)
	add_child(region)
	var reaches = func(z):
		var map := get_world_3d().navigation_map
		if NavigationServer3D.map_get_iteration_id(map) == 0:
			return false
		var path := NavigationServer3D.map_get_path(map, Vector3(0, 0, 3), Vector3(0, 0, z), true)
		return not path.is_empty() and absf(path[-1].z - z) < 0.1
	await until(reaches.bind(2), "the first bake")
	expect(not reaches.call(-3))
	level.carve(MordantBrush.box(Vector3(0, 1.1, 0), Vector3(2, 2.2, 1)))
	await until(reaches.bind(-3), "the way through")


func test_the_enemy_burns_away():
	var enemy = snippet("CharacterBody3D")
	var flesh = over([arm()], {"name": "Flesh"}, enemy)
	var embers = record(flesh.embers_emitted)
	add_child(enemy)
	get_tree().process_frame.connect(flesh.flush)  # A test's frames are too short for a thread to keep up.
	enemy.burn(Vector3(0, 4, 1))
	await enemy.tree_exited
	expect(embers.size() > 1 and embers[0][0].y > 3 and embers[-1][0].y < 3)


func test_the_level_saves_and_loads():
	var game = snippet("Node")
	var level = wall({"name": "Level"}, game)
	add_child(game)
	level.carve(MordantBrush.ball(Vector3(0, 2, 0), 1))
	game.save_game()
	level.heal(MordantBrush.ball(Vector3(), 9))
	await settle(level)
	expect(game.load_game() == OK and not is_blocked(Vector3(0, 2, 0)))
