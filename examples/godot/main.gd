extends Node3D
## A yard to wreck. With `-- --tour` it plays by itself.

const Player := preload("player.gd")
const Puffs := preload("puffs.gd")
const Tour := preload("tour.gd")

const _SAVE := "user://yard.save"

@onready var _player: Player = $Player
@onready var _help: Label = $Help
@onready var _saved: Array[Mordant3D] = [$World/Level, $World/Bridge]


func _ready() -> void:
	for node: Mordant3D in find_children("*", "Mordant3D"):
		node.crumbled.connect(_puff.bind(Color(0.5, 0.42, 0.35), 0.07, -9.0))
	var flesh: Mordant3D = $Enemy/Flesh
	flesh.max_embers = 6
	flesh.embers_emitted.connect(_puff.bind(Color(1.0, 0.6, 0.15), 0.025, 3.0))
	_choose(Player.Tool.BLAST)
	if "--tour" in OS.get_cmdline_user_args():
		add_child(Tour.new())


func _unhandled_key_input(event: InputEvent) -> void:
	var key := (event as InputEventKey).physical_keycode if event.is_pressed() else KEY_NONE
	if key >= KEY_1 and key < KEY_1 + Player.Tool.size():
		_choose((key - KEY_1) as Player.Tool)
	elif key == KEY_ESCAPE:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif key == KEY_F5:
		var file := FileAccess.open(_SAVE, FileAccess.WRITE)
		file.store_var(_saved.map(func(node: Mordant3D) -> PackedByteArray: return node.save_state()))
	elif key == KEY_F9 and FileAccess.file_exists(_SAVE):
		var states: Array = FileAccess.open(_SAVE, FileAccess.READ).get_var()
		for i: int in _saved.size():
			var bytes: PackedByteArray = states[i]
			_saved[i].load_state(bytes)
	elif key == KEY_R:
		get_tree().reload_current_scene()


func _choose(tool: Player.Tool) -> void:
	_player.tool = tool
	var names: PackedStringArray = []
	for each: String in Player.Tool:
		names.append(("[%d %s]" if Player.Tool[each] == tool else "%d %s") % [names.size() + 1, each.to_lower()])
	_help.text = "    ".join(names) + "\nClick to use it. WASD, Space and the mouse move. F5 saves, F9 loads, R starts again."


func _puff(places: PackedVector3Array, tint: Color, size: float, rise: float) -> void:
	add_child(Puffs.new(places, tint, size, rise))
