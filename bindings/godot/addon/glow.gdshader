// Makes the rims and the insides of a Mordant3D's cuts glow. Use it as a mesh's material_overlay.
shader_type spatial;
render_mode unshaded, blend_add, depth_draw_never, shadows_disabled;

uniform vec3 color : source_color = vec3(1.0, 0.42, 0.08);
uniform float energy : hint_range(0.0, 16.0) = 2.0;
// As a share of two cells.
uniform float width : hint_range(0.01, 1.0) = 0.6;

varying float nearness;

void vertex() {
	nearness = CUSTOM3.x;
}

void fragment() {
	float heat = clamp(1.0 - (1.0 - nearness) / width, 0.0, 1.0);
	ALBEDO = color * energy * heat * heat;
}
