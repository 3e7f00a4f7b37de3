extends Node3D


func is_blocked():
	return not get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(Vector3.BACK, Vector3.FORWARD)).is_empty()


func _ready():
	var was_blocked = is_blocked()
	$Wall.carve(MordantBrush.ball(Vector3(), 0.8))
	$Wall.slice(Vector3(0, 1.5, 0), Vector3.UP)
	await $Wall.settled
	var works = was_blocked and not is_blocked() and $Wall.load_state($Wall.save_state()) == OK and $Wall.get_pieces().size() == 1
	if works and OS.has_feature("template_release"):
		print("Yes, a release carves, slices, saves and loads")
	get_tree().quit(int(not works))
