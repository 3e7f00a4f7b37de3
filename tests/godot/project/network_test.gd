@tool
extends "case.gd"
# Each test leads here, and starts a second process on the loopback, which runs the same test as the follower.

const Bytes := preload("res://addons/mordant/internal/bytes.gd")
const Edit := preload("res://addons/mordant/internal/edit.gd")
const Step := preload("res://addons/mordant/internal/step.gd")

var _port := 0
var _child := -1
var _said := {}


func _ready():
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--join="):
			_port = int(argument.get_slice("=", 1))


func _exit_tree():
	multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	if _child > 0 and OS.is_process_running(_child):
		OS.kill(_child)


func leads():
	return _port == 0


func meet(test):
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	if leads():
		peer.create_server(0)
		var arguments := ["--headless", "--max-fps", "120", "--path", ProjectSettings.globalize_path("res://"), "--"]
		_child = OS.create_process(OS.get_executable_path(), arguments + ["network:" + test, "--join=%d" % peer.host.get_local_port()])
	else:
		peer.create_client("127.0.0.1", _port)
	multiplayer.multiplayer_peer = peer
	await until(func(): return not multiplayer.get_peers().is_empty(), "the peers meet")


# Both say something at this point, and each gets what the other said.
func exchange(point, value = null):
	_hear.rpc(point, value)
	await until(func(): return _said.has(point), "the other comes to " + point)
	return _said.get(point)


func part():
	await exchange("the end")
	if leads():
		await until(func(): return not OS.is_process_running(_child), "the follower ends")
		expect_equal(OS.get_process_exit_code(_child), 0)
	else:
		await get_tree().create_timer(0.2).timeout


@rpc("any_peer", "reliable")
func _hear(point, value):
	_said[point] = value


# The follower waits until it has what the leader has, with each piece where the leader's lies.
func agree(node, point):
	var describe = func(): return [node.get_state_hash(), node.progress, node.get_pieces().map(func(piece): return piece.id)]
	var frame_of = func(piece): return node._site.debris.frame_of(piece.id)
	if leads():
		await settle(node)
		for piece in node.get_pieces():
			piece.freeze = true
	var wanted = await exchange(point, [describe.call(), node.get_pieces().map(frame_of)])
	if not leads():
		await until(func(): return describe.call() == wanted[0] and node._network._has_joined, "the states agree at " + point)
		var lies_right = func(i): return (frame_of.call(node.get_pieces()[i]) * Vector3.ONE).distance_to(wanted[1][i] * Vector3.ONE) < 1e-3
		await until(func(): return range(wanted[1].size()).all(lies_right), "the pieces lie alike at " + point)
	await exchange(point + " is done")


func battle(node, seed_of_it):
	var random := RandomNumberGenerator.new()
	random.seed = seed_of_it
	for i in 16:
		var at := Vector3(random.randf_range(-3, 3), random.randf_range(0, 4), 0.2)
		var brush := MordantBrush.ball(at, 0.7)
		brush.roughness = 0.3
		brush.push = 2
		[node.carve, node.shatter, node.carve, node.heal][i % 4].call(brush)
		if i % 5 == 0:
			node.slice(at, Vector3(1, 0.4, 0), 1.5)
		await frames(i % 3)


func test_a_late_joiner_ends_with_the_same_state():
	ground()
	var node = wall({"name": "Wall", "max_pieces": 12, "matter": [matter({"strength": 40.0})]})
	var states = record(node.changed)
	if leads():
		await battle(node, 1)
		node.progress = 0.05
	await meet("late_joiner")
	await agree(node, "the join")
	var site = node._site
	if leads():
		await battle(node, 2)
		node.spread_from(Vector3(3, 4, 0))
		node.progress = 0.2
		await settle(node)
		node.get_pieces()[0].free()
		node.get_pieces()[-1].shatter(MordantBrush.ball(node.get_pieces()[-1].global_position, 1), 3)
	await agree(node, "more edits")
	expect(node._site == site, "edits came, and no second snapshot")
	expect(states.size() > 1 and node.get_pieces().size() > 3 and node.sources.size() == 1)
	if leads():
		node.load_state(wall({"replicated": false}).save_state())
	await agree(node, "a load")
	expect_near(node.get_volume(), 12, 1e-4)
	await part()


func test_a_posed_cut_is_the_same_in_another_pose():
	var skeleton = arm()
	var node = over([skeleton], {"name": "Arm"})
	ground()
	await meet("posed_cut")
	await until(func(): return node._network._has_joined or not node._network._followers.is_empty())
	if leads():
		await bend(skeleton)
		node.carve(MordantBrush.ball(Vector3(0.6, 2, 0.3), 0.2))
		node.slice(Vector3(1.2, 2, 0), Vector3.RIGHT, 1)
	await agree(node, "the cut")
	expect_equal(node.get_pieces().size(), 1)
	await part()


func test_a_peer_edits_only_as_far_as_the_authority_allows():
	var node = wall({"name": "Wall", "peer_radius": 1.0 if leads() else 0.0})
	await meet("allows")
	await agree(node, "the join")
	if not leads():
		expect_equal(node.carve(MordantBrush.ball(Vector3(0, 2, 0), 0.8)), ERR_UNAUTHORIZED)
		expect_error("peer_radius is 0")
		node.progress = 0.9
		node.peer_radius = 100
		node.carve(MordantBrush.ball(Vector3(0, 2, 0), 5))
		expect_equal(node.carve(MordantBrush.ball(Vector3(0, 2, 0), 0.8)), OK)
	await exchange("the requests")
	if leads():
		expect_error("more than its peer_radius")
	await agree(node, "the edit")
	expect_near(node.get_volume(), 12 - 0.97, 0.05)
	await part()


func forge(kind, edit):
	var body := StreamPeerBuffer.new()
	edit.write(body)
	body.put_float(0)
	return Bytes.seal(kind, body)


func test_bad_messages_give_errors_and_change_nothing():
	var node = wall({"name": "Wall", "peer_radius": 1.0})
	await meet("bad_messages")
	await agree(node, "the join")
	var before = node.get_state_hash()
	var good := Edit.of_brush(Edit.Kind.CARVE, MordantBrush.ball(Vector3(0, 2, 0), 0.9))
	var bad := Edit.of_brush(Edit.Kind.CARVE, MordantBrush.ball(Vector3(NAN, 2, 0), 0.9))
	var all_gone := Edit.make(Edit.Kind.PROGRESS, Edit.MAIN, PackedFloat64Array([1]).to_byte_array())
	var step_of = func(edits):
		var step := Step.new()
		step.edits.assign(edits.map(func(edit): return Edit.make(edit.kind, Edit.MAIN, edit.data)))
		return step.to_bytes()
	var to_leader = [
		["_request", "text", "no bytes"],
		["_request", forge("MRDNTASK", good).slice(0, -3), "cut short"],
		["_request", forge("MRDNTASK", bad), "not finite"],
		["_request", forge("MRDNTASK", all_gone), "only a brush or a slice"],
		["_take_step", step_of.call([all_gone]), "not the authority"],
		["_take_state", node.save_state(), "not the authority"],
	]
	var to_follower = [
		["_take_motion", PackedByteArray([1, 2, 3]), "not of a Mordant3D"],
		["_take_step", step_of.call([good, bad]), "not finite"],
		["_take_step", step_of.call([good, Edit.make(Edit.Kind.POSED, Edit.MAIN, [1, 2, 3])]), "not a saved edit"],
		["_take_state", node.save_state().slice(0, 100), "cut short"],
	]
	for message in to_leader + to_follower:
		var sends = leads() == (message in to_follower)
		if sends:
			node._network.rpc(message[0], message[1])
		else:
			await until(func(): return not errors.take(message[2]).is_empty(), "it is refused: " + message[2])
			errors.take("out of step")
			await settle(node)
			expect_equal(node.get_state_hash(), before)
		await agree(node, "message %d" % (to_leader + to_follower).find(message))
	await part()


func test_a_follower_that_has_strayed_is_put_right():
	var node = wall({"name": "Wall"})
	await meet("strayed")
	await agree(node, "the join")
	if not leads():
		node.replicated = false
		node.carve(MordantBrush.ball(Vector3(2, 2, 0), 0.5))
		node.flush()
		node.replicated = true
	await exchange("straying")
	if leads():
		node.carve(MordantBrush.ball(Vector3(-2, 2, 0), 0.5))
	await agree(node, "the next edit")
	if not leads():
		expect_error("out of step")
	expect(is_blocked(Vector3(2, 2, 0)) and not is_blocked(Vector3(-2, 2, 0)))
	await part()
