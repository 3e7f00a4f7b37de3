@tool
extends Node
# Keeps peers alike. A follower asks to join, and gets a snapshot and from then on each step that the authority takes.
# Each step carries a hash, and a follower that comes to another joins again. Nothing that arrives is trusted.

const Bytes := preload("bytes.gd")
const Edit := preload("edit.gd")
const Motion := preload("motion.gd")
const Snapshot := preload("snapshot.gd")
const State := preload("state.gd")
const Step := preload("step.gd")

const _REQUEST := "MRDNTASK"
const _MAX_WAITING_EDITS := 1024
const _JOIN_INTERVAL := 1000  # In milliseconds. A snapshot costs the authority time.

var _root: Mordant3D
var _motion := Motion.new()
var _connection: Array = []  # What it last was: the peer, this one's id and the authority's.
var _followers: PackedInt32Array = []
var _joiners: PackedInt32Array = []
var _last_served: Dictionary[int, int] = {}
var _has_joined: bool = false
var _next_join: int = 0
var _join_wait: int = _JOIN_INTERVAL


func _init() -> void:
	name = "MordantNetwork"


func _enter_tree() -> void:
	_root = get_parent()


func _ready() -> void:
	set_process(_root._site != null)


func _exit_tree() -> void:
	if _is_online():
		for peer: int in _followers if not _has_joined else PackedInt32Array([_root.get_multiplayer_authority()]):
			_send(peer, _part)
	_connection = []


func _process(delta: float) -> void:
	var connection: Array = [multiplayer.multiplayer_peer, multiplayer.get_unique_id(), _root.get_multiplayer_authority()] if _is_online() else []
	if connection != _connection:
		_connection = connection
		_followers.clear()
		_joiners.clear()
		_last_served.clear()
		_motion = Motion.new()
		start_over()
		if _root._site != null:
			Motion.set_simulated(_root._site.debris, not is_follower())
	if _connection.is_empty() or _root._site == null:
		return
	if not is_follower():
		_lead(delta)
	elif _has_joined:
		_motion.follow(_root._site.debris, delta)
	elif Time.get_ticks_msec() >= _next_join:  # The authority may not have the node yet.
		_next_join = Time.get_ticks_msec() + _join_wait
		_join_wait = mini(2 * _join_wait, 8 * _JOIN_INTERVAL)
		_send(_root.get_multiplayer_authority(), _join)


func is_follower() -> bool:
	return _root.flipbook == null and _is_online() and multiplayer.get_unique_id() != _root.get_multiplayer_authority()


# The node has another state, which the peers do not share.
func start_over() -> void:
	_joiners += _followers
	_followers.clear()
	_has_joined = false
	_next_join = 0
	_join_wait = _JOIN_INTERVAL


# It goes in its target's frame, so that it lands in the same place on something that has moved meanwhile.
func ask(edit: Edit) -> Error:
	var problem := _get_request_problem(edit)
	if problem != "":
		return _root._fail(ERR_UNAUTHORIZED, problem)
	var body := StreamPeerBuffer.new()
	edit.moved(_root._site.debris.frame_of(edit.target).inverse(), edit.target).write(body)
	body.put_float(edit.push)
	_send(_root.get_multiplayer_authority(), _request, [Bytes.seal(_REQUEST, body)])
	return OK


func take(report: State.Report) -> void:
	if report.is_out_of_step and _has_joined:
		_root._fail(ERR_INVALID_DATA, "it is out of step with its authority, and asks for the whole state")
		_root._site.steps.clear()
		_has_joined = false
	for step: Step in report.steps if not _followers.is_empty() else []:
		var bytes := step.to_bytes()
		for peer: int in _followers:
			_send(peer, _take_step, [bytes])


func _is_online() -> bool:
	if not is_inside_tree() or not _root.replicated or not multiplayer.has_multiplayer_peer():
		return false
	var peer := multiplayer.multiplayer_peer
	return peer is not OfflineMultiplayerPeer and peer.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED


func _send(peer: int, method: Callable, arguments: Array = []) -> void:
	if _is_online() and multiplayer.get_peers().has(peer):
		multiplayer.rpc(peer, self, method.get_method(), arguments)


func _lead(delta: float) -> void:
	var now := Time.get_ticks_msec()
	var bytes: PackedByteArray = []
	for peer: int in _joiners.duplicate():
		if now < _last_served.get(peer, -_JOIN_INTERVAL) + _JOIN_INTERVAL:
			continue
		if bytes.is_empty():
			bytes = Snapshot.write(_root._site)
		_last_served[peer] = now
		_joiners.erase(peer)
		_followers.append(peer)
		_send(peer, _take_state, [bytes])
	for peer: int in _followers.duplicate():
		if not multiplayer.get_peers().has(peer):
			_followers.erase(peer)
			_last_served.erase(peer)
	if _followers.is_empty():
		return
	for message: Array in _motion.lead(_root._site.debris, delta):
		for peer: int in _followers:
			_send(peer, _take_rest if message[0] else _take_motion, [message[1]])


func _get_request_problem(edit: Edit) -> String:
	if edit.kind > Edit.Kind.SLICE:
		return "only a brush or a slice may be asked for"
	if edit.get_problem() != "":
		return edit.get_problem()
	if not _root.peer_radius > 0.0:
		return "only its multiplayer authority may edit it, since its peer_radius is 0"
	if edit.get_radius() > _root.peer_radius * 1.0001:
		return "the edit's radius of %s is more than its peer_radius" % edit.get_radius()
	return "" if absf(edit.push) <= 100.0 else "the brush's push is more than 100"


func _refuse(problem: String) -> void:
	_root._fail(ERR_INVALID_DATA, "a message from peer %d was refused: %s" % [multiplayer.get_remote_sender_id(), problem])


# Whether a message is the authority's, and has bytes.
func _is_from_authority(bytes: Variant) -> bool:
	if not is_follower() or multiplayer.get_remote_sender_id() != _root.get_multiplayer_authority():
		_refuse("it is not the authority")
	elif bytes is not PackedByteArray:
		_refuse("it has no bytes")
	else:
		return _root._site != null
	return false


@rpc("any_peer", "call_remote", "reliable")
func _join() -> void:
	var peer := multiplayer.get_remote_sender_id()
	if _is_online() and not is_follower() and not _joiners.has(peer):
		_followers.erase(peer)
		_joiners.append(peer)


@rpc("any_peer", "call_remote", "reliable")
func _part() -> void:
	var peer := multiplayer.get_remote_sender_id()
	_followers.erase(peer)
	_joiners.erase(peer)
	if peer == _root.get_multiplayer_authority():
		_has_joined = false
		_next_join = Time.get_ticks_msec() + _JOIN_INTERVAL


@rpc("any_peer", "call_remote", "reliable")
func _request(message: Variant) -> void:
	if message is not PackedByteArray or not _is_online() or is_follower() or _root._site == null:
		_refuse("it has no bytes, or this is not the authority")
		return
	var bytes: PackedByteArray = message
	var from := Bytes.new(_REQUEST, bytes)
	var edit := Edit.read(from)
	edit.push = from.f32()
	var problem := from.finish() if from.finish() != "" else _get_request_problem(edit)
	if problem == "" and _root._site.inbox.edits.size() >= _MAX_WAITING_EDITS:
		problem = "too many edits are waiting"
	if problem != "":
		_refuse(problem)
	elif edit.target == Edit.ALL or _root._site.debris.has(edit.target):  # A piece may have gone meanwhile.
		_root._edit(edit.moved(_root._site.debris.frame_of(edit.target), edit.target))


@rpc("any_peer", "call_remote", "reliable")
func _take_state(message: Variant) -> void:
	if not _is_from_authority(message):
		return
	var bytes: PackedByteArray = message
	if _root._load(bytes, Snapshot.Fit.EXACT) == OK:
		_has_joined = true
		_join_wait = _JOIN_INTERVAL
		_motion = Motion.new()
	else:
		_has_joined = false
		_join_wait = 30 * _JOIN_INTERVAL  # Its meshes are probably others, and stay so.
		_next_join = Time.get_ticks_msec() + _join_wait


@rpc("any_peer", "call_remote", "reliable")
func _take_step(message: Variant) -> void:
	if not _is_from_authority(message) or not _has_joined:
		return
	var bytes: PackedByteArray = message
	var step := Step.new()
	var problem := step.read(bytes, _root._model.rig.joint_count)
	if problem == "":
		_root._site.steps.append(step)
	else:
		_refuse(problem)
		_has_joined = false


@rpc("any_peer", "call_remote", "unreliable")
func _take_motion(message: Variant) -> void:
	if _is_from_authority(message) and _has_joined:
		var bytes: PackedByteArray = message
		var problem := _motion.take(bytes)
		if problem != "":
			_refuse(problem)


@rpc("any_peer", "call_remote", "reliable")
func _take_rest(message: Variant) -> void:
	_take_motion(message)
