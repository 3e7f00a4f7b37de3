@tool
extends RefCounted
# A node's state as bytes, for saves and for late joiners. docs/saved-data.md has the layout.

enum Fit {
	EXACT,  # A peer must have the very same solid, or it would never stay in step.
	SIMILAR,  # The meshes may have been touched up.
	ANY,
}

const Bytes := preload("bytes.gd")
const Edit := preload("edit.gd")
const Model := preload("model.gd")
const Site := preload("site.gd")

const _KIND := "MRDNTGDT"


static func write(site: Site) -> PackedByteArray:
	site.flush()
	var state := site.state
	var body := StreamPeerBuffer.new()
	var shape := site.model.rig.shape
	Bytes.put_vectors(body, [shape.x, shape.y, shape.z, site.model.bounds.position, site.model.bounds.size])
	body.put_u32(int(state.is_carved))
	body.put_u32(state.next_id)
	Bytes.put_blob(body, state.pattern.to_byte_array())
	var ids: Array = state.carvings.keys().filter(func(id: int) -> bool: return id == Edit.MAIN or site.debris.has(id))
	body.put_u32(ids.size())
	for id: int in ids:
		var saved: Variant = state.carvings[id].save()
		if saved is String:
			var problem: String = saved
			site.root._fail(ERR_OUT_OF_MEMORY, problem)
			return []
		var bytes: PackedByteArray = saved
		body.put_u32(id)
		Bytes.put_blob(body, bytes)
		if id != Edit.MAIN:
			var piece := site.debris.pieces[id]
			Bytes.put_transform(body, piece.get_frame())
			Bytes.put_vectors(body, [piece.body.linear_velocity, piece.body.angular_velocity])
			Bytes.put_pose(body, piece.pose)
	return Bytes.seal(_KIND, body)


# Into a site that is not yet open. Returns why not, if so.
static func read(bytes: PackedByteArray, site: Site, fit: Fit) -> String:
	var from := Bytes.new(_KIND, bytes)
	var state := site.state
	var shape := Basis(from.vector(), from.vector(), from.vector())
	var bounds := AABB(from.vector(), from.vector().abs())
	state.is_carved = from.u32() != 0
	state.next_id = from.u32()
	var pattern := from.blob()
	from.require(absf(shape.determinant()) > 1e-18 and state.next_id > 0, "the node's scale")
	from.require(Edit.get_pattern_problem(pattern) == "", "the pattern")
	var carvings: Dictionary[int, PackedByteArray] = {}
	var poses: Dictionary[int, Array] = {}
	var last := -1
	for i: int in from.count(8):
		var id := from.u32()
		from.require(id > last and id < state.next_id and (i == 0) == (id == Edit.MAIN), "the pieces' numbers")
		last = id
		carvings[id] = from.blob()
		if id != Edit.MAIN:
			site.loaded[id] = [from.rigid_transform(), from.vector(), from.vector()]
			poses[id] = from.pose()
	from.require(not carvings.is_empty(), "the count of carvings")
	if from.finish() != "":
		return from.problem

	state.pattern = pattern.to_float64_array()
	if shape != state.model.rig.shape:
		state.model = Model.new(site.root, shape)
	if fit != Fit.ANY and not _is_similar(bounds, state.model.bounds):
		return "it is of other meshes"
	var problem := state.model.build()
	for id: int in carvings:
		if problem != "":
			return problem
		var carving := MordantCarving.new()
		var result: Variant = carving.load(state.model.solid, carvings[id], fit != Fit.EXACT)
		var pose: Array = poses.get(id, [])
		problem = result if result is String else state.add(id, carving, pose if pose.size() == state.model.rig.joint_count else [])
	if problem == "":
		state.progress = state.measure(Edit.MAIN)["progress"]
	return problem


# The library adapts damage to any mesh, so the bounds have to tell a touch-up from another object.
static func _is_similar(one: AABB, other: AABB) -> bool:
	var margin := other.size.length() / 100.0
	var shared := one.grow(margin).intersection(other.grow(margin)).get_volume()
	return shared > 0.5 * maxf(one.grow(margin).get_volume(), other.grow(margin).get_volume())
