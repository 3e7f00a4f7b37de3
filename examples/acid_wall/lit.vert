#version 120
uniform mat4 to_clip, to_world;
varying vec3 place, own_place, normal, uv_and_rim;

void main() {
    gl_Position = to_clip * gl_Vertex;
    place = (to_world * gl_Vertex).xyz;
    own_place = gl_Vertex.xyz;
    normal = mat3(to_world) * gl_Normal;
    uv_and_rim = gl_MultiTexCoord0.xyz;
}
