@tool
extends Node
# Runs the suites that follow `--`, each as NAME or NAME:WORDS_OF_A_TEST. An error that a test did not expect fails it.

const Log := preload("log.gd")


# Unhindered, frames would leave the engine's other threads no time.
func _process(_delta):
	OS.delay_usec(200)


func _ready():
	if Engine.is_editor_hint():
		if get_parent() != get_tree().root:  # The editor has opened the main scene.
			return
		await get_tree().create_timer(3).timeout
	var errors := Log.new()
	OS.add_logger(errors)
	var count := 0
	var failures := 0
	await get_tree().process_frame
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--"):
			continue
		var suite = load("res://%s_test.gd" % argument.get_slice(":", 0))
		for method in suite.get_script_method_list() if suite != null and suite.can_instantiate() else []:
			if not method.name.begins_with("test_") or (":" in argument and argument.get_slice(":", 1) not in method.name):
				continue
			var start := Time.get_ticks_msec()
			var case = suite.new()
			case.name = "Case"
			case.errors = errors
			add_child(case)
			await case.call(method.name)
			await get_tree().process_frame
			if case.checks == 0:
				push_error("It checked nothing.")
			case.free()
			await get_tree().process_frame
			var unexpected: Array = errors.take()
			var has_passed := unexpected.is_empty()
			print("%s  %s (%d ms)" % ["ok    " if has_passed else "FAILED", method.name.substr(5).replace("_", " "), Time.get_ticks_msec() - start])
			for message in unexpected.slice(0, 8):
				print("        ", message)
			count += 1
			failures += int(not has_passed)
	failures += errors.take().size()
	OS.remove_logger(errors)
	print("%d tests, %d failed" % [count, failures])
	get_tree().quit(int(failures > 0 or count == 0))
