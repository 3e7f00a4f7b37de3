extends CharacterBody3D
## Walks, looks, and uses a tool on what it looks at.

enum Tool { BLAST, BLADE, ACID, FIRE, MEND }

const Enemy := preload("enemy.gd")

var tool: Tool = Tool.BLAST
var steering: Vector2  ## Added to the keys.

@onready var camera: Camera3D = $Camera


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion != null and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-0.003 * motion.screen_relative.x)
		camera.rotation.x = clampf(camera.rotation.x - 0.003 * motion.screen_relative.y, -1.5, 1.5)
	var click := event as InputEventMouseButton
	if click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		if Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
			use_tool()
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _physics_process(delta: float) -> void:
	var way := (steering + Vector2(_axis(KEY_A, KEY_D), _axis(KEY_W, KEY_S))).limit_length()
	var jumps := is_on_floor() and Input.is_physical_key_pressed(KEY_SPACE)
	velocity = basis * Vector3(4.5 * way.x, 5.0 if jumps else velocity.y - 12.0 * delta, 4.5 * way.y)
	move_and_slide()
	var is_held := Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT) and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	if is_held and tool in [Tool.ACID, Tool.MEND]:
		use_tool()


func use_tool() -> void:
	var from := camera.global_position
	var to := from - 40.0 * camera.global_basis.z
	var hit := get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to, 3, [get_rid()]))
	var collider: Object = hit.get("collider")
	var target := Mordant3D.find(collider)
	if target == null:
		return
	var at: Vector3 = hit["position"]
	if collider is Enemy:
		at = target.raycast(from, to).get("position", at)  # Physics knows only its capsule.
	match tool:
		Tool.BLAST:
			var blast := MordantBrush.ball(at, 1.7)
			blast.push = 9.0
			target.shatter(blast, 28)
		Tool.BLADE:
			target.slice(at, camera.global_basis * Vector3(-1.4, 1, 0), 1.6)
		Tool.ACID:
			var splash := MordantBrush.ball(at, 0.4)
			splash.strength = 0.3
			splash.roughness = 0.3
			target.carve(splash)
		Tool.FIRE:
			if collider is Enemy:
				(collider as Enemy).burn(at)
		Tool.MEND:
			var patch := MordantBrush.ball(at, 2.0)
			patch.strength = 0.1
			target.heal(patch)


static func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
