@tool
@icon("icons/brush.svg")
class_name MordantBrush
extends RefCounted
## A shape in world space, with which a [Mordant3D] is carved, healed or shattered.
##
## Make one with [method ball], [method capsule], [method cylinder] or [method box].
## [codeblock]
## var splash := MordantBrush.ball(hit_position, 0.5)
## splash.roughness = 0.3
## $Wall.carve(splash)
## [/codeblock]

## From 0 to 1. At 1 the brush acts at once. Below that, each use goes this share of the way, as acid does.
var strength: float = 1.0
## From 0 to 1: the share of the radius by which the edge moves in and out.
var roughness: float = 0.0
## The speed, in metres a second, at which the pieces that it frees fly from its middle. Shards fly out of their crater.
var push: float = 0.0

var _shape: int = 0  # As the library numbers them: capsule, cylinder, box.
var _from: Vector3
var _to: Vector3
var _size: Vector3
var _rotation: Quaternion
var _radius: float = 0.0


## Returns a ball. Keep its [param radius] at twice [member Mordant3D.cell_size] or more, or it is angular.
static func ball(center: Vector3, radius: float) -> MordantBrush:
	return capsule(center, center, radius)


## Returns a capsule, whose round ends have their centres at [param from] and [param to].
static func capsule(from: Vector3, to: Vector3, radius: float) -> MordantBrush:
	var brush := MordantBrush.new()
	brush._from = from
	brush._to = to
	brush._radius = radius
	return brush


## Returns a cylinder, with flat ends at [param from] and [param to].
static func cylinder(from: Vector3, to: Vector3, radius: float) -> MordantBrush:
	var brush := capsule(from, to, radius)
	brush._shape = 1
	return brush


## Returns a box, as for a doorway. To cut right through a wall, make it a little thicker than that.
static func box(center: Vector3, size: Vector3, rotation: Quaternion = Quaternion.IDENTITY) -> MordantBrush:
	var brush := ball(center, 0.0)
	brush._shape = 2
	brush._size = size
	brush._rotation = rotation
	return brush
