extends Node3D
# Prints tables for docs/performance.md. The arguments after `--` name a level and a character in this project.
#
# A real renderer takes the uploads, but it draws nothing: in software that would take both cores.

const Crowd := preload("crowd.gd")
const Grenades := preload("grenades.gd")
const Spray := preload("spray.gd")


func _ready() -> void:
	RenderingServer.render_loop_enabled = false
	print("\n## %s, %d threads\n" % [ProjectSettings.get_setting("physics/3d/physics_engine"), OS.get_processor_count()])
	var models := OS.get_cmdline_user_args()
	var spray := Spray.new()
	add_child(spray)
	await spray.run()
	if models.size() > 0:
		var grenades := Grenades.new()
		add_child(grenades)
		await grenades.run(load("res://" + models[0]) as PackedScene)
	if models.size() > 1:
		var crowd := Crowd.new()
		add_child(crowd)
		await crowd.run(load("res://" + models[1]) as PackedScene)
	get_tree().quit()
