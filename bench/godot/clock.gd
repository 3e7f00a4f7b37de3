extends Node
# Times the main thread in each frame, from outside: all that runs from the game's own scripts to the end of the frame's
# deferred calls, and apart from that the physics engine's step.

var ours: PackedFloat64Array = []  # In milliseconds.
var physics: PackedFloat64Array = []

var _mark: int = 0
var _ours: float = 0.0
var _physics: float = 0.0
var _has_stepped: bool = false


static func since(start: int) -> float:
	return (Time.get_ticks_usec() - start) / 1000.0


static func rank(times: PackedFloat64Array, share: float) -> float:
	var sorted := times.duplicate()
	sorted.sort()
	return sorted[roundi(share * (sorted.size() - 1))]


static func summary(times: PackedFloat64Array) -> String:
	return "%.2f ms | %.2f ms | %.2f ms" % [rank(times, 0.5), rank(times, 0.99), rank(times, 1.0)]


func _ready() -> void:
	process_priority = 2000
	process_physics_priority = 2000
	get_tree().physics_frame.connect(_begin)
	get_tree().process_frame.connect(_begin)


func _physics_process(_delta: float) -> void:
	_end.call_deferred(false)


func _process(_delta: float) -> void:
	_end.call_deferred(true)


func _begin() -> void:
	if _has_stepped:
		_physics += since(_mark)
	_has_stepped = false
	_mark = Time.get_ticks_usec()


func _end(is_last: bool) -> void:
	if _mark == 0:
		return
	_ours += since(_mark)
	_mark = Time.get_ticks_usec()
	_has_stepped = not is_last
	if is_last:
		ours.append(_ours)
		physics.append(_physics)
		_ours = 0.0
		_physics = 0.0
