@tool
extends RefCounted
# What the editor says about a Mordant3D.

const Model := preload("model.gd")


static func of(node: Mordant3D) -> PackedStringArray:
	if not node.is_inside_tree():
		return []
	var model := Model.new(node, null)
	var warnings := model.scan.left_out
	if model.meshes.is_empty():
		warnings.append("There is nothing to carve. Put a visible MeshInstance3D under this node, or a scene that has some.")
		return warnings
	if node._problem != "" and node._problem != Model.NO_MESHES:
		warnings.append("It could not be built: %s." % node._problem)
	if model.bounds.get_longest_axis_size() > 7990.0 * model.cell:
		warnings.append("The meshes are more than 8,000 cells across. Raise cell_size, or use several nodes.")
	if node.support == Mordant3D.Support.BOX and not (Transform3D(model.rig.shape) * node.support_box.abs()).intersects(model.bounds.grow(model.cell)):
		warnings.append("support_box holds none of the meshes.")
	for index: int in node.matter.size():
		var matter: MordantMatter = node.matter[index] if node.matter[index] is MordantMatter else null
		if matter == null:
			warnings.append("Matter %d is empty." % index)
		elif not matter._is_for_the_rest() and not model.meshes.any(_has_material.bind(matter)):
			warnings.append("Matter %d is for a material that none of the meshes has." % index)
		elif matter.strength > 0.0 and (model.is_loose or node.support == Mordant3D.Support.FLOATING):
			warnings.append("Matter %d has a strength, but only what stands on a floor or in a box bears load." % index)
	return warnings


static func _has_material(mesh: MeshInstance3D, matter: MordantMatter) -> bool:
	return range(mesh.mesh.get_surface_count()).map(mesh.get_active_material).any(matter._is_for)
