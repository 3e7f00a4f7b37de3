@tool
extends RefCounted
# Reads little-endian bytes that may be anything. After the first fault, `problem` names it and all values are zero.

const VERSION := 1
const _HEAD := 28

var problem: String = ""

var _bytes: PackedByteArray
var _at: int = _HEAD


# Puts the body in the envelope that all of Mordant's data has.
static func seal(kind: String, body: StreamPeerBuffer) -> PackedByteArray:
	var head := StreamPeerBuffer.new()
	head.put_data(kind.to_ascii_buffer())
	head.put_u32(VERSION)
	head.put_u64(_HEAD + body.get_size())
	return head.data_array + _checksum(body.data_array) + body.data_array


static func put_blob(to: StreamPeerBuffer, bytes: PackedByteArray) -> void:
	to.put_u32(bytes.size())
	to.put_data(bytes)


static func put_vectors(to: StreamPeerBuffer, vectors: PackedVector3Array) -> void:
	to.put_data(vectors.to_byte_array())


static func put_transform(to: StreamPeerBuffer, value: Transform3D) -> void:
	put_vectors(to, [value.basis.x, value.basis.y, value.basis.z, value.origin])


static func put_pose(to: StreamPeerBuffer, matrices: Array[Transform3D]) -> void:
	to.put_u32(matrices.size())
	for matrix: Transform3D in matrices:
		put_transform(to, matrix)


static func _checksum(body: PackedByteArray) -> PackedByteArray:
	var context := HashingContext.new()
	context.start(HashingContext.HASH_MD5)
	if not body.is_empty():
		context.update(body)
	return context.finish().slice(0, 8)


func _init(kind: String, bytes: PackedByteArray) -> void:
	_bytes = bytes
	if bytes.is_empty():
		problem = "there are no bytes"
	elif bytes.slice(0, 8) != kind.to_ascii_buffer():
		problem = "the bytes are not of a Mordant3D"
	elif bytes.size() < _HEAD or bytes.size() < bytes.decode_s64(12):
		problem = "the bytes are cut short"
	elif bytes.decode_u32(8) > VERSION:
		problem = "the bytes need a newer Mordant"
	else:
		var is_whole := bytes.decode_u32(8) != 0 and bytes.size() == bytes.decode_s64(12)
		require(is_whole and bytes.slice(20, _HEAD) == _checksum(bytes.slice(_HEAD)), "their checksum")


func require(holds: bool, what: String) -> void:
	if not holds and problem == "":
		problem = "the bytes are damaged, in " + what


func finish() -> String:
	require(_at == _bytes.size(), "their length")
	return problem


func u32() -> int:
	return _bytes.decode_u32(_at - 4) if _take(4) else 0


func i64() -> int:
	return _bytes.decode_s64(_at - 8) if _take(8) else 0


func f32() -> float:
	var value := _bytes.decode_float(_at - 4) if _take(4) else 0.0
	require(absf(value) < 1e15, "a number")
	return value if problem == "" else 0.0


# Of records that have at least `each` bytes.
func count(each: int) -> int:
	var value := u32()
	require(value * each <= _bytes.size() - _at, "a count")
	return value if problem == "" else 0


func blob() -> PackedByteArray:
	var size := count(1)
	return _bytes.slice(_at - size, _at) if _take(size) else PackedByteArray()


func vector() -> Vector3:
	return Vector3(f32(), f32(), f32())


func transform() -> Transform3D:
	return Transform3D(vector(), vector(), vector(), vector())


func rigid_transform() -> Transform3D:
	var value := transform()
	require(absf(value.basis.determinant() - 1.0) < 0.01, "a rotation")
	return value.orthonormalized() if problem == "" else Transform3D()


func pose() -> Array[Transform3D]:
	var matrices: Array[Transform3D] = []
	for i: int in count(48):
		matrices.append(transform())
	return matrices


func _take(size: int) -> bool:
	require(_at + size <= _bytes.size(), "their length")
	if problem == "":
		_at += size
	return problem == ""
