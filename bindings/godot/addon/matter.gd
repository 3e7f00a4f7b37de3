@tool
@icon("icons/matter.svg")
class_name MordantMatter
extends Resource
## What the surfaces of one material are made of.
##
## Add it to [member Mordant3D.matter]. One that has neither a [member material] nor a [member material_name] is for
## all the surfaces that no other is for.

## The material that it is for.
@export var material: Material:
	set(value):
		material = value
		emit_changed()
## Or that material's [member Resource.resource_name], as an imported scene has it. It may have the wildcards of
## [method String.match].
@export var material_name: String = "":
	set(value):
		material_name = value
		emit_changed()
## What its cuts are drawn with, with UVs in metres. Without one, they have the material itself, in the colour that is
## most usual on that part.
@export var inside: Material:
	set(value):
		inside = value
		emit_changed()
## If [code]true[/code], it never erodes or falls, and it holds up what touches it.
@export var indestructible: bool = false:
	set(value):
		indestructible = value
		emit_changed()
## How many times more slowly brushes eat it. At 10, a hole opens only after several uses, and at most ten.
@export_range(0.01, 1000.0, 0.01, "or_greater", "exp") var hardness: float = 1.0:
	set(value):
		hardness = value
		emit_changed()
## For the mass of pieces, and for load.
@export_range(1.0, 20000.0, 1.0, "or_greater", "exp", "suffix:kg/m³") var density: float = 1000.0:
	set(value):
		density = value
		emit_changed()
## The height of a column of it that can just stand. What damage leaves too thin for its load then breaks. Start from
## ten times the object's height, or for a span from 3 × its length² / its depth. At 0, any thread of it holds any weight.
@export_range(0.0, 1000.0, 0.1, "or_greater", "suffix:m") var strength: float = 0.0:
	set(value):
		strength = value
		emit_changed()


func _is_for(other: Material) -> bool:
	return other != null and (other == material or (material_name != "" and other.resource_name.match(material_name)))


func _is_for_the_rest() -> bool:
	return material == null and material_name == ""
