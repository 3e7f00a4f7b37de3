@tool
extends Node3D
# What a test is a method of. All that it adds under itself goes with it.

var errors
var checks := 0


func expect(holds, what = ""):
	checks += 1
	if not holds:
		push_error("It does not hold: %s" % [what])


func expect_equal(value, wanted):
	expect(value == wanted, "%s is %s" % [value, wanted])


func expect_near(value, wanted, slack):
	var miss = (value - wanted).length() if value is Vector3 else absf(value - wanted)
	expect(miss <= slack, "%s is within %s of %s" % [value, slack, wanted])


func expect_error(words):
	expect(not errors.take(words).is_empty(), 'an error says "%s"' % words)


func frames(count):
	for i in count:
		await get_tree().process_frame


func ticks(count):
	for i in count:
		await get_tree().physics_frame


func until(condition, what = "it came about in time"):
	var deadline := Time.get_ticks_msec() + 60000
	var holds = condition.call()
	while not holds and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
		holds = condition.call()
	expect(holds, what)


# Its signals have also come by then.
func settle(node):
	await until(node.is_settled, "it settles")
	await frames(2)
	await ticks(1)


# Returns a list that gains the argument of each emission.
func record(of_signal):
	var all := []
	of_signal.connect(func(argument = null): all.append(argument))
	return all


func ray(from, to):
	return get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))


# Whether physics has something on a line along z.
func is_blocked(at):
	return not ray(at + Vector3(0, 0, 3), at - Vector3(0, 0, 3)).is_empty()


func paint(color, material_name = ""):
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.resource_name = material_name
	return material


func block(size, at = Vector3(), material = null):
	var node := MeshInstance3D.new()
	node.mesh = BoxMesh.new()
	node.mesh.size = size
	node.mesh.material = material
	node.position = at
	return node


func over(children, properties = {}, parent = self):
	var node := Mordant3D.new()
	for child in children:
		node.add_child(child)
	for property in properties:
		node.set(property, properties[property])
	if parent != null:
		parent.add_child(node)
	return node


# It stands on y = 0, and has a volume of 12.
func wall(properties = {}, parent = self):
	return over([block(Vector3(6, 4, 0.5), Vector3(0, 2, 0))], properties, parent)


func matter(properties):
	var made := MordantMatter.new()
	for property in properties:
		made.set(property, properties[property])
	return made


func with_shape(body, shape, at = Vector3(), parent = self):
	var collision := CollisionShape3D.new()
	collision.shape = shape
	body.add_child(collision)
	body.position = at
	if parent != null:
		parent.add_child(body)
	return body


func box_shape(size):
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func ground():
	return with_shape(StaticBody3D.new(), box_shape(Vector3(100, 1, 100)), Vector3(0, -0.5, 0))


# A skinned bar from y = 0 to 4, with an elbow at 2, that holds a rigid block at its end.
func arm(mesh = null):
	var skeleton := Skeleton3D.new()
	skeleton.add_bone("upper")
	skeleton.add_bone("lower")
	skeleton.set_bone_parent(1, 0)
	skeleton.set_bone_rest(1, Transform3D(Basis(), Vector3(0, 2, 0)))
	skeleton.reset_bone_poses()
	var limb := MeshInstance3D.new()
	limb.mesh = mesh if mesh != null else arm_mesh()
	limb.skeleton = ^".."
	skeleton.add_child(limb)
	var hand := BoneAttachment3D.new()
	hand.bone_name = "lower"
	hand.add_child(block(Vector3(1, 0.6, 1), Vector3(0, 2.2, 0), paint(Color.BLUE)))
	skeleton.add_child(hand)
	return skeleton


func arm_mesh(influences = 4):
	var box := BoxMesh.new()
	box.size = Vector3(0.6, 4, 0.6)
	box.subdivide_height = 7
	var arrays := box.get_mesh_arrays()
	arrays[Mesh.ARRAY_VERTEX] = Transform3D(Basis(), Vector3(0, 2, 0)) * arrays[Mesh.ARRAY_VERTEX]
	arrays[Mesh.ARRAY_BONES] = PackedInt32Array()
	arrays[Mesh.ARRAY_WEIGHTS] = PackedFloat32Array()
	for vertex in arrays[Mesh.ARRAY_VERTEX]:
		var share := clampf(vertex.y - 1.5, 0, 1)
		for i in influences:
			arrays[Mesh.ARRAY_BONES].append(int(i == influences - 1))
			arrays[Mesh.ARRAY_WEIGHTS].append(1 - share if i == 0 else share if i == influences - 1 else 0.0)
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.surface_set_material(0, paint(Color.RED))
	return mesh


# Its forearm then runs from (0, 2, 0) to (2, 2, 0).
func bend(skeleton):
	skeleton.set_bone_pose_rotation(1, Quaternion(Vector3.BACK, -PI / 2))
	await frames(2)


func is_drawn_by_itself(node):
	return node.get_base() == node.mesh.get_rid()
