// Courses of blocks, laid in the mesh's own space, so that a piece takes its part of them along.
shader_type spatial;

uniform vec3 color : source_color;
uniform vec3 mortar : source_color;
uniform vec2 block = vec2(0.7, 0.3);

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = VERTEX;
	facing = abs(NORMAL);
}

void fragment() {
	vec2 at = (facing.y > 0.7 ? place.xz : facing.x > 0.7 ? place.zy : place.xy) / block;
	at.x += 0.5 * floor(at.y);
	vec2 to_joint = (0.5 - abs(fract(at) - 0.5)) * block;
	float shade = 0.88 + 0.24 * fract(sin(dot(floor(at), vec2(12.9, 78.2))) * 437.5);
	ALBEDO = mix(mortar, color * shade, smoothstep(0.01, 0.025, min(to_joint.x, to_joint.y)));
	ROUGHNESS = 1.0;
}
