@tool
extends RefCounted
# Emits a node's signal at the end of a frame, unless it no longer holds.


static func emit(news: Signal, argument: Variant) -> void:
	var node := news.get_object() as Mordant3D
	if node == null:
		return
	if news == node.settled:
		if node.is_settled():
			news.emit()
	elif typeof(argument) != TYPE_OBJECT or is_instance_valid(argument):
		news.emit(argument)
