extends Node
## Plays the demo as a player would. It quits with an error unless each thing has come about.

const Enemy := preload("enemy.gd")
const Player := preload("player.gd")

var _has_failed: bool = false

@onready var _player: Player = $"../Player"
@onready var _enemy: Enemy = $"../Enemy"
@onready var _level: Mordant3D = $"../World/Level"
@onready var _bridge: Mordant3D = $"../World/Bridge"
@onready var _caption: Label = $"../Help"


func _ready() -> void:
	_caption.add_theme_font_size_override("font_size", 30)
	await _aim("Blast a wall", Vector3(0, 0.7, 2.25))
	_expect(not _has_way(), "the enemy has no way to come")
	await _use(Player.Tool.BLAST, _level)
	await _wait(1.2)
	for i: int in 200:  # It is baked in the background.
		if not _has_way():
			await _wait(0.1)
	_expect(_has_way(), "navigation leads through the hole")
	await _walk_to(Vector3(0, 0, 0))
	_expect(_player.position.z < 0.5, "the player is through the wall")

	await _aim("Slice a pillar", Vector3(-4, 1.7, -6))
	await _use(Player.Tool.BLADE, _level)
	var top := _level.get_pieces()[-1]
	var height := top.global_position.y
	await _wait(2.2)
	_expect(top.mass > 1000.0 and top.global_position.y < height - 0.5, "the pillar's top has fallen")

	for i: int in 100:
		if _enemy.position.distance_to(_player.position) > 4.0:
			await _look_at(_enemy.position + Vector3(0, 1.3, 0), 0.2)
	_expect(_enemy.position.distance_to(_player.position) <= 4.0, "the enemy has come")
	await _aim("Burn an enemy", _enemy.position + Vector3(0, 1.3, 0))
	await _look_at(_enemy.position + Vector3(0, 1.3, 0), 0.1)
	_player.tool = Player.Tool.FIRE
	_player.use_tool()
	for i: int in 50:
		if is_instance_valid(_enemy):
			await _look_at(_enemy.position + Vector3(0, 1.1, 0), 0.1)
	_expect(not is_instance_valid(_enemy), "the enemy has burnt away")

	await _walk_to(Vector3(0.5, 0, -4))
	var whole := _bridge.get_volume()
	await _aim("Bring a bridge down", Vector3(0, 2.2, -13.55))
	await _use(Player.Tool.BLAST, _bridge)
	await _wait(2.5)
	_expect(_bridge.get_volume() < whole - 15.0, "the bridge's span has fallen")
	get_tree().quit(int(_has_failed))


func _expect(holds: bool, what: String) -> void:
	print(("Yes, " if holds else "NO: ") + what)
	_has_failed = _has_failed or not holds


func _wait(seconds: float) -> void:
	await get_tree().create_timer(seconds, false, true).timeout


func _look_at(place: Vector3, seconds: float) -> void:
	var way := place - _player.camera.global_position
	var turn := create_tween().set_parallel().set_trans(Tween.TRANS_SINE)
	turn.tween_property(_player, "rotation:y", atan2(-way.x, -way.z), seconds)
	turn.tween_property(_player.camera, "rotation:x", asin(way.normalized().y), seconds)
	await turn.finished


func _has_way() -> bool:
	var path := NavigationServer3D.map_get_path(_player.get_world_3d().navigation_map, _enemy.position, _player.position, true)
	return not path.is_empty() and path[-1].distance_to(_player.position) < 1.0


func _aim(caption: String, place: Vector3) -> void:
	_caption.text = caption
	await _look_at(place, 0.6)


func _use(tool: Player.Tool, target: Mordant3D) -> void:
	_player.tool = tool
	_player.use_tool()
	await target.settled


func _walk_to(place: Vector3) -> void:
	await _look_at(place + Vector3(0, 1.5, -4), 0.3)
	for tick: int in 600:
		var way := _player.basis.inverse() * (place - _player.position)
		_player.steering = Vector2(way.x, way.z).normalized()
		await get_tree().physics_frame
		if Vector2(way.x, way.z).length() < 0.2:
			break
	_player.steering = Vector2()
