@tool
extends Logger
# Collects the errors and warnings of the engine and of scripts.

var _mutex := Mutex.new()
var _messages := []


func _log_error(_function, _file, _line, code, rationale, _editor_notify, _error_type, script_backtraces):
	var places := ""
	for trace in script_backtraces:
		for frame in mini(trace.get_frame_count(), 4):
			places += " %s:%d" % [trace.get_frame_file(frame).get_file(), trace.get_frame_line(frame)]
	_mutex.lock()
	_messages.append(code + " " + rationale + places)
	_mutex.unlock()


# Removes and returns those that have the words.
func take(words := ""):
	_mutex.lock()
	var taken := _messages.filter(func(message): return words == "" or words in message)
	_messages = _messages.filter(func(message): return message not in taken)
	_mutex.unlock()
	return taken
