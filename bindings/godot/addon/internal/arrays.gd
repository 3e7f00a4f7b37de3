@tool
extends RefCounted
# Reads a Mesh for the extension.


static func read(mesh: Mesh) -> Dictionary:
	var own := mesh as ArrayMesh
	var surfaces: Array[Dictionary] = []
	for surface: int in mesh.get_surface_count():
		var arrays := mesh.surface_get_arrays(surface)
		for custom: int in 4:
			if arrays.size() == Mesh.ARRAY_MAX and arrays[Mesh.ARRAY_CUSTOM0 + custom] is PackedByteArray and own != null:
				var bytes: PackedByteArray = arrays[Mesh.ARRAY_CUSTOM0 + custom]
				var shift := Mesh.ARRAY_FORMAT_CUSTOM_BASE + custom * Mesh.ARRAY_FORMAT_CUSTOM_BITS
				arrays[Mesh.ARRAY_CUSTOM0 + custom] = _to_floats(bytes, own.surface_get_format(surface) >> shift & Mesh.ARRAY_FORMAT_CUSTOM_MASK)
		var has_shapes := own != null and own.get_blend_shape_count() > 0
		surfaces.append({"arrays": arrays, "blend_shapes": own.surface_get_blend_shape_arrays(surface) if has_shapes else []})
	return {"surfaces": surfaces, "is_normalized": own != null and own.blend_shape_mode == Mesh.BLEND_SHAPE_MODE_NORMALIZED}


static func _to_floats(bytes: PackedByteArray, format: int) -> PackedFloat32Array:
	var floats: PackedFloat32Array = []
	for at: int in range(0, bytes.size(), 1 if format <= Mesh.ARRAY_CUSTOM_RGBA8_SNORM else 2):
		if format == Mesh.ARRAY_CUSTOM_RGBA8_UNORM:
			floats.append(bytes[at] / 255.0)
		elif format == Mesh.ARRAY_CUSTOM_RGBA8_SNORM:
			floats.append(maxf(bytes.decode_s8(at) / 127.0, -1.0))
		else:
			floats.append(bytes.decode_half(at))
	return floats
