// Copies the finished picture to the display, pixel for pixel.

#ifdef VERTEX
void main() {
    gl_Position = vec4(p3d_Vertex.xz, 0.5, 1.0);
}
#else
uniform sampler2D picture;

void main() {
    fragment = vec4(texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb, 1.0);
}
#endif
