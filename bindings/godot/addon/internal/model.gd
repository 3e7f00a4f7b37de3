@tool
extends RefCounted
# A node's meshes and settings as they were when it was built, and the solid that is made of them.

const Arrays := preload("arrays.gd")
const Rig := preload("rig.gd")
const Scan := preload("scan.gd")

const NO_MESHES := "there is no visible MeshInstance3D under it"
const _MAX_JOINTS := 65535
const _MAX_INSIDES := 256

# Nodes that are alike share a solid, for as long as any has it. Each entry is a WeakRef and its cell.
static var _solids: Dictionary[Array, Array] = {}
static var _versions: Dictionary[int, int] = {}  # By a mesh's id. Metadata would be saved with it.

var scan: Scan
var rig: Rig
var meshes: Array[MeshInstance3D]  # The objects.
var resources: Array[Mesh] = []  # Of each.
var bounds: AABB
var diagonal: float
var cell: float
var is_loose: bool
var key: Array  # The same for models that are alike.
var solid: MordantSolid

var _root: Mordant3D
var _anchors: Variant = null
var _objects: Array[Dictionary] = []
var _distinct: Array[Mesh] = []
var _insides: Array[PackedInt32Array] = []  # By object and surface. Each material has its own.
var _inside_materials: Dictionary[int, Material] = {}  # Those that matter gives.
var _outside_materials: Dictionary[int, Material] = {}


# The shape is a Basis, or null for the one that the node has now.
func _init(root: Mordant3D, shape: Variant) -> void:
	_root = root
	scan = Scan.new(root)
	meshes = scan.meshes
	var support := root.support
	if support == Mordant3D.Support.AUTOMATIC:
		support = Mordant3D.Support.FLOOR if scan.is_scenery else Mordant3D.Support.LOOSE
	is_loose = support == Mordant3D.Support.LOOSE
	var own_shape: Basis = shape if shape != null else _present_shape()
	rig = Rig.new(root, scan, own_shape)
	if support == Mordant3D.Support.FLOOR:
		_anchors = true
	elif support == Mordant3D.Support.BOX:
		_anchors = Transform3D(own_shape) * root.support_box.abs()

	var numbers: Dictionary[Mesh, int] = {}
	var materials: Dictionary[Array, int] = {}
	for object: int in meshes.size():
		var mesh := meshes[object].mesh
		resources.append(mesh)
		bounds = bounds.merge(get_box(object)) if object > 0 else get_box(object)
		_objects.append({
			"mesh": numbers.get_or_add(mesh, numbers.size()),
			"rest": rig.rests[object],
			"first_joint": rig.first_joints[object],
			"bind_count": rig.bind_counts[object],
			"matter": _read_matter(meshes[object], materials),
		})
	_distinct = numbers.keys()
	diagonal = maxf(bounds.size.length(), 1e-6)
	cell = root.cell_size if root.cell_size != 0.0 else maxf(minf(diagonal / 64.0, 0.1), bounds.get_longest_axis_size() / 7900.0)
	key = [_objects, cell, _anchors, _inside_materials.values().map(_id_of), _distinct.map(_version_of)]


func build() -> String:
	if rig.joint_count > _MAX_JOINTS:
		return "its meshes and their bones are more than %d" % _MAX_JOINTS
	for other: Array in _solids.keys():
		var reference_to: WeakRef = _solids[other][0]
		if reference_to.get_ref() == null:
			_solids.erase(other)
	if not _solids.has(key):
		var made := MordantSolid.new()
		var result: Variant = made.build(_distinct.map(Arrays.read), _objects, cell, _anchors)
		if result is String:
			return result
		solid = made
		_solids[key] = [weakref(made), result]
	var known: WeakRef = _solids[key][0]
	solid = known.get_ref()
	cell = _solids[key][1]
	return ""


# Has the node look again when a mesh leaves or changes.
func watch() -> void:
	for mesh: MeshInstance3D in meshes:
		if not mesh.tree_exiting.is_connected(_root._recheck):
			mesh.tree_exiting.connect(_root._recheck)
	for mesh: Mesh in _distinct:
		if not mesh.changed.is_connected(_root._outdate):
			mesh.changed.connect(_root._outdate)


# Unless it must be exact, a mesh may have been hidden since, and the node scaled.
func is_current(is_exact: bool) -> bool:
	var now := Scan.new(_root)
	var known: Dictionary[MeshInstance3D, bool] = {}
	for object: int in meshes.size():
		if not is_instance_valid(meshes[object]) or not _root.is_ancestor_of(meshes[object]) or meshes[object].mesh != resources[object]:
			return false
		known[meshes[object]] = true
	return known.has_all(now.meshes) and now.carrier == scan.carrier and (not is_exact or (now.meshes == meshes and _present_shape() == rig.shape))


func get_box(object: int) -> AABB:
	return rig.rests[object] * resources[object].get_aabb()


# From the node's properties to what the library takes.
func to_pattern(properties: PackedFloat64Array) -> PackedFloat64Array:
	var numbers := properties.duplicate()
	numbers[1] = 1.0 / (properties[1] if properties[1] > 0.0 else diagonal / 8.0)
	for first: int in [3] + range(8, numbers.size(), 3):
		var given := Vector3(numbers[first], numbers[first + 1], numbers[first + 2])
		var vector := rig.shape * given
		if first == 3:
			vector = vector.normalized() * given.length() / diagonal
		for axis: int in 3:
			numbers[first + axis] = vector[axis]
	return numbers


# Null unless the change has new surfaces. Its meta "likes" says whose override material each surface takes, or -1.
func make_mesh(object: int, change: Dictionary) -> ArrayMesh:
	if not change.has("surfaces"):
		return null
	var source := resources[object]
	var surfaces: Array = change["surfaces"]
	var likes := PackedInt32Array(range(_insides[object].size()))
	for inside: int in change["insides"]:
		likes.append(-1 if _inside_materials.has(inside) else _insides[object].find(inside))
		surfaces[likes.size() - 1]["material"] = _inside_materials.get(inside, _outside_materials[inside])
	for surface: int in likes.size():
		if likes[surface] >= 0:
			surfaces[surface]["material"] = source.surface_get_material(likes[surface])
	var mesh := ArrayMesh.new()
	if source is ArrayMesh:
		mesh.blend_shape_mode = (source as ArrayMesh).blend_shape_mode
		for shape: int in (source as ArrayMesh).get_blend_shape_count():
			mesh.add_blend_shape((source as ArrayMesh).get_blend_shape_name(shape))
	mesh.set(&"_surfaces", surfaces)
	mesh.set_meta(&"likes", likes)
	return mesh


# A flipbook is baked at the meshes' own size, so that a crowd of any sizes shares it.
func _present_shape() -> Basis:
	return Basis() if _root.flipbook != null else Rig.shape_of(_root.global_basis, not is_loose)


func _read_matter(node: MeshInstance3D, numbers: Dictionary[Array, int]) -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	var insides: PackedInt32Array = []
	for surface: int in node.mesh.get_surface_count():
		var material := node.get_active_material(surface)
		var matter := _matter_of(material)
		var inside: int = numbers.get_or_add([matter.inside, null if matter.inside != null else material], numbers.size())
		inside %= _MAX_INSIDES
		insides.append(inside)
		_outside_materials.get_or_add(inside, material)
		if matter.inside != null:
			_inside_materials[inside] = matter.inside
		all.append({
			"inside": inside,
			"has_inside_material": _inside_materials.has(inside),
			"is_kept": matter.indestructible,
			"hardness": INF if matter.indestructible else matter.hardness,  # Or old blasts would show if it ceased to be.
			"density": matter.density,
			"strength": INF if matter.strength == 0.0 else matter.strength,
		})
	_insides.append(insides)
	return all


func _matter_of(material: Material) -> MordantMatter:
	var for_the_rest: MordantMatter = null
	for matter: MordantMatter in _root.matter.filter(func(each: Variant) -> bool: return each is MordantMatter):
		if matter._is_for(material):
			return matter
		if for_the_rest == null and matter._is_for_the_rest():
			for_the_rest = matter
	return for_the_rest if for_the_rest != null else MordantMatter.new()


static func _id_of(object: Object) -> int:
	return object.get_instance_id()


# A mesh that has been changed gives another.
static func _version_of(mesh: Mesh) -> Array:
	var id := mesh.get_instance_id()
	if not _versions.has(id):
		for other: int in _versions.keys():
			if not is_instance_id_valid(other):
				_versions.erase(other)
		_versions[id] = 0
		mesh.changed.connect(_count_change.bind(id))
	return [id, _versions[id]]


static func _count_change(id: int) -> void:
	_versions[id] += 1
