@tool
@icon("icons/piece_3d.svg")
class_name MordantPiece3D
extends RigidBody3D
## A piece that has fallen from a [Mordant3D].
##
## That node makes it, and announces it with [signal Mordant3D.piece_created]. That node's edits also reach its pieces,
## while the methods here reach this piece alone. It lasts until it is the oldest of too many, or falls out of the
## world, or you free it or that node.

const _Edit := preload("internal/edit.gd")

## The node that it came from.
var source: Mordant3D:
	get:
		return _source
## The same number on every peer, and after a load. A later piece has a higher one.
var id: int:
	get:
		return _id

var _source: Mordant3D
var _id: int = 0


## As [method Mordant3D.carve].
func carve(brush: MordantBrush) -> Error:
	return _edit(_Edit.of_brush(_Edit.Kind.CARVE, brush))


## As [method Mordant3D.heal]. It gives back only what the piece fell with.
func heal(brush: MordantBrush) -> Error:
	return _edit(_Edit.of_brush(_Edit.Kind.HEAL, brush))


## As [method Mordant3D.slice]. The largest part stays this piece.
func slice(point: Vector3, normal: Vector3, radius: float = INF, max_hardness: float = INF) -> Error:
	return _edit(_Edit.of_blade(point, normal, radius, max_hardness))


## As [method Mordant3D.shatter].
func shatter(brush: MordantBrush, shards: int = 8) -> Error:
	return _edit(_Edit.of_brush(_Edit.Kind.SHATTER, brush, shards))


func _edit(edit: _Edit) -> Error:
	if not is_instance_valid(_source):
		push_error("This MordantPiece3D has no Mordant3D.")
		return ERR_UNCONFIGURED
	edit.target = _id
	return _source._edit(edit)


func _get_configuration_warnings() -> PackedStringArray:
	return ["A Mordant3D makes these as it breaks. For a prop, put a Mordant3D in a RigidBody3D."]
