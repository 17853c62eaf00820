// A star, a few pixels across. A vertex is a corner of it.

VARYING vec2 across;
flat VARYING vec4 colour;

#ifdef VERTEX
in vec4 place, tint;  // Its direction, with its radius in pixels.

void main() {
    across = p3d_Vertex.xy;
    vec3 right = normalize(vec3(place.y, -place.x, 0.0));
    vec3 outward = across.x * right + across.y * cross(right, place.xyz);
    float shows = darkness * darkness * darkness * sqrt(sky_towards(place.xyz).a);
    colour = vec4(tint.rgb, min(tint.a * shows * (1.0 + 0.6 * optics.w), 1.0));
    gl_Position = p3d_ViewProjectionMatrix * vec4((place.xyz + outward * place.w * optics.x) * 3e5, 1.0);
}
#else
void main() {
    finish_luminous(colour.rgb, colour.a * max(1.0 - dot(across, across), 0.0), 1.0);
}
#endif
