@tool
extends "case.gd"


func ruin():
	ground()
	var node = wall({"noise_seed": 5, "progress": 0.05})
	node.carve(MordantBrush.ball(Vector3(-2, 1.5, 0), 0.8))
	node.shatter(MordantBrush.ball(Vector3(2, 3.5, 0), 1), 4)
	await settle(node)
	await ticks(20)
	return node


# Gives the bytes a right checksum again.
func reseal(bytes):
	var body := StreamPeerBuffer.new()
	body.data_array = bytes.slice(28)
	return preload("res://addons/mordant/internal/bytes.gd").seal("MRDNTGDT", body)


func test_damage_progress_and_pieces_load_as_they_were():
	var node = await ruin()
	var bytes = node.save_state()
	var describe = func(piece): return [piece.id, snappedf(piece.mass, 0.01), piece.global_position.snappedf(0.001), piece.linear_velocity.snappedf(0.001)]
	var before = [node.get_state_hash(), node.get_volume(), node.get_pieces().map(describe)]
	expect(before[2].size() >= 2)
	node.free()
	node = wall()
	var announced = record(node.piece_created)
	expect_equal(node.load_state(bytes), OK)
	expect_equal([node.get_state_hash(), node.get_volume(), node.get_pieces().map(describe)], before)
	expect(node.progress == 0.05 and node.noise_seed == 5 and not is_blocked(Vector3(-2, 1.5, 0)))
	await settle(node)
	expect_equal(announced, Array(node.get_pieces()))
	var last = node.get_pieces()[-1]
	var mass = last.mass
	last.slice(last.global_position, Vector3(1, 1, 0))
	await settle(node)
	expect(last.mass < 0.9 * mass)


func test_a_save_has_the_edits_that_were_still_waiting():
	var node = wall()
	node.carve(MordantBrush.ball(Vector3(0, 2, 0), 1))
	var other = wall({"position": Vector3(20, 0, 0), "rotation": Vector3(0, PI, 0)})
	other.load_state(node.save_state())
	expect(not is_blocked(Vector3(20, 2, 0)))


func test_loading_an_earlier_save_takes_later_damage_back():
	var node = wall()
	var whole = node.save_state()
	var boxes = record(node.changed)
	node.slice(Vector3(0, 2, 0), Vector3.UP)
	await settle(node)
	var piece = node.get_pieces()[0]
	node.carve(MordantBrush.ball(Vector3(0, 1, 0), 1))
	await frames(1)
	node.load_state(whole)
	await settle(node)
	expect_near(node.get_volume(), 12, 1e-4)
	expect(not is_instance_valid(piece) and is_drawn_by_itself(node.get_child(0)) and is_blocked(Vector3(0, 1, 0)))
	expect(boxes[-1].has_point(Vector3(0, 3.9, 0)))


func test_a_collapse_goes_on_after_a_load_to_the_same_end():
	var settings = {"matter": [matter({"strength": 12.0})], "max_pieces": 0}
	var node = wall(settings)
	node.carve(MordantBrush.box(Vector3(-1.5, 0.8, 0), Vector3(4, 0.6, 1)))
	var bytes = node.save_state()
	expect(not node.is_settled())
	var other = wall(settings)
	other.load_state(bytes)
	expect(not is_drawn_by_itself(other.get_child(0)))
	await settle(node)
	await settle(other)
	expect_equal(other.get_state_hash(), node.get_state_hash())


func test_a_severed_limb_loads_in_its_pose():
	var skeleton = arm()
	var node = over([skeleton])
	await bend(skeleton)
	node.slice(Vector3(1, 2, 0), Vector3.RIGHT, 1)
	var bytes = node.save_state()
	node.free()
	over([arm()]).load_state(bytes)
	await ticks(2)
	expect(is_blocked(Vector3(2.3, 2, 0)))


func test_a_save_fits_meshes_that_have_been_touched_up():
	var bytes = (await ruin()).save_state()
	var mesh = block(Vector3(6.2, 4, 0.5), Vector3(0, 2, 0))
	mesh.mesh.subdivide_width = 3
	var node = over([mesh], {"position": Vector3(20, 0, 0), "cell_size": 0.08})
	expect_equal(node.load_state(bytes), OK)
	expect(not is_blocked(Vector3(18, 1.5, 0)) and node.get_pieces().size() >= 2)


func test_a_save_follows_a_node_that_has_another_scale():
	var node = wall()
	node.carve(MordantBrush.ball(Vector3(2, 2, 0), 0.6))
	var other = wall({"scale": Vector3(2, 1, 1), "position": Vector3(20, 0, 0)})
	expect_equal(other.load_state(node.save_state()), OK)
	expect(not is_blocked(Vector3(24.8, 2, 0)) and is_blocked(Vector3(22, 2, 0)))


func test_bad_bytes_give_an_error_and_change_nothing():
	var node = await ruin()
	var bytes = node.save_state()
	var before = [node.get_state_hash(), node.get_pieces()]
	var flipped = bytes.duplicate()
	flipped[bytes.size() >> 1] ^= 1
	var newer = bytes.duplicate()
	newer[8] = 2
	for pair in [
		[PackedByteArray(), "no bytes"],
		[var_to_bytes({"a": 1}), "not of a Mordant3D"],
		[bytes.slice(0, 14), "cut short"],
		[bytes.slice(0, -1), "cut short"],
		[bytes + PackedByteArray([0]), "damaged"],
		[flipped, "checksum"],
		[reseal(flipped), "damaged"],
		[reseal(bytes.slice(0, -9)), "damaged"],
		[newer, "newer Mordant"],
		[over([block(Vector3.ONE)]).save_state(), "other meshes"],
	]:
		expect_equal(node.load_state(pair[0]), ERR_INVALID_DATA)
		expect_error(pair[1])
	expect_equal([node.get_state_hash(), node.get_pieces()], before)


func test_any_word_may_be_forged_under_a_right_checksum():
	var node = over([block(Vector3(1, 2, 1))], {"cell_size": 0.25})
	node.slice(Vector3(), Vector3.UP)
	var bytes = node.save_state()
	var refusals := 0
	for at in range(28, 200, 4) + range(bytes.size() - 76, bytes.size(), 4):
		for word in [0, 0xFFFFFFFF, 0x7F000000, 0x4B000000, 1]:
			var forged = bytes.duplicate()
			forged.encode_u32(at, word)
			node.load_state(bytes)
			var before = node.get_state_hash()
			if node.load_state(reseal(forged)) != OK:
				refusals += 1
				expect_error("was not loaded")
				expect_equal(node.get_state_hash(), before)
			await ticks(1)
	expect(refusals > 100)


func test_the_first_format_still_loads():
	var node = wall()
	expect_equal(node.load_state(FileAccess.get_file_as_bytes("res://godot_state_1.bin")), OK)
	expect(node.progress == 0.05 and node.noise_seed == 5 and not is_blocked(Vector3(-2, 1.5, 0)))
	expect_near(node.get_volume(), 9.355, 0.01)
	expect_equal(node.get_pieces().map(func(piece): return piece.id), [1, 2, 3, 4])
	expect_near(node.get_pieces()[-1].global_position, Vector3(2.204, 2.927, 0.095), 0.02)
	expect_near(node.get_pieces()[-1].mass, 314, 5)
