@tool
extends "case.gd"


func busy_scene():
	var scene := Node3D.new()
	var level = over([block(Vector3(6, 4, 0.5), Vector3(0, 2, 0)), block(Vector3(8, 0.4, 8), Vector3(0, -0.2, 0))], {"frame_budget": 0.2}, scene)
	var enemy = over([arm()], {}, with_shape(CharacterBody3D.new(), CapsuleShape3D.new(), Vector3(9, 0, 0), scene))
	var crate = over([block(Vector3.ONE)], {}, with_shape(RigidBody3D.new(), BoxShape3D.new(), Vector3(0, 1, 2), scene))
	add_child(scene)
	level.shatter(MordantBrush.ball(Vector3(0, 3, 0), 1.2))
	enemy.slice(Vector3(9, 3, 0), Vector3.UP)
	enemy.progress = 0.1
	crate.slice(Vector3(0.2, 1, 2), Vector3.RIGHT)
	return [scene, level, enemy, crate]


func at_every_moment(act):
	for wait in [0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89]:
		var nodes = busy_scene()
		for i in wait:
			await frames(1)
			OS.delay_usec(500)
		await act.call(nodes)
		await frames(3)
		if is_instance_valid(nodes[0]):
			nodes[0].free()
		await frames(1)


func expect_no_leak(act):
	var counts := []
	for i in 3:
		await at_every_moment(act)
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	expect_equal(counts[2], counts[1])
	expect_equal(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), 0)


func test_a_scene_may_be_freed_at_any_moment():
	await expect_no_leak(func(nodes): nodes[0].free())


func test_a_node_may_be_freed_at_any_moment():
	await expect_no_leak(func(nodes):
		nodes[1].queue_free()
		nodes[2].free()
		nodes[3].free())


func test_its_meshes_and_pieces_may_be_freed_at_any_moment():
	await at_every_moment(func(nodes):
		for node in nodes.slice(1):
			node.get_child(0).free()
			for child in node.get_children(true):
				if child is MordantPiece3D:
					child.free()
		await settle(nodes[1]))


func test_it_may_leave_the_tree_and_come_back_at_any_moment():
	await at_every_moment(func(nodes):
		remove_child(nodes[0])
		await frames(2)
		add_child(nodes[0])
		await settle(nodes[1])
		expect(nodes[1].get_pieces().size() >= 4 and not nodes[1].get_pieces()[0].freeze))


func test_it_notices_a_lost_mesh_after_it_has_been_out_of_the_tree():
	var node = wall()
	remove_child(node)
	await frames(2)
	add_child(node)
	await frames(2)
	node.get_child(0).free()
	await ticks(3)
	expect(not is_blocked(Vector3(0, 2, 0)))


func test_a_handler_of_any_signal_may_free_the_scene():
	for signal_name in ["changed", "piece_created", "embers_emitted", "settled"]:
		var nodes = busy_scene()
		nodes[1].carve(MordantBrush.ball(Vector3(2, 1, 0), 0.5))
		nodes[1].connect(signal_name, func(_argument = null): nodes[0].queue_free())
		await until(func(): return not is_instance_valid(nodes[0]))


func test_a_handler_may_edit_save_and_load():
	var node = wall()
	var loads := []
	node.piece_created.connect(func(piece):
		piece.carve(MordantBrush.ball(piece.global_position, 0.2))
		loads.append(node.load_state(node.save_state())), CONNECT_ONE_SHOT)
	node.shatter(MordantBrush.ball(Vector3(0, 3, 0), 1.2))
	await settle(node)
	await settle(node)
	expect(loads == [OK] and node.get_pieces().size() >= 4)


func test_a_copy_of_a_damaged_node_is_whole_and_packs_without_its_internals():
	var node = wall()
	node.get_child(0).owner = node
	node.shatter(MordantBrush.ball(Vector3(0, 3, 0), 1.2))
	await settle(node)
	var scene := PackedScene.new()
	scene.pack(node)
	expect_equal(scene.get_state().get_node_count(), 2)
	for copy in [node.duplicate(), scene.instantiate()]:
		add_child(copy)
		expect_near(copy.get_volume(), 12, 1e-4)
		expect(is_drawn_by_itself(copy.get_child(0)))


func test_a_script_that_extends_it_keeps_its_own_callbacks():
	var script := GDScript.new()
	script.source_code = "extends Mordant3D\nfunc _init(): pass\nfunc _ready(): set_process(false)\nfunc _process(_delta): pass"
	script.reload()
	var node = script.new()
	node.add_child(block(Vector3(6, 4, 0.5)))
	add_child(node)
	expect(is_blocked(Vector3()))
	node.carve(MordantBrush.ball(Vector3(), 1))
	await settle(node)
	expect(not is_blocked(Vector3()))


func test_many_nodes_work_at_once_and_come_to_the_same():
	var mesh := BoxMesh.new()
	var nodes := []
	for i in 24:
		nodes.append(over([block(Vector3.ONE)], {"position": Vector3(3 * i, 0, 0), "cell_size": 0.05}, null))
		nodes[i].get_child(0).mesh = mesh
		add_child(nodes[i])
		nodes[i].progress = 0.3
	for node in nodes:
		await settle(node)
		expect_equal(node.get_state_hash(), nodes[0].get_state_hash())


# The process then ends with work under way. What it leaks, Godot reports.
func test_the_game_may_quit_at_any_moment():
	var scene = busy_scene()[0]
	await frames(1)
	scene.reparent(get_tree().root)
	scene.get_child(0).progress = 0.5
	expect(not scene.get_child(0).is_settled())
