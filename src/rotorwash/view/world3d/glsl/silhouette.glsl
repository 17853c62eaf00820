// A solid thing as the sun sees it, where all that matters is what it covers.

#ifdef VERTEX
void main() {
    gl_Position = p3d_ViewProjectionMatrix * (p3d_ModelMatrix * p3d_Vertex);
}
#else
void main() {
    fragment = vec4(1.0);
}
#endif
