extends SceneTree
# With `-- configure [typed]` it writes the project's warnings as errors. Without, it loads every script under those.

const _PREFIX := "debug/gdscript/warnings/"
const _TYPED: Array[String] = ["untyped_declaration", "unsafe_property_access", "unsafe_method_access", "unsafe_call_argument"]


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	if "configure" in arguments:
		_configure("typed" in arguments)
		quit()
	else:
		quit(int(not _load_all("res://")))


func _configure(is_typed: bool) -> void:
	var settings := ConfigFile.new()
	settings.set_value("debug", "gdscript/warnings/directory_rules", {"res://addons": 1})
	for property: Dictionary in ProjectSettings.get_property_list():
		var path: String = property["name"]
		var level: Variant = ProjectSettings.get_setting(path) if path.begins_with(_PREFIX) else null
		if level is int and (level == 1 or (is_typed and path.get_file() in _TYPED)):
			settings.set_value("debug", path.trim_prefix("debug/"), 2)
	settings.save("res://override.cfg")


func _load_all(folder: String) -> bool:
	var is_good := true
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			var script: GDScript = load(folder.path_join(file))
			is_good = script != null and script.can_instantiate() and is_good
	for inner: String in DirAccess.get_directories_at(folder):
		is_good = _load_all(folder.path_join(inner)) and is_good
	return is_good
