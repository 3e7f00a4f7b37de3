@tool
extends RefCounted
# One change to a node or to one of its pieces, in the form in which it also goes to peers.

enum Kind { CARVE, HEAL, SHATTER, SLICE, POSED, PROGRESS, PATTERN, RETIRE }

const Bytes := preload("bytes.gd")
const Edit := preload("edit.gd")

# Targets, besides the pieces' ids.
const MAIN := 0
const ALL := 0xFFFFFFFF

const MAX_SHARDS := 256
const _FAR := 1e9

var kind: Kind
var target: int = ALL
# A brush is 18 floats: shape, from, to, size, rotation, radius, strength, roughness and shards. A blade is 8: point,
# normal, radius and hardness. A progress and a pattern are doubles. An edit that was posed is the library's own bytes.
var data: PackedByteArray

# These stay on this peer.
var pose: Array[Transform3D] = []
var push: float = 0.0


static func make(of_kind: Kind, of_target: int, bytes: PackedByteArray = []) -> Edit:
	var edit := Edit.new()
	edit.kind = of_kind
	edit.target = of_target
	edit.data = bytes
	return edit


static func of_brush(of_kind: Kind, brush: MordantBrush, shards: int = 1) -> Edit:
	if brush == null:
		return make(of_kind, ALL)
	var turn := brush._rotation
	var numbers := PackedFloat32Array([brush._shape]).to_byte_array()
	numbers += PackedVector3Array([brush._from, brush._to, brush._size]).to_byte_array()
	numbers += PackedFloat32Array([turn.x, turn.y, turn.z, turn.w, brush._radius, brush.strength, brush.roughness, shards]).to_byte_array()
	var edit := make(of_kind, ALL, numbers)
	edit.push = brush.push
	return edit


static func of_blade(point: Vector3, normal: Vector3, radius: float, max_hardness: float) -> Edit:
	var numbers := PackedVector3Array([point, normal]).to_byte_array()
	return make(Kind.SLICE, ALL, numbers + PackedFloat32Array([radius, max_hardness]).to_byte_array())


static func read(from: Bytes) -> Edit:
	var number := from.u32()
	from.require(number < Kind.size(), "an edit's kind")
	return make(mini(number, Kind.RETIRE) as Kind, from.u32(), from.blob())


static func get_pattern_problem(bytes: PackedByteArray) -> String:
	if bytes.size() < 64 or bytes.size() % 24 != 16:
		return "a pattern has the wrong length"
	var numbers := bytes.to_float64_array()
	for number: float in numbers:
		if not absf(number) < 1e10:
			return "a number of the pattern is not finite, or is too large"
	if numbers[1] < 0.0 or (numbers[1] > 0.0 and numbers[1] < 1e-6) or numbers[6] < 0.0:
		return "noise_size or spread is too small"
	return "" if numbers[2] >= 1.0 and numbers[2] <= 8.0 else "noise_octaves is not from 1 to 8"


func write(to: StreamPeerBuffer) -> void:
	to.put_u32(kind)
	to.put_u32(target)
	Bytes.put_blob(to, data)


func is_cut() -> bool:
	return kind == Kind.SHATTER or kind == Kind.SLICE


func get_problem() -> String:
	match kind:
		Kind.CARVE, Kind.HEAL, Kind.SHATTER:
			return _get_brush_problem()
		Kind.SLICE:
			return _get_blade_problem()
		Kind.PROGRESS:
			var is_good := data.size() == 8 and data.decode_double(0) >= 0.0 and data.decode_double(0) <= 1.0
			return "" if is_good and target == MAIN else "a progress is not from 0 to 1"
		Kind.PATTERN:
			return get_pattern_problem(data) if target == MAIN else "a piece has no pattern"
		Kind.RETIRE:
			return "" if target != MAIN else "only a piece can be retired"
	return ""


# The rest are for a brush or a blade. This is a copy for another target, moved by a rigid transform.
func moved(by: Transform3D, to_target: int) -> Edit:
	var edit := make(kind, to_target, data.duplicate())
	edit.push = push
	if kind == Kind.SLICE:
		edit._put(0, by * _vector(0))
		edit._put(3, by.basis * _vector(3).normalized())
		return edit
	edit._put(1, by * _vector(1))
	edit._put(4, by * _vector(4))
	var turn := by.basis.get_rotation_quaternion() * _rotation().normalized()
	edit._put(10, Vector3(turn.x, turn.y, turn.z))
	edit.data.encode_float(4 * 13, turn.w)
	return edit


func get_middle() -> Vector3:
	return _vector(0) if kind == Kind.SLICE else (_vector(1) + _vector(4)) / 2.0


# Of the ball round its middle that holds it.
func get_radius() -> float:
	if kind == Kind.SLICE:
		return _number(6)
	return _vector(7).length() / 2.0 if _number(0) == 2.0 else _vector(1).distance_to(_vector(4)) / 2.0 + _number(14)


# As far as its roughness, its facets and the lattice may take it.
func get_reach(cell: float) -> float:
	var factor := 1.0 if kind == Kind.SLICE else 1.35 if kind == Kind.SHATTER else 1.0 + _number(16)
	return get_radius() * factor + 2.0 * cell


func may_touch(center: Vector3, radius: float, cell: float) -> bool:
	if kind == Kind.SLICE and absf(_vector(3).normalized().dot(center - _vector(0))) > radius + cell:
		return false
	return get_middle().distance_to(center) <= get_reach(cell) + radius


func _get_brush_problem() -> String:
	if data.size() != 4 * 18 or not _number(0) in [0.0, 1.0, 2.0]:
		return "there is no brush"
	for number: float in data.to_float32_array() + PackedFloat32Array([push]):
		if not absf(number) < _FAR:
			return "a number of the brush is not finite, or is too large"
	if _number(14) < 0.0 or _vector(7) != _vector(7).abs():
		return "the brush has a negative size"
	if _rotation().length_squared() < 1e-6:
		return "the brush's rotation is zero"
	if minf(_number(15), _number(16)) < 0.0 or maxf(_number(15), _number(16)) > 1.0:
		return "the brush's strength or roughness is not from 0 to 1"
	return "" if _number(17) >= 1.0 and _number(17) <= MAX_SHARDS else "the shards are not from 1 to %d" % MAX_SHARDS


func _get_blade_problem() -> String:
	if data.size() != 4 * 8 or not _vector(0).length() < _FAR:
		return "the slice's point is not finite, or is too far away"
	if not (_vector(3).length() > 0.0 and _vector(3).length() < _FAR):
		return "the slice's normal is zero or not finite"
	return "" if _number(6) > 0.0 and _number(7) > 0.0 else "the slice's radius or hardness is not above 0"


func _number(index: int) -> float:
	return data.decode_float(4 * index)


func _vector(index: int) -> Vector3:
	return Vector3(_number(index), _number(index + 1), _number(index + 2))


func _rotation() -> Quaternion:
	return Quaternion(_number(10), _number(11), _number(12), _number(13))


func _put(index: int, value: Vector3) -> void:
	for axis: int in 3:
		data.encode_float(4 * (index + axis), value[axis])
