@tool
extends RefCounted
# Some edits and the update that follows them. A fall is damage, so peers stay alike only by taking the same steps.

const Bytes := preload("bytes.gd")
const Edit := preload("edit.gd")

const _KIND := "MRDNTSTP"

var edits: Array[Edit] = []
var crumb_volume: float = 0.0
var max_pieces: int = 0
# The node's, in which its pieces freeze. It is sent only with a step in which some fall.
var pose: Array[Transform3D] = []
var has_falls: bool = false
var hash_after: int = 0

# These stay on this peer.
var max_embers: int = 0
var is_from_authority: bool = false


func to_bytes() -> PackedByteArray:
	var body := StreamPeerBuffer.new()
	body.put_64(hash_after)
	body.put_float(crumb_volume)
	body.put_u32(max_pieces)
	body.put_u32(int(has_falls))
	if has_falls:
		Bytes.put_pose(body, pose)
	body.put_u32(edits.size())
	for edit: Edit in edits:
		edit.write(body)
	return Bytes.seal(_KIND, body)


# Returns what is wrong with the bytes, if anything.
func read(bytes: PackedByteArray, joint_count: int) -> String:
	var from := Bytes.new(_KIND, bytes)
	is_from_authority = true
	hash_after = from.i64()
	crumb_volume = from.f32()
	max_pieces = from.u32()
	has_falls = from.u32() != 0
	if has_falls:
		pose = from.pose()
	from.require(crumb_volume >= 0.0 and (pose.is_empty() or pose.size() == joint_count), "a step")
	for i: int in from.count(12):
		var edit := Edit.read(from)
		from.require(edit.get_problem() == "", "an edit: " + edit.get_problem())
		edits.append(edit)
	return from.finish()
