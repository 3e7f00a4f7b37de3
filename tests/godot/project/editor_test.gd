@tool
extends "case.gd"
# These run in the editor.


func warnings_of(node):
	return "\n".join(node._get_configuration_warnings())


func test_progress_is_previewed_and_never_saved_into_the_mesh():
	var node = wall()
	var mesh: MeshInstance3D = node.get_child(0)
	mesh.owner = node
	var source := mesh.mesh
	var save = func():
		var scene := PackedScene.new()
		scene.pack(node)
		ResourceSaver.save(scene, "user://preview.tscn")
		return FileAccess.get_file_as_string("user://preview.tscn")
	expect(Engine.is_editor_hint() and node._site == null, "nothing is built until it is needed")
	for share in [0.8, 0.4]:
		node.progress = share
		await frames(2)
		expect_near(node.get_volume(), 12 * (1 - share), 1)
	expect(not is_drawn_by_itself(mesh) and mesh.mesh == source and node.get_child_count(true) == 1)
	var text = save.call()
	expect("progress = 0.4" in text and "BoxMesh" in text and "ArrayMesh" not in text and text.length() < 1000, text)
	var before = node.get_state_hash()
	node.noise_seed = 9
	await frames(2)
	expect(node.get_state_hash() != before)
	mesh.mesh.size.x = 3
	await frames(2)
	expect_near(node.get_volume(), 6 * 0.6, 0.6)
	node.progress = 0
	await frames(2)
	expect(is_drawn_by_itself(mesh))


func test_a_flipbook_is_previewed_too():
	var book := MordantFlipbook.new()
	book.steps = 4
	var node = over([block(Vector3.ONE)], {"flipbook": book})
	node.progress = 0.5
	await frames(2)
	expect(not is_drawn_by_itself(node.get_child(0)))


func test_a_preview_may_be_freed_or_undone():
	var node = wall({"progress": 0.3})
	await frames(2)
	remove_child(node)
	await frames(2)
	add_child(node)
	await frames(2)
	var mesh = node.get_child(0)
	mesh.reparent(self)
	await frames(2)
	expect(is_drawn_by_itself(mesh))
	node.free()


func test_warnings_name_what_is_wrong():
	expect_equal(warnings_of(wall()), "")
	expect("nothing to carve" in warnings_of(over([])))
	expect("GridMap" in warnings_of(over([GridMap.new(), block(Vector3.ONE)])))
	expect("Put a Mordant3D inside it" in warnings_of(over([RigidBody3D.new(), block(Vector3.ONE)])))
	expect("8,000 cells" in warnings_of(over([block(Vector3(100, 1, 1))], {"cell_size": 0.001})))
	expect("none of the meshes has" in warnings_of(wall({"matter": [matter({"material_name": "oak"})]})))
	expect("bears load" in warnings_of(wall({"matter": [matter({"strength": 9.0})], "support": Mordant3D.Support.LOOSE})))
	expect("support_box" in warnings_of(wall({"support": Mordant3D.Support.BOX, "support_box": AABB(Vector3(9, 9, 9), Vector3.ONE)})))


func test_each_class_has_an_icon_and_each_number_a_range():
	var classes = ProjectSettings.get_global_class_list()
	expect_equal(classes.size(), 5)
	for each in classes:
		expect(load(each.icon) is Texture2D, each.icon)
		for property in load(each.path).get_script_property_list():
			if property.usage & PROPERTY_USAGE_EDITOR and property.type in [TYPE_INT, TYPE_FLOAT]:
				expect(property.hint != PROPERTY_HINT_NONE, property.name)
