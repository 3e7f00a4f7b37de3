@tool
extends RefCounted
# Physics differs from peer to peer, so only the authority simulates pieces. The others' glide to where it says they are.

const Bytes := preload("bytes.gd")
const Debris := preload("debris.gd")
const Piece := preload("piece.gd")

const _KIND := "MRDNTMOV"
const _INTERVAL := 0.05  # In seconds.
const _IN_A_PACKET := 20  # So that it is not split.
const _MAX_STRANGERS := 4096

var _time: float = 0.0
var _tick: int = 0
var _frames: Dictionary[int, Transform3D] = {}  # The last that was sent or received.
var _ticks: Dictionary[int, int] = {}
var _resting: Dictionary[int, bool] = {}


static func set_simulated(debris: Debris, is_simulated: bool) -> void:
	for piece: Piece in debris.pieces.values():
		if piece.is_there() and piece.is_released and piece.body.freeze == is_simulated:
			piece.linear_velocity = Vector3()
			piece.angular_velocity = Vector3()
			debris.set_simulated(piece, is_simulated)


# The messages that are due, each with whether it must arrive: that which says where a piece has come to rest.
func lead(debris: Debris, delta: float) -> Array[Array]:
	_time += delta
	if _time < _INTERVAL:
		return []
	_time = 0.0
	_tick += 1
	var before := _frames
	var was_resting := _resting
	_frames = {}
	_resting = {}
	var due: Dictionary[bool, Array] = {false: [], true: []}
	for id: int in debris.pieces:
		if debris.has(id) and debris.pieces[id].is_released:
			_frames[id] = debris.pieces[id].get_frame()
			_resting[id] = before.has(id) and before[id] == _frames[id]
			if not (_resting[id] and was_resting[id]):
				due[_resting[id]].append(id)
	var messages: Array[Array] = []
	for is_at_rest: bool in due:
		for first: int in range(0, due[is_at_rest].size(), _IN_A_PACKET):
			messages.append([is_at_rest, _write(due[is_at_rest].slice(first, first + _IN_A_PACKET))])
	return messages


# Returns what is wrong with the bytes, if anything. They may be of a piece that this peer has yet to work out.
func take(bytes: PackedByteArray) -> String:
	var from := Bytes.new(_KIND, bytes)
	var tick := from.u32()
	var frames: Dictionary[int, Transform3D] = {}
	for i: int in from.count(52):
		var id := from.u32()
		frames[id] = from.rigid_transform()
	for id: int in frames if from.finish() == "" else {}:
		if tick > _ticks.get(id, -1):
			_ticks[id] = tick
			_frames[id] = frames[id]
	while _ticks.size() > _MAX_STRANGERS:
		var oldest: int = _ticks.keys()[0]
		_ticks.erase(oldest)
		_frames.erase(oldest)
	return from.problem


func follow(debris: Debris, delta: float) -> void:
	for id: int in debris.pieces:
		var piece := debris.pieces[id]
		if not (_frames.has(id) and piece.is_there() and piece.is_released):
			continue
		var goal := piece.to_body(_frames[id])
		var next := piece.body.global_transform.interpolate_with(goal, 1.0 - exp(-delta / _INTERVAL))
		if next.origin.distance_to(goal.origin) < 1e-3 and next.basis.get_rotation_quaternion().angle_to(goal.basis.get_rotation_quaternion()) < 2e-3:
			next = goal
			_frames.erase(id)
		piece.body.global_transform = next


func _write(ids: Array) -> PackedByteArray:
	var body := StreamPeerBuffer.new()
	body.put_u32(_tick)
	body.put_u32(ids.size())
	for id: int in ids:
		body.put_u32(id)
		Bytes.put_transform(body, _frames[id])
	return Bytes.seal(_KIND, body)
