@tool
extends RefCounted
# The time that all nodes together have had of the main thread in this frame.

static var _frame: int = -1
static var _spent: int = 0  # In microseconds, as are these.
static var _start: int = 0
static var _limit: float = 0.0


static func begin(milliseconds: float) -> void:
	if _frame != Engine.get_process_frames():
		_frame = Engine.get_process_frames()
		_spent = 0
	_start = Time.get_ticks_usec()
	_limit = milliseconds * 1000.0


# Whether less than that share of it has gone.
static func has_time(share: float = 1.0) -> bool:
	return share == INF or _spent + Time.get_ticks_usec() - _start < share * _limit


static func end() -> void:
	_spent += Time.get_ticks_usec() - _start


# Calls them in order while there is time, and always one, so that no node starves.
static func work(chores: Array[Callable], has_no_limit: bool) -> void:
	while not chores.is_empty():
		var chore: Callable = chores.pop_front()
		if chore.is_valid():  # Its piece may have been retired.
			chore.call()
		if not (has_no_limit or has_time()):
			return
