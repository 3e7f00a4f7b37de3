@tool
extends "case.gd"


func walker(at):
	return with_shape(CharacterBody3D.new(), CapsuleShape3D.new(), at)


func walk(body, count):
	for i in count:
		await get_tree().physics_frame
		body.velocity = Vector3(0, -2, -4)
		body.move_and_slide()


func test_a_character_walks_through_a_fresh_doorway():
	ground()
	var node = wall()
	var body = walker(Vector3(0, 1.01, 2))
	await walk(body, 60)
	expect_near(body.position.z, 0.75, 0.05)
	node.carve(MordantBrush.box(Vector3(0, 1, 0), Vector3(1.4, 2.6, 1)))
	await settle(node)
	await walk(body, 60)
	expect(body.position.z < -2, body.position)


func test_it_can_be_collided_with_as_soon_as_it_is_ready():
	var node = wall({"collision_layer": 4})
	var collider = ray(Vector3(0, 2, 3), Vector3(0, 2, -3)).collider
	expect(Mordant3D.find(collider) == node and collider.collision_layer == 4)


func test_a_floor_has_no_gap_while_its_colliders_catch_up():
	var node = over([block(Vector3(12, 1, 12), Vector3(0, -0.5, 0))], {"frame_budget": 0.0})
	var ball = with_shape(RigidBody3D.new(), SphereShape3D.new(), Vector3(0, 0.5, 0))
	var gaps := 0
	var waits := 0
	for step in 8:
		node.carve(MordantBrush.ball(Vector3(1.5, 0, 0).rotated(Vector3.UP, step), 0.5))
		while not node.is_settled():
			await get_tree().process_frame
			waits += int(not node._site.colliders.is_idle())
			for i in 40:
				var at := Vector3(0.06 * i, 0, 0).rotated(Vector3.UP, step + 0.3 * sin(i))
				gaps += int(ray(at + Vector3.UP, at + 0.7 * Vector3.DOWN).is_empty())
	expect_equal(gaps, 0)
	expect(waits > 40, "they took many frames")
	expect_near(ball.position.y, 0.5, 0.05)


func test_a_level_with_a_skinned_flag_is_still_a_level():
	var flag = arm()
	flag.position.x = 30
	var node = over([flag] + range(3).map(func(i): return block(Vector3(4, 4, 0.5), Vector3(-4 * i, 2, 0))))
	await bend(flag)
	node.slice(Vector3(0, 1, 0), Vector3.UP, 12)
	node.carve(MordantBrush.ball(Vector3(31.2, 2, 0.3), 0.25))
	await settle(node)
	expect(is_blocked(Vector3(0, 0.5, 0)) and not is_drawn_by_itself(flag.get_child(0)))
	expect_near(node.get_pieces()[-1].mass, 18000, 300)


func test_a_level_is_spread_over_bodies():
	var modules := []
	for i in 10:
		modules.append(block(Vector3(4, 3, 0.5), Vector3(4 * i, 1.5, 0)))
	over(modules)
	expect(ray(Vector3(0, 1, 3), Vector3(0, 1, -3)).collider != ray(Vector3(36, 1, 3), Vector3(36, 1, -3)).collider)


func test_a_sleeping_body_falls_when_its_floor_goes():
	var node = over([block(Vector3(8, 0.5, 8), Vector3(0, -0.25, 0))])
	var crate = with_shape(RigidBody3D.new(), box_shape(Vector3.ONE * 0.5), Vector3(0, 0.25, 0))
	await until(func(): return crate.sleeping)
	node.carve(MordantBrush.ball(Vector3(), 1.2))
	await settle(node)
	await ticks(60)
	expect(crate.position.y < -1, crate.position)


func test_the_shapes_that_came_with_a_level_give_way_and_come_back():
	var mesh = block(Vector3(6, 4, 0.5), Vector3(0, 2, 0))
	mesh.create_trimesh_collision()
	var parent = with_shape(StaticBody3D.new(), box_shape(Vector3(6, 8, 0.5)))
	var fence = with_shape(StaticBody3D.new(), box_shape(Vector3.ONE), Vector3(9, 0, 0), null)
	fence.add_to_group("mordant_ignore")
	var node = over([mesh, fence], {}, parent)
	node.carve(MordantBrush.ball(Vector3(0, 2, 0), 1))
	await settle(node)
	expect(not is_blocked(Vector3(0, 2, 0)) and is_blocked(Vector3(9, 0, 0)))
	node.collision_enabled = false
	await settle(node)
	expect(is_blocked(Vector3(0, 2, 0)))


func test_colliders_go_where_the_node_goes():
	var door = with_shape(AnimatableBody3D.new(), box_shape(Vector3(6, 8, 0.5)))
	door.sync_to_physics = false
	var node = wall({}, door)
	node.carve(MordantBrush.ball(Vector3(0, 2, 0), 1))
	await settle(node)
	door.position.x = 20
	await ticks(3)
	expect(not is_blocked(Vector3(2, 2, 0)) and is_blocked(Vector3(22, 2, 0)) and not is_blocked(Vector3(20, 2, 0)))
	expect(Mordant3D.find(ray(Vector3(22, 2, 3), Vector3(22, 2, -3)).collider) == node)


func test_what_is_cut_off_falls_and_can_be_cut_again():
	ground()
	var node = over([block(Vector3(1, 4, 1), Vector3(0, 2, 0))], {"matter": [matter({"density": 500.0})]})
	var pieces = record(node.piece_created)
	node.carve(MordantBrush.box(Vector3(0, 1.5, 0), Vector3(2, 1, 2)))
	await settle(node)
	expect(pieces.size() == 1 and pieces == node.get_pieces())
	var top: MordantPiece3D = pieces[0]
	expect(top.source == node and Mordant3D.find(top) == node)
	expect_near(top.mass, 1000, 20)
	await ticks(120)
	expect_near(top.global_position.y, 2, 0.1)

	top.global_transform = Transform3D(Basis(Vector3.BACK, PI / 2), Vector3(10, 0.5, 0))
	await ticks(5)
	top.slice(Vector3(10.5, 0.5, 0), Vector3.RIGHT)
	await settle(node)
	expect_equal(pieces.size(), 2)
	expect_near(top.mass, 750, 30)
	expect_near(pieces[1].global_position, Vector3(10.75, 0.5, 0), 0.15)
	node.carve(MordantBrush.box(Vector3(9, 0.5, 0), Vector3(1, 2, 2)))
	await settle(node)
	expect_near(top.mass, 500, 40)
	expect(not is_blocked(Vector3(9.2, 0.5, 0)) and is_blocked(Vector3(10, 0.5, 0)))


func test_an_edit_reaches_a_piece_that_was_still_on_its_way():
	var node = over([block(Vector3(1, 6, 1), Vector3(0, 3, 0))])
	await frames(1)
	node.slice(Vector3(0, 2, 0), Vector3.UP)
	await until(func(): return node._site.inbox.edits.is_empty())
	node.slice(Vector3(0, 4, 0), Vector3.UP)
	await settle(node)
	expect_equal(node.get_pieces().size(), 2)


func test_more_slices_than_one_update_takes_and_a_heal_act_in_their_order():
	var node = over([block(Vector3(1, 6, 1), Vector3(0, 3, 0))])
	for i in 70:
		node.slice(Vector3(0, 5, 0), Vector3.UP)
	node.heal(MordantBrush.ball(Vector3(), 20))
	await settle(node)
	expect_near(node.get_volume(), 6, 1e-4)
	expect(not node.get_pieces().is_empty())


func test_shards_fly_from_a_push():
	var node = wall()
	var outward := []
	node.piece_created.connect(func(piece): outward.append(piece.linear_velocity.z))
	var blast := MordantBrush.ball(Vector3(0, 2, 0.6), 1.3)
	blast.push = 6
	node.shatter(blast, 8)
	await settle(node)
	expect(outward.size() >= 4 and outward.min() > 1, outward)


func test_the_oldest_pieces_are_retired():
	ground()
	var node = wall({"max_pieces": 5})
	var crumbs = record(node.crumbled)
	node.shatter(MordantBrush.ball(Vector3(-1.5, 3, 0), 1), 12)
	await settle(node)
	var first = node.get_pieces()
	expect_equal(first.size(), 5)
	expect(not crumbs.is_empty())
	var ids = first.map(func(piece): return piece.id)
	node.slice(Vector3(2.5, 3.5, 0), Vector3(1, 1, 0), 1.5)
	await settle(node)
	expect_equal(node.get_pieces().map(func(piece): return piece.id), ids.slice(1) + [ids[-1] + 1])
	expect(not is_instance_valid(first[0]))


func test_a_piece_that_is_freed_carved_away_or_lost_is_forgotten():
	var node = wall()
	node.shatter(MordantBrush.ball(Vector3(0, 3.5, 0), 1.2), 5)
	await settle(node)
	var pieces = node.get_pieces()
	pieces[0].free()
	pieces[1].carve(MordantBrush.ball(pieces[1].global_position, 20))
	pieces[2].global_position.y = -2000
	await settle(node)
	expect_equal(node.get_pieces().size(), pieces.size() - 3)
	expect_equal(node._site.state.carvings.size(), pieces.size() - 2)


func test_a_bridge_gives_way_under_its_weight():
	var parts = [block(Vector3(1, 3, 2), Vector3(-4, 1.5, 0)), block(Vector3(1, 3, 2), Vector3(4, 1.5, 0)), block(Vector3(9, 0.6, 2), Vector3(0, 3.3, 0))]
	var node = over(parts, {"matter": [matter({"strength": 80.0})]})
	await settle(node)
	expect(node.get_pieces().is_empty())
	node.carve(MordantBrush.box(Vector3(4, 2, 0), Vector3(2, 1, 3)))
	await settle(node)
	expect(not is_blocked(Vector3(2, 3.3, 0)) or ray(Vector3(2, 3.3, 3), Vector3(2, 3.3, -3)).collider is MordantPiece3D)
	expect(node.get_volume() < 14, node.get_volume())


func test_a_box_holds_what_hangs():
	var node = over([block(Vector3(1, 4, 1))], {"support": Mordant3D.Support.BOX, "support_box": AABB(Vector3(-1, 1.8, -1), Vector3(2, 1, 2))})
	node.slice(Vector3(0, 1, 0), Vector3.UP)
	await settle(node)
	expect_near(node.get_volume(), 1, 0.02)


func test_the_floor_is_the_worlds_for_a_node_that_is_tilted():
	var node = over([block(Vector3(4, 1, 1))], {"rotation": Vector3(0, 0.5, -PI / 2)})
	node.slice(Vector3(0, -1, 0), Vector3.UP)
	await settle(node)
	expect_near(node.get_volume(), 1, 0.02)


func test_a_props_body_follows_its_damage():
	ground()
	var crate = with_shape(RigidBody3D.new(), box_shape(Vector3(2, 1, 1)), Vector3(0, 0.5, 0))
	crate.mass = 20
	var node = over([block(Vector3(2, 1, 1))], {}, crate)
	expect(Mordant3D.find(crate) == node)
	await ticks(10)
	node.carve(MordantBrush.box(Vector3(1, 0.5, 0), Vector3(1, 2, 2)))
	await settle(node)
	expect_near(crate.mass, 15, 0.5)
	await ticks(30)
	expect(not is_blocked(Vector3(0.8, 0.5, 0)) and is_blocked(Vector3(0, 0.5, 0)))
	expect_near(crate.position.y, 0.5, 0.05)
	node.slice(Vector3(0, 0.5, 0), Vector3.RIGHT)
	await settle(node)
	expect_near(node.get_pieces()[0].mass, 5, 0.5)
	node.progress = 1
	await settle(node)
	await ticks(30)
	expect(node.get_volume() < 1e-6 and crate.position.y > 0.3)
	node.free()
	expect(crate.mass == 20 and not crate.freeze)


func test_a_limb_does_not_push_the_character_that_lost_it():
	ground()
	var body = walker(Vector3(0, 1, 0))
	var node = over([arm()], {"scale": Vector3.ONE * 0.5, "position": Vector3(0, -1, 0)}, body)
	node.slice(Vector3(0, 0.6, 0), Vector3.UP)
	await settle(node)
	expect_equal(node.get_pieces().size(), 1)
	for i in 30:
		await get_tree().physics_frame
		body.move_and_slide()
	expect_near(body.position, Vector3(0, 1, 0), 0.02)
