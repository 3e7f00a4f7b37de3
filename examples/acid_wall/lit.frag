#version 120
uniform mat4 to_shadow;
uniform vec3 colour, sun;
uniform sampler2D shadows, image;
uniform float textured, glow_width;
varying vec3 place, own_place, normal, uv_and_rim;

float sunlight(vec3 at) {
    vec2 uv = (to_shadow * vec4(at, 1.0)).xy;
    float lit = 0.0;
    for (int i = 0; i < 9; ++i) {
        float caster = texture2D(shadows, uv + (vec2(i / 3, i - i / 3 * 3) - 1.0) / 2048.0).r;
        lit += step(0.5 + dot(at, sun) / 200.0, caster);
    }
    return lit / 9.0;
}

void main() {
    vec3 n = normalize(normal);
    vec3 paint = colour * mix(vec3(1.0), texture2D(image, uv_and_rim.xy).rgb, textured);
    vec3 light = vec3(0.42, 0.45, 0.55) + 0.08 * n.y +
                 vec3(0.8, 0.72, 0.55) * max(dot(n, -sun), 0.0) * sunlight(place + 0.06 * n);

    // Caps have no texture coordinates of their own, so their mottling comes from their position.
    float mottle = dot(sin(7.0 * own_place + 2.0 * sin(5.0 * own_place.yzx)), vec3(0.07));
    float glow = glow_width > 0.0 ? 1.0 - smoothstep(0.0, glow_width, uv_and_rim.z) : 0.0;
    vec3 acid = vec3(0.25 + mottle, 0.62 + mottle, 0.02) * (0.7 + 0.5 * textured);
    gl_FragColor = vec4(paint * light * (1.0 - 0.6 * glow * textured) + acid * glow, 1.0);
}
