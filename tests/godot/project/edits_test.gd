@tool
extends "case.gd"


func test_a_ball_takes_its_volume_and_healing_gives_it_back():
	var node = over([block(Vector3(4, 4, 4))])
	var settled = record(node.settled)
	expect_equal(node.carve(MordantBrush.ball(Vector3(0, 0, 2), 1)), OK)
	expect(not node.is_settled())
	await settle(node)
	expect_near(node.get_volume(), 64 - TAU / 3, 0.05)
	expect_equal(settled.size(), 1)
	node.heal(MordantBrush.ball(Vector3(), 10))
	await settle(node)
	expect_near(node.get_volume(), 64, 1e-4)
	expect(is_drawn_by_itself(node.get_child(0)))


func test_each_shape_of_brush_is_where_the_world_has_it():
	var turn := Quaternion(Vector3.BACK, PI / 2)
	for pair in [
		[MordantBrush.box(Vector3(10, 2, 0), Vector3(2, 1, 1), turn), 1.0],
		[MordantBrush.cylinder(Vector3(10, 2, -1), Vector3(10, 2, 1), 1), PI / 2],
		[MordantBrush.capsule(Vector3(10, 2, -1), Vector3(10, 2, 1), 1), PI / 2],
	]:
		var node = wall({"position": Vector3(10, 0, 0), "rotation": Vector3(0, PI, 0)})
		node.carve(pair[0])
		await settle(node)
		expect_near(node.get_volume(), 12 - pair[1], 0.04)
		expect(not is_blocked(Vector3(10, 2.8, 0)) and is_blocked(Vector3(11.2, 2, 0)))
		node.free()


func test_a_ball_is_round_under_any_parent():
	var sheared := Basis(Vector3(2, 0, 0), Vector3(0.7, 1.5, 0), Vector3(0, 0, 1))
	for basis_of_parent in [Basis.from_scale(Vector3(3, 1, 2)), sheared, Basis.from_scale(Vector3(-2, 1, 1)), Basis(Vector3.BACK, 0.4) * sheared]:
		for is_late in [false, true]:
			var parent := Node3D.new()
			parent.basis = Basis() if is_late else basis_of_parent
			add_child(parent)
			var node = over([block(Vector3(6, 6, 0.5))], {}, parent)
			node.carve(MordantBrush.ball(Vector3(2.9, 2.9, 0), 0.3))  # So that it keeps its solid.
			await settle(node)
			parent.basis = basis_of_parent
			node.carve(MordantBrush.capsule(Vector3(0, 0, -2), Vector3(0, 0, 2), 1))
			await settle(node)
			for step in 12:
				var way := Vector3.RIGHT.rotated(Vector3.BACK, step * TAU / 12)
				expect(not is_blocked(0.8 * way) and is_blocked(1.2 * way), [basis_of_parent, is_late, way])
			expect_near(ray(Vector3(1.5, 0, 3), Vector3(1.5, 0, -3)).position.z, 0.25 * basis_of_parent.z.z, 0.01)
			parent.free()


func test_a_node_that_is_scaled_or_filled_after_it_enters_has_its_true_size():
	var node = over([])
	node.add_child(block(Vector3.ONE))
	node.scale = Vector3(2, 3, 4)
	await frames(2)
	expect_near(node.get_volume(), 24, 0.01)


func test_only_damaged_meshes_are_drawn_otherwise_and_no_mesh_resource_changes():
	var near = block(Vector3(2, 2, 2))
	var far = block(Vector3(2, 2, 2), Vector3(5, 0, 0))
	far.mesh = near.mesh
	var before = near.mesh.surface_get_arrays(0)
	var node = over([near, far])
	node.carve(MordantBrush.ball(Vector3(0, 1, 1), 0.5))
	await settle(node)
	expect(not is_drawn_by_itself(near) and is_drawn_by_itself(far))
	expect(near.mesh == far.mesh and near.mesh.surface_get_arrays(0) == before)
	expect_equal(node.get_child_count(), 2)
	node.remove_child(near)
	node.free()
	expect(is_drawn_by_itself(near))
	near.free()


func test_progress_takes_its_share_and_comes_all_the_way_back():
	var node = wall({"noise_seed": 3})
	var tween := create_tween()
	tween.tween_property(node, "progress", 0.7, 0.3)
	await tween.finished
	await settle(node)
	expect_near(node.get_volume(), 0.3 * 12, 1.0)
	node.progress = 1
	await settle(node)
	expect_near(node.get_volume(), 0, 1e-6)
	node.progress = 0
	await settle(node)
	expect_near(node.get_volume(), 12, 1e-4)
	expect(is_drawn_by_itself(node.get_child(0)))


func test_progress_spreads_from_a_place_and_keeps_the_damage():
	var node = wall({"spread": 5.0, "position": Vector3(20, 0, 0), "progress": 0.1, "support": Mordant3D.Support.FLOATING})
	node.carve(MordantBrush.ball(Vector3(18, 2, 0), 0.6))
	await settle(node)
	node.spread_from(Vector3(22.5, 3, 4))
	node.progress = 0.25
	await settle(node)
	expect_near(node.sources[0], Vector3(2.5, 3, 0.25), 0.3)
	expect(not is_blocked(Vector3(22.5, 3, 0)) and not is_blocked(Vector3(18, 2, 0)))
	for y in range(1, 4):
		expect(is_blocked(Vector3(19.2, y, 0)))


func test_a_node_that_enters_with_progress_is_never_seen_whole():
	var node = wall({"progress": 1.0})
	expect(not is_drawn_by_itself(node.get_child(0)) and not is_blocked(Vector3(0, 2, 0)))


func test_a_sweep_gives_progress_a_direction():
	var node = wall({"sweep": Vector3(0, -30, 0), "progress": 0.5})
	await settle(node)
	expect(is_blocked(Vector3(0, 1.4, 0)) and not is_blocked(Vector3(0, 2.6, 0)))


func test_the_box_that_changed_holds_the_damage_and_little_else():
	var node = over([block(Vector3(40, 1, 40))], {"position": Vector3(0, 7, 0)})
	var boxes = record(node.changed)
	node.carve(MordantBrush.ball(Vector3(100, 0, 0), 1))
	await settle(node)
	expect_equal(boxes.size(), 0)
	node.carve(MordantBrush.ball(Vector3(3, 7.5, 3), 0.5))
	await settle(node)
	expect(boxes.size() == 1 and boxes[0].encloses(AABB(Vector3(2.5, 7.01, 2.5), Vector3(1, 0.48, 1))) and boxes[0].size.length() < 3, boxes)


func test_embers_are_where_the_surface_went():
	var node = wall({"position": Vector3(5, 0, 0), "max_embers": 10})
	var embers = record(node.embers_emitted)
	node.carve(MordantBrush.ball(Vector3(5, 2, 0.25), 0.4))
	await settle(node)
	expect_equal(embers[0].size(), 10)
	for place in embers[0]:
		expect_near(place, Vector3(5, 2, 0.25), 0.45)


func test_matter_goes_by_material_or_by_name():
	var steel = paint(Color.GRAY)
	var blocks = [block(Vector3.ONE, Vector3(-2, 0, 0), steel), block(Vector3.ONE, Vector3(), paint(Color.RED, "frame_oak")), block(Vector3.ONE, Vector3(2, 0, 0))]
	var hard = matter({"material": steel, "hardness": 10.0})
	var node = over(blocks, {"matter": [hard, matter({"material_name": "frame_*", "indestructible": true})]})
	var brush := MordantBrush.box(Vector3(), Vector3(9, 2, 2))
	node.carve(brush)
	await settle(node)
	expect_near(node.get_volume(), 2, 0.01)
	hard.hardness = 1
	node.carve(brush)
	await settle(node)
	expect_near(node.get_volume(), 1, 0.01)
	expect(is_blocked(Vector3()))


func test_matter_may_be_given_as_a_script_would():
	var node = over([block(Vector3(8, 1, 8), Vector3(0, -0.5, 0), paint(Color.GRAY, "floor")), block(Vector3(6, 4, 0.5), Vector3(0, 2, 0))])
	node.matter = [matter({"material_name": "oak"})]
	await frames(2)
	node.matter.append(matter({"material_name": "floor", "indestructible": true}))
	node.carve(MordantBrush.ball(Vector3(), 1.5))
	await settle(node)
	expect_near(ray(Vector3(0, 1, 0.5), Vector3(0, -2, 0.5)).position.y, 0, 0.01)
	node.matter = []
	await settle(node)
	expect_near(ray(Vector3(0, 1, 0.5), Vector3(0, -2, 0.5)).get("position", Vector3.DOWN).y, 0, 0.01)
	expect(not is_blocked(Vector3(0, 0.7, 0)))
	node.matter = [5]
	await settle(node)
	expect_error("not a MordantMatter")


func test_a_mesh_that_a_script_hides_is_not_on_the_pieces():
	for is_at_once in [true, false]:
		var skeleton = arm()
		var node = over([skeleton])
		if not is_at_once:
			await frames(2)
		skeleton.get_child(1).get_child(0).visible = false
		node.slice(Vector3(0, 3.5, 0), Vector3.UP)
		await settle(node)
		var shown = node.get_pieces()[0].find_children("*", "MeshInstance3D", true, false).filter(func(mesh): return mesh.visible)
		expect_equal(shown.size(), 1)
		expect_equal(node._model.meshes.size(), 1 if is_at_once else 2)
		node.free()


func test_whoever_awaits_a_refused_edit_or_a_load_goes_on():
	var node = wall()
	await frames(2)
	var settled = record(node.settled)
	node.carve(null)
	expect_error("no brush")
	await frames(2)
	node.load_state(node.save_state())
	await frames(2)
	expect_equal(settled.size(), 2)


func test_what_is_hidden_ignored_or_moving_is_left_alone():
	var hidden = block(Vector3.ONE, Vector3(2, 0, 0))
	hidden.visible = false
	var ignored = block(Vector3.ONE, Vector3(4, 0, 0))
	ignored.add_to_group("mordant_ignore")
	var player := CharacterBody3D.new()
	player.add_child(block(Vector3.ONE))
	var inner = over([block(Vector3.ONE, Vector3(6, 0, 0))], {}, null)
	var node = over([block(Vector3.ONE), hidden, ignored, player, inner])
	expect_near(node.get_volume(), 1, 1e-4)
	expect(Mordant3D.find(inner.get_child(0)) == inner and Mordant3D.find(player) == null and Mordant3D.find(ignored) == null)


func test_it_keeps_its_damage_as_meshes_come_and_go():
	var node = wall()
	node.carve(MordantBrush.ball(Vector3(0, 2, 0), 1))
	await settle(node)
	var left = node.get_volume()
	var crate = block(Vector3.ONE, Vector3(5, 0.5, 0))
	node.add_child(crate)
	await frames(2)
	await settle(node)
	expect_near(node.get_volume(), left + 1, 0.1)
	expect(is_blocked(Vector3(5, 0.5, 0)) and not is_blocked(Vector3(0, 2, 0)))
	crate.free()
	await frames(2)
	await settle(node)
	expect(not is_blocked(Vector3(5, 0.5, 0)) and not is_blocked(Vector3(0, 2, 0)))


func test_a_mesh_that_is_changed_is_read_again():
	var first = over([block(Vector3.ONE)])
	first.get_child(0).mesh.size = Vector3(2, 1, 1)
	expect_near(first.get_volume(), 2, 1e-4)


func test_a_mesh_that_has_moved_is_carved_where_it_is():
	var lid = block(Vector3(2, 2, 0.5))
	var node = over([lid, block(Vector3.ONE, Vector3(5, 0, 0))], {"support": Mordant3D.Support.FLOATING})
	await frames(1)
	lid.position.y = 10
	node.carve(MordantBrush.ball(Vector3(), 0.5))
	await settle(node)
	expect_near(node.get_volume(), 3, 1e-4)
	node.carve(MordantBrush.ball(Vector3(0, 10, 0), 0.5))
	await settle(node)
	expect(node.get_volume() < 2.7)


func test_a_character_is_hit_and_cut_as_it_stands():
	var skeleton = arm()
	var node = over([skeleton], {"position": Vector3(0, 0, 5)})
	await bend(skeleton)
	var whole = node.get_volume()
	expect(node.raycast(Vector3(0, 3.5, 9), Vector3(0, 3.5, 0)).is_empty())
	expect(node.raycast(Vector3(1.5, 2, 9), Vector3(1.5, 2, 6)).is_empty())
	var hit = node.raycast(Vector3(1.5, 2, 9), Vector3(1.5, 2, 0))
	expect_near(hit.position, Vector3(1.5, 2, 5.3), 0.01)
	expect_near(hit.normal, Vector3.BACK, 0.01)
	node.carve(MordantBrush.ball(Vector3(0, 3.5, 5), 0.5))
	await settle(node)
	expect_equal(node.get_volume(), whole)
	var pieces = record(node.piece_created)
	var places := []
	node.piece_created.connect(func(piece): places.append(piece.global_position))
	node.slice(Vector3(1.2, 2, 5), Vector3.RIGHT, 1)
	await settle(node)
	expect_equal(pieces.size(), 1)
	expect_near(places[0], Vector3(2, 2, 5), 0.2)


func test_characters_that_are_alike_share_a_solid():
	var mesh = arm_mesh()
	var hand = BoxMesh.new()
	var nodes := []
	for turn in [0.0, 1.0, 2.5]:
		var skeleton = arm(mesh)
		skeleton.get_child(1).get_child(0).mesh = hand
		nodes.append(over([skeleton], {"rotation": Vector3(0, turn, 0), "position": Vector3(turn, 0, 9)}))
	await frames(1)
	expect(nodes[0]._model.solid == nodes[1]._model.solid and nodes[0]._model.solid == nodes[2]._model.solid)


func test_a_crowd_plays_one_bake():
	var book := MordantFlipbook.new()
	book.steps = 8
	var mesh := SphereMesh.new()
	var nodes := []
	for size in [1.0, 2.0, 3.0]:
		var ball := MeshInstance3D.new()
		ball.mesh = mesh
		nodes.append(over([ball], {"flipbook": book, "scale": Vector3.ONE * size}))
	await frames(1)
	expect_equal(nodes[0].spread_from(Vector3()), OK)
	nodes[0].progress = 0.5
	nodes[1].progress = 0.52
	expect(not is_drawn_by_itself(nodes[0].get_child(0)) and is_drawn_by_itself(nodes[2].get_child(0)))
	expect_equal(nodes[0].get_child(0).get_base(), nodes[1].get_child(0).get_base())
	expect_equal(nodes[0].carve(MordantBrush.ball(Vector3(), 1)), ERR_UNCONFIGURED)
	expect_error("flipbook")
	nodes[0].flipbook = null
	await settle(nodes[0])
	expect_near(nodes[0].get_volume(), PI / 12, 0.04)


func test_a_bad_edit_names_its_fault_and_changes_nothing():
	var node = wall()
	var reasons = record(node.failed)
	var before = node.get_state_hash()
	var strong := MordantBrush.ball(Vector3(), 1)
	strong.strength = 2
	for pair in [
		[node.carve.bind(null), "no brush"],
		[node.carve.bind(MordantBrush.ball(Vector3(NAN, 0, 0), 1)), "not finite"],
		[node.heal.bind(MordantBrush.ball(Vector3(), -1)), "negative"],
		[node.carve.bind(strong), "strength"],
		[node.shatter.bind(MordantBrush.ball(Vector3(), 1), 257), "shards"],
		[node.slice.bind(Vector3(), Vector3()), "normal"],
		[node.slice.bind(Vector3(), Vector3.UP, 0), "radius"],
	]:
		expect_equal(pair[0].call(), ERR_INVALID_PARAMETER)
		expect_error(pair[1])
	node.progress = NAN
	expect_error("not a number")
	node.noise_octaves = 9
	await settle(node)
	expect_error("noise_octaves")
	expect_equal(node.get_state_hash(), before)
	expect_equal(reasons.size(), 9)
	expect_equal(over([]).carve(MordantBrush.ball(Vector3(), 1)), ERR_UNCONFIGURED)
	expect_error("no visible MeshInstance3D")


func test_a_setting_that_cannot_be_built_leaves_what_there_was():
	var node = wall()
	node.carve(MordantBrush.ball(Vector3(0, 2, 0), 1))
	node.cell_size = 0.0001
	await settle(node)
	expect_error("cells")
	expect(is_blocked(Vector3(2, 2, 0)) and not is_blocked(Vector3(0, 2, 0)))


func test_the_extension_refuses_arguments_of_any_wrong_kind():
	var carving := MordantCarving.new()
	for junk in [null, 5, "text", [], [{}], self, MordantSolid.new(), PackedByteArray([1])]:
		for result in [MordantSolid.new().build(junk, junk, junk, junk), carving.create(junk, junk), carving.take_piece(junk, 0), carving.update(junk, junk, junk)]:
			expect(result is String, junk)
