#version 120
uniform vec3 sun;
varying vec3 place;

void main() {
    gl_FragColor = vec4(0.5 + dot(place, sun) / 200.0);
}
