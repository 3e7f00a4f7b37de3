extends CharacterBody3D
## Walks to its quarry as soon as there is a way, and burns away from where it is lit.

const Figure := preload("figure.gd")

@export var quarry: Node3D

var _phase: float = 0.0

@onready var _agent: NavigationAgent3D = $Agent
@onready var _flesh: Mordant3D = $Flesh
@onready var _figure: Figure = $Flesh/Figure


func _physics_process(delta: float) -> void:
	_agent.target_position = quarry.global_position
	var way := (_agent.get_next_path_position() - global_position).slide(Vector3.UP)
	var walks := _agent.is_target_reachable() and not _agent.is_target_reached() and not way.is_zero_approx()
	velocity = (way.normalized() * 1.5 if walks else Vector3()) + Vector3(0, velocity.y - 9.8 * delta, 0)
	move_and_slide()
	if walks:
		rotation.y = lerp_angle(rotation.y, atan2(way.x, way.z), 8.0 * delta)
	if walks or _flesh.progress > 0.0:
		_phase += 6.0 * delta
	_figure.stride(_phase)


func burn(from: Vector3) -> void:
	if _flesh.progress == 0.0:
		_flesh.spread_from(from)
		create_tween().tween_property(_flesh, "progress", 1.0, 3.0).from(0.01).finished.connect(queue_free)
