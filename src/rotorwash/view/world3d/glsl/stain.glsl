// Soft patches on the ground: the shade under a vehicle or a house, and scorched earth.

VARYING vec2 across;
flat VARYING vec4 colour;

#ifdef VERTEX
in vec4 place, size, tint;

void main() {
    across = p3d_Vertex.xy;
    vec3 offset = turned(vec3(across * size.xy, 0.0), sine_cosine(place.w));
    vec3 point = place.xyz - eye_m.xyz + vec3(offset.xy, dot(offset.xy, size.zw) + 0.04 + 0.008 * size.y);
    colour = vec4(through_haze(linear(tint.rgb) * light_on(vec3(0.0, 0.0, 1.0), 0.5), point), tint.a);
    // Drawn a little nearer on the same line of sight, it clears the creases of the ground.
    gl_Position = p3d_ViewProjectionMatrix * vec4(point * (1.0 - min(0.004, 1.0 / length(point))), 1.0);
}
#else
void main() {
    finish(colour.rgb, colour.a * clamp(1.8 - 1.8 * dot(across, across), 0.0, 1.0));
}
#endif
