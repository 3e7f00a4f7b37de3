extends CPUParticles3D
## One burst of specks, which then frees itself.


func _init(places: PackedVector3Array, tint: Color, size: float, rise: float) -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = tint
	var speck := BoxMesh.new()
	speck.size = Vector3.ONE * size
	speck.material = material
	mesh = speck
	emission_shape = EMISSION_SHAPE_POINTS
	emission_points = places
	amount = places.size()
	gravity = Vector3(0, rise, 0)
	spread = 180.0
	initial_velocity_max = 0.8
	lifetime = 0.7
	explosiveness = 1.0
	one_shot = true
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	finished.connect(queue_free)
