// An aircraft's light: a point with a halo, which faces the eye and never shrinks out of sight.

VARYING vec2 place;
flat VARYING vec4 shine;

#ifdef VERTEX
in vec2 corner;
in vec4 lamp;  // Its colour, and when in the cycle it flashes. A steady one has a negative time.
uniform vec4 cycle;

void main() {
    vec3 point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    float range_m = length(point);
    vec3 sight = point / range_m, across = normalize(cross(sight, vec3(0.01, 0.0, 1.0)));
    bool is_beacon = lamp.a >= 0.0;
    float strength = is_beacon ? 1.0 - smoothstep(0.1, 0.22, fract(cycle.x - lamp.a)) : 0.9;
    float radius_m = max(0.42, 5.0 * optics.x * range_m) * (is_beacon ? 1.7 : 1.0);
    // It is brought forward, so that the skin that it sits on does not cut its halo.
    point += radius_m * (corner.x * across + corner.y * cross(across, sight)) - min(0.5, 0.3 * range_m) * sight;
    place = corner;
    shine = vec4(lamp.rgb, strength * (1.0 - optics.y) * (1.0 - haze_before(point).a));
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
#else
void main() {
    float near = max(0.0, 1.0 - length(place));
    float core = smoothstep(0.68, 0.88, near);
    finish_luminous(shine.rgb + 0.4 * core, shine.a * min(1.0, 0.8 * near * near + core), 0.8);
}
#endif
