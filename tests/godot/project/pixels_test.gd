@tool
extends "case.gd"
# These need a real renderer. With `--pictures=FOLDER` they save what they compare.

const SKY := Color(0, 1, 0)

var camera := Camera3D.new()
var sun := DirectionalLight3D.new()


func _ready():
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 6
	camera.position = Vector3(0, 2, 10)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = SKY
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.4, 0.4, 0.4)
	add_child(camera)
	sun.rotation = Vector3(-0.5, 0.5, 0)
	add_child(sun)
	RenderingServer.render_loop_enabled = false


func picture():
	await frames(2)
	RenderingServer.force_draw()
	RenderingServer.force_draw()
	var image := get_viewport().get_texture().get_image()
	image.convert(Image.FORMAT_RGB8)
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--pictures="):
			image.save_png("%s/%d.png" % [argument.get_slice("=", 1), Time.get_ticks_msec() + 1000000])
	return image


func color_at(image, place):
	return image.get_pixelv(camera.unproject_position(place))


func is_sky(color):
	return color.g > 0.9 and color.r < 0.1 and color.b < 0.1


# The number of pixels that clearly differ.
func difference(one, other):
	var a = one.get_data()
	var b = other.get_data()
	var count := 0
	for i in range(0, a.size(), 3):
		count += int(absi(a[i] - b[i]) + absi(a[i + 1] - b[i + 1]) + absi(a[i + 2] - b[i + 2]) > 18)
	return count


func noise_texture(is_normal_map = false):
	var noise := FastNoiseLite.new()
	noise.frequency = 0.08
	var image := noise.get_image(64, 64)
	image.convert(Image.FORMAT_RGBA8)
	if is_normal_map:
		image.bump_map_to_normal_map(12)
	return ImageTexture.create_from_image(image)


# A dent in the back makes the node draw every mesh that it reaches, and must change nothing in front.
func expect_the_same_from_the_front(node, mesh, dent):
	var before = await picture()
	mesh.visible = false
	expect(difference(before, await picture()) > 1000, "the mesh is in view")
	mesh.visible = true
	node.carve(MordantBrush.ball(dent, 0.2))
	await settle(node)
	expect(not is_drawn_by_itself(mesh), "the dent lands")
	expect_near(difference(before, await picture()), 0, 25)


func test_a_hole_shows_the_sky_and_heals():
	var node = wall()
	var whole = await picture()
	node.carve(MordantBrush.ball(Vector3(1, 2, 0), 1))
	await settle(node)
	var image = await picture()
	expect(is_sky(color_at(image, Vector3(1, 2, 0))) and not is_sky(color_at(image, Vector3(-1, 2, 0))))
	expect_near(difference(whole, image), PI * 40 * 40, 400)
	node.heal(MordantBrush.ball(Vector3(1, 2, 0), 2))
	await settle(node)
	expect_equal(difference(whole, await picture()), 0)


func test_textures_normal_maps_and_colours_stay_under_any_parent():
	var arrays := SphereMesh.new().get_mesh_arrays()
	arrays[Mesh.ARRAY_COLOR] = PackedColorArray(Array(arrays[Mesh.ARRAY_VERTEX]).map(func(at): return Color(at.x + 0.5, 0.3, at.y + 0.5)))
	arrays[Mesh.ARRAY_TEX_UV2] = Transform2D(1, Vector2()) * arrays[Mesh.ARRAY_TEX_UV]
	var material = paint(Color.WHITE)
	material.vertex_color_use_as_albedo = true
	material.albedo_texture = noise_texture()
	material.normal_enabled = true
	material.normal_texture = noise_texture(true)
	material.emission_enabled = true
	material.emission_on_uv2 = true
	material.emission_energy_multiplier = 0.3
	material.emission_texture = noise_texture()
	for flags in [0, Mesh.ARRAY_FLAG_COMPRESS_ATTRIBUTES]:
		for above in [Basis.from_scale(Vector3(4, 3, 2)), Basis(Vector3(-4, 0, 0), Vector3(1.5, 3, 0), Vector3(0, 0, 2))]:
			for own in [Vector3.ONE, Vector3(1, -1, 1)]:
				var ball := MeshInstance3D.new()
				ball.mesh = ArrayMesh.new()
				ball.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, flags)
				ball.mesh.surface_set_material(0, material)
				ball.scale = own
				var node = over([ball], {"transform": Transform3D(above, Vector3(0, 2, 0))})
				await expect_the_same_from_the_front(node, ball, Vector3(0, 2, -1))
				node.free()


func test_a_shaders_custom_arrays_and_instance_uniforms_stay():
	var arrays := BoxMesh.new().get_mesh_arrays()
	arrays[Mesh.ARRAY_CUSTOM0] = PackedByteArray()
	arrays[Mesh.ARRAY_CUSTOM1] = PackedFloat32Array()
	for at in arrays[Mesh.ARRAY_VERTEX]:
		arrays[Mesh.ARRAY_CUSTOM0].append_array([255 * int(at.x > 0), 0, 0, 0])
		arrays[Mesh.ARRAY_CUSTOM1].append_array([0.0, at.y + 0.5])
	var box := MeshInstance3D.new()
	box.mesh = ArrayMesh.new()
	box.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, Mesh.ARRAY_CUSTOM_RG_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM1_SHIFT)
	box.material_override = ShaderMaterial.new()
	var shader := Shader.new()
	shader.code = """shader_type spatial; instance uniform float blue; varying vec2 own;
		void vertex() { own = vec2(CUSTOM0.x, CUSTOM1.y); } void fragment() { ALBEDO = vec3(own * 0.7, blue); }"""
	box.material_override.shader = shader
	box.set_instance_shader_parameter("blue", 1.0)
	var node = over([box], {"scale": Vector3(4, 4, 1), "position": Vector3(0, 2, 0)})
	await expect_the_same_from_the_front(node, box, Vector3(0, 2, -0.5))
	var whole = await picture()
	var corner = color_at(whole, Vector3(1.9, 0.1, 0))
	expect(corner.r > 0.5 and corner.g < 0.3 and corner.b > 0.5, corner)
	node.piece_created.connect(func(piece): piece.freeze = true)
	node.slice(Vector3(0, 2, 0), Vector3.UP)
	await settle(node)
	expect_near(difference(whole, await picture()), 0, 500)


func test_a_skin_of_four_or_eight_weights_bends_as_before():
	for influences in [4, 8]:
		var skeleton = arm(arm_mesh(influences))
		var node = over([skeleton])
		await bend(skeleton)
		await expect_the_same_from_the_front(node, skeleton.get_child(0), Vector3(1.2, 2, -0.35))
		node.carve(MordantBrush.cylinder(Vector3(1.2, 2, -1), Vector3(1.2, 2, 1), 0.2))
		await settle(node)
		skeleton.reset_bone_poses()
		var image = await picture()
		expect(is_sky(color_at(image, Vector3(0, 3.2, 0))) and not is_sky(color_at(image, Vector3(0, 2.6, 0))))
		node.free()


func test_a_severed_limb_keeps_its_pose():
	var skeleton = arm()
	var node = over([skeleton], {"rotation": Vector3(0, 0.3, 0)})
	await bend(skeleton)
	var whole = await picture()
	node.piece_created.connect(func(piece): piece.freeze = true)
	node.slice(Vector3(0, 0.5, 0), Vector3.UP)
	node.slice(Vector3(1, 2, 0), Vector3.RIGHT, 1)
	await settle(node)
	expect_equal(node.get_pieces().size(), 2)
	expect_near(difference(whole, await picture()), 0, 120)
	skeleton.reset_bone_poses()
	expect(color_at(await picture(), Vector3(2.1, 2, 0)).b > 0.4, "the hand stays where it was cut off")


func test_blend_shapes_go_on_working():
	for mode in [Mesh.BLEND_SHAPE_MODE_NORMALIZED, Mesh.BLEND_SHAPE_MODE_RELATIVE]:
		var arrays := SphereMesh.new().get_mesh_arrays()
		var wide := []
		wide.resize(Mesh.ARRAY_MAX)
		for slot in 3:
			wide[slot] = arrays[slot]
		wide[0] = Transform3D(Basis.from_scale(Vector3(1.5, 1, 1))) * arrays[0]
		var ball := MeshInstance3D.new()
		var mesh := ArrayMesh.new()
		mesh.blend_shape_mode = mode
		mesh.add_blend_shape("wide")
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [wide])
		ball.mesh = mesh
		ball.set_blend_shape_value(0, 0.5)
		var node = over([ball], {"scale": Vector3.ONE * 3, "position": Vector3(0, 2, 0)})
		await expect_the_same_from_the_front(node, ball, Vector3(0, 2, -1.5))
		ball.set_blend_shape_value(0, 0)
		expect(is_sky(color_at(await picture(), Vector3(1.7, 2, 0))))
		node.free()


func test_override_materials_are_followed_and_an_inside_keeps_its_own():
	var node = wall({"matter": [matter({"inside": paint(Color.BLUE)})]})
	var mesh: MeshInstance3D = node.get_child(0)
	mesh.set_surface_override_material(0, paint(Color.RED))
	node.carve(MordantBrush.ball(Vector3(0, 2, 0.7), 0.7))
	await settle(node)
	for override in [null, paint(Color.WHITE), null]:
		mesh.material_override = override
		var image = await picture()
		var outside = color_at(image, Vector3(2, 2, 0))
		var inside = color_at(image, Vector3(0, 2, 0))
		expect(outside.r > 0.5 and (outside.b > 0.5) == (override != null), outside)
		expect(inside.b > 0.5 and inside.r < 0.3, inside)


func test_an_inside_has_the_material_that_it_lies_under():
	var right = block(Vector3(2, 4, 1), Vector3(1.5, 2, 0))
	right.set_surface_override_material(0, paint(Color.BLUE))
	var node = over([block(Vector3(2, 4, 1), Vector3(-1.5, 2, 0), paint(Color.RED)), right])
	node.carve(MordantBrush.capsule(Vector3(-3, 2, 0.6), Vector3(3, 2, 0.6), 0.6))
	await settle(node)
	var image = await picture()
	expect(color_at(image, Vector3(-1.5, 2, 0)).r > 0.5 and color_at(image, Vector3(1.5, 2, 0)).r < 0.3)
	right.set_surface_override_material(0, paint(Color.RED))
	expect(color_at(await picture(), Vector3(1.5, 2, 0)).r > 0.5)


func test_light_falls_through_a_hole():
	sun.shadow_enabled = true
	sun.directional_shadow_max_distance = 20
	sun.rotation = Vector3(0, PI / 4, 0)
	add_child(block(Vector3(9, 9, 0.1), Vector3(0, 2, -2), paint(Color.WHITE)))
	var node = over([block(Vector3(2, 4, 0.1), Vector3(1, 2, 0))])
	var dark = color_at(await picture(), Vector3(-1, 2, 0))
	node.carve(MordantBrush.ball(Vector3(1, 2, 0), 0.7))
	await settle(node)
	var image = await picture()
	expect(color_at(image, Vector3(-1, 2, 0)).r > dark.r + 0.2)
	expect_near(color_at(image, Vector3(-1, 3.4, 0)).r, dark.r, 0.02)


func test_a_lightmap_stays():
	var node = wall()
	var mesh: MeshInstance3D = node.get_child(0)
	mesh.mesh.add_uv2 = true
	var image := Image.create_empty(8, 8, false, Image.FORMAT_RGBAH)
	image.fill(Color(2, 0, 0))
	var layers := Texture2DArray.new()
	layers.create_from_images([image, image])
	var unlit = await picture()
	var lightmap := LightmapGI.new()
	var data := LightmapGIData.new()
	data.lightmap_textures = [layers]
	add_child(lightmap)
	data.add_user(lightmap.get_path_to(mesh), Rect2(0, 0, 1, 1), 0, -1)
	lightmap.light_data = data
	expect(difference(unlit, await picture()) > 1000, "the lightmap shows")
	await expect_the_same_from_the_front(node, mesh, Vector3(0, 2, -0.3))


func test_the_glow_is_only_near_the_cuts():
	var node = over([block(Vector3(6, 4, 0.5), Vector3(0, 2, 0), paint(Color.BLACK))])
	var plain = await picture()
	node.get_child(0).material_overlay = load("res://addons/mordant/glow.tres")
	expect_equal(difference(plain, await picture()), 0)
	node.carve(MordantBrush.cylinder(Vector3(0, 2, -1), Vector3(0, 2, 1), 1))
	await settle(node)
	var image = await picture()
	expect(color_at(image, Vector3(1.04, 2, 0)).r > 0.5 and color_at(image, Vector3(1.3, 2, 0)).r < 0.2)


# What many partial uploads have left must be what one whole upload gives.
func expect_the_same_when_loaded(node):
	var patched = await picture()
	node.load_state(node.save_state())
	expect_equal(difference(patched, await picture()), 0)


func test_a_spray_mostly_uploads_ranges_and_they_add_up():
	var node = wall({"matter": [matter({"inside": paint(Color.BLUE)})], "support": Mordant3D.Support.FLOATING})
	node.get_child(0).mesh.material = paint(Color.WHITE)
	node.get_child(0).mesh.material.albedo_texture = noise_texture()
	var meshes := {}
	for t in 150:
		var splash := MordantBrush.ball(Vector3(2.6 * sin(0.11 * t), 2 + 1.6 * sin(0.17 * t), 0.3), 0.3)
		if t % 7 == 6:
			node.heal(splash)
		else:
			node.carve(splash)
		node.flush()
		meshes[node.get_child(0).get_base()] = true
	expect(meshes.size() < 15, meshes.size())
	await expect_the_same_when_loaded(node)
	for share in [0.1, 0.15, 0.2, 0.6, 0.55, 0.3]:
		node.progress = share
		node.flush()
	await expect_the_same_when_loaded(node)


func test_ranges_add_up_with_wide_indices_too():
	var ball := MeshInstance3D.new()
	ball.mesh = SphereMesh.new()
	ball.mesh.radial_segments = 300
	ball.mesh.rings = 230
	var node = over([ball], {"scale": Vector3.ONE * 5, "position": Vector3(0, 2, 0), "collision_enabled": false})
	var whole = await picture()
	for x in [-0.8, 0.0, 0.8]:
		node.carve(MordantBrush.ball(Vector3(x, 2, 2.4), 0.4))
		node.flush()
	expect(difference(whole, await picture()) > 1000)
	await expect_the_same_when_loaded(node)


func test_a_flipbook_looks_as_the_carving_does():
	var images := []
	for book in [null, MordantFlipbook.new()]:
		var skeleton = arm()
		var node = over([skeleton], {"flipbook": book, "support": Mordant3D.Support.FLOATING})
		await bend(skeleton)
		images.append(await picture())
		node.progress = 0.5
		await settle(node)
		images.append(await picture())
		node.progress = 1
		await settle(node)
		images.append(await picture())
		node.free()
	expect(difference(images[0], images[1]) > 500)
	expect_near(difference(images[1], images[4]), 0, 5)
	expect_equal(difference(images[5], await picture()), 0)
