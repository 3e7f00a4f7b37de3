@tool
extends RefCounted
# Where the meshes lie in the solid's space, and where they are now.
#
# That space is the node's own, times `shape`: the scale, shear and mirroring that the node had when it was built. So
# its lengths are metres, and it stands in the world by a rigid `frame`. All else that has moved since is a pose.

const Scan := preload("scan.gd")

var shape: Basis
var rests: Array[Transform3D] = []  # By object, as are the next two.
var first_joints: PackedInt32Array = []
var bind_counts: PackedInt32Array = []  # 0 for one without a skin, which has a single joint.
var joint_count: int = 0

var _root: Node3D
var _meshes: Array[MeshInstance3D]
var _leaders: PackedInt32Array = []  # The objects that have joints of their own. The others share a leader's.
var _skeletons: Dictionary[int, Skeleton3D] = {}  # By leader, as are the next two.
var _bones: Dictionary[int, PackedInt32Array] = {}
var _binds: Dictionary[int, Array] = {}  # From the solid's space to each bone's.
var _undo_rests: Array[Transform3D] = []


# An upright shape also holds the node's tilt, so that down in the solid is down in the world.
static func shape_of(basis: Basis, is_upright: bool) -> Basis:
	if not absf(basis.determinant()) > 1e-18:
		return Basis()
	var turn := _rotation_of(basis)
	if is_upright:
		var side := turn.x if absf(turn.x.y) < 0.9 else turn.z
		turn = Basis(Vector3.UP, atan2(-side.z, side.x))
	var rest := turn.transposed() * basis
	# Rounded, so that objects which differ only in their rotation share a solid.
	var unit := pow(2.0, roundf(log(rest.get_scale().length()) / log(2.0)) - 17.0)
	return Basis(rest.x.snappedf(unit) + Vector3(), rest.y.snappedf(unit) + Vector3(), rest.z.snappedf(unit) + Vector3())


static func is_near(one: Basis, other: Basis) -> bool:
	return (one.x - other.x).length() + (one.y - other.y).length() + (one.z - other.z).length() < 1e-3


static func _rotation_of(basis: Basis) -> Basis:
	if not absf(basis.determinant()) > 1e-18:
		return Basis()
	var turn := basis.orthonormalized()
	return turn if turn.determinant() > 0.0 else Basis(-turn.x, turn.y, turn.z)


func _init(root: Node3D, scan: Scan, of_shape: Basis) -> void:
	_root = root
	_meshes = scan.meshes
	shape = of_shape
	var leaders: Dictionary[Array, int] = {}
	for object: int in _meshes.size():
		var mesh := _meshes[object]
		var skeleton := Scan.skeleton_of(mesh)
		var key: Array = [object] if skeleton == null else [skeleton, mesh.skin, scan.places[object]]
		var leader: int = leaders.get_or_add(key, object)
		if leader == object:
			_add_leader(object, skeleton, Transform3D(shape) * scan.places[object])
		else:
			rests.append(rests[leader])
			first_joints.append(first_joints[leader])
			bind_counts.append(bind_counts[leader])
		_undo_rests.append(rests[object].affine_inverse())


# What takes the solid's space to the world, but for any scale that the node has gained since.
func get_frame() -> Transform3D:
	return Transform3D(_rotation_of(_root.global_basis * shape.inverse()), _root.global_position)


func get_stretch() -> Basis:
	return get_frame().basis.transposed() * _root.global_basis * shape.inverse()


func is_stretched() -> bool:
	return not is_near(get_stretch(), Basis())


# For each joint, from the solid's space to where it now is in the frame. It is empty at rest. It adds to `moved` the
# objects that are not.
func get_pose(cell: float, moved: PackedInt32Array = []) -> Array[Transform3D]:
	var pose: Array[Transform3D] = []
	var to_frame := get_frame().inverse()
	var slack := cell / 16.0 + 1e-6 * _root.global_position.length()
	for object: int in _leaders:
		var is_there := is_instance_valid(_meshes[object]) and _meshes[object].is_inside_tree()
		var place := to_frame * _meshes[object].global_transform if is_there else rests[object]
		if not _skeletons.has(object):
			pose.append(place * _undo_rests[object])
			if not is_near(pose[-1].basis, Basis()) or place.origin.distance_to(rests[object].origin) > slack:
				moved.append(object)
			continue
		moved.append(object)
		var bones := _bones[object]
		var binds: Array[Transform3D] = _binds[object]
		var has_bones := is_there and is_instance_valid(_skeletons[object])
		for i: int in bones.size():
			pose.append(place * _skeletons[object].get_bone_global_pose(bones[i]) * binds[i] if has_bones else Transform3D())
	if moved.is_empty():
		pose.clear()
	return pose


func _add_leader(object: int, skeleton: Skeleton3D, place: Transform3D) -> void:
	_leaders.append(object)
	first_joints.append(joint_count)
	var skin: Skin = null
	if skeleton != null:
		skin = _meshes[object].skin if _meshes[object].skin != null else skeleton.create_skin_from_rest_transforms()
	var count := skin.get_bind_count() if skin != null else 0
	bind_counts.append(count)
	joint_count += maxi(count, 1)
	if count == 0:
		rests.append(place)
		return
	var bones: PackedInt32Array = []
	for i: int in count:
		var bone := skeleton.find_bone(skin.get_bind_name(i)) if skin.get_bind_name(i) != &"" else skin.get_bind_bone(i)
		bones.append(clampi(bone, 0, skeleton.get_bone_count() - 1))
	rests.append(place * skeleton.get_bone_global_rest(bones[0]) * skin.get_bind_pose(0))
	var binds: Array[Transform3D] = []
	for i: int in count:
		binds.append(skin.get_bind_pose(i) * rests[object].affine_inverse())
	_skeletons[object] = skeleton
	_bones[object] = bones
	_binds[object] = binds
