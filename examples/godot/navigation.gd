extends Node3D
## Keeps navigation in squares, and bakes again those that a change has touched.

const _SIDE := 8.0
const _CELL := 0.25
const _BORDER := 1.0  # A square is baked with this much of its neighbours, so that their edges meet.

## What is walked on. Its colliders are read, since those follow the damage.
@export var world: Node3D
@export var area: AABB

var _regions: Dictionary[AABB, NavigationRegion3D] = {}
var _outdated: Dictionary[AABB, bool] = {}
var _bakes: int = 0


func _ready() -> void:
	for x: float in range(area.position.x, area.end.x, _SIDE):
		for z: float in range(area.position.z, area.end.z, _SIDE):
			var region := NavigationRegion3D.new()
			NavigationServer3D.region_set_use_async_iterations(region.get_rid(), false)  # Or it may miss a quick second bake.
			add_child(region)
			_regions[AABB(Vector3(x, area.position.y, z), Vector3(_SIDE, area.size.y, _SIDE)).grow(_BORDER)] = region
	for node: Mordant3D in world.find_children("*", "Mordant3D"):
		node.changed.connect(_outdate)
	_outdate(area)


func _process(_delta: float) -> void:
	if _bakes > 0 or _outdated.is_empty():
		return
	var geometry := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(_make_mesh(area), geometry, world)
	for square: AABB in _outdated:
		var mesh := _make_mesh(square)
		_bakes += 1
		NavigationServer3D.bake_from_source_geometry_data_async(mesh, geometry, _take.bind(square, mesh))
	_outdated.clear()


func _outdate(box: AABB) -> void:
	for square: AABB in _regions:
		if square.intersects(box):
			_outdated[square] = true


func _take(square: AABB, mesh: NavigationMesh) -> void:
	_regions[square].navigation_mesh = mesh
	_bakes -= 1


static func _make_mesh(square: AABB) -> NavigationMesh:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.filter_baking_aabb = square
	mesh.border_size = _BORDER
	mesh.cell_size = _CELL
	mesh.agent_radius = 2.0 * _CELL
	return mesh
