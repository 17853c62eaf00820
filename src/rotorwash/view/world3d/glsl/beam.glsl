// A thin shaft of light over the next waypoint. It turns to the eye, and fades as the aircraft arrives.

VARYING vec3 place;  // Across, up, and its strength.

#ifdef VERTEX
uniform vec4 beam;  // Its foot, and the height of the route there.

void main() {
    vec3 foot = beam.xyz - eye_m.xyz;
    float range_m = max(length(foot.xy), 1.0);
    vec3 across = vec3(foot.y, -foot.x, 0.0) / range_m * (0.6 + 0.003 * range_m);
    vec3 point = foot + p3d_Vertex.x * across + vec3(0.0, 0.0, p3d_Vertex.z * (beam.w + 130.0));
    place = vec3(p3d_Vertex.xz, smoothstep(120.0, 450.0, range_m));
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
#else
void main() {
    finish(vec3(1.0, 0.78, 0.36), 0.8 * place.z * (1.0 - place.x * place.x) * (1.0 - place.y));
}
#endif
