// Copies the finished picture to the display.

VARYING vec2 place;

#ifdef VERTEX
void main() {
    place = 0.5 + 0.5 * p3d_Vertex.xz;
    gl_Position = vec4(p3d_Vertex.xz, 0.5, 1.0);
}
#else
uniform sampler2D picture;

void main() {
    fragment = texture(picture, place);
#ifdef MONOCHROME
    fragment.rgb = vec3(dot(fragment.rgb, vec3(0.45, 0.4, 0.15)));
#endif
}
#endif
