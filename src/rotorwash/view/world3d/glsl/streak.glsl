// A ribbon between two points that turns to the eye: a tracer, a flame, or a length of a smoke trail.
// A vertex is its side, how far it stands past its end, and which end that is.

VARYING vec2 across;
VARYING vec4 colour;
flat VARYING float glow;

#ifdef VERTEX
in vec4 head, head_course, tail, tail_course;  // Places with radii, and directions with opacities.
in vec4 tint;  // With the glow.

void main() {
    vec4 end = mix(tail, head, p3d_Vertex.z), course = mix(tail_course, head_course, p3d_Vertex.z);
    vec3 centre = end.xyz - eye_m.xyz;
    float range_m = length(centre);
    vec3 sight = centre / range_m;
    vec3 side = normalize(cross(course.xyz, sight) + vec3(1e-6, 0.0, 0.0));
    float radius_m = max(end.w, 1.5 * optics.x * range_m);
    across = p3d_Vertex.xy;
    vec3 point = centre + radius_m * (across.x * side + across.y * cross(sight, side));

    glow = tint.a;
    vec4 haze = haze_before(centre);
    vec3 paint = linear(tint.rgb);
    vec3 lit = paint * (ambient_colour + direct_colour * (0.35 + 0.15 * across.x * dot(side, toward_light)));
    // Smoke that is drawn wider than it is must be fainter. Light carries further.
    float thinned = mix(end.w / radius_m * (1.0 - 0.7 * optics.y), 1.0, glow);
    colour.rgb = mix(mix(lit, haze.rgb, haze.a), mix(paint, vec3(1.0), optics.y), glow);
    colour.a = course.w * thinned * (1.0 - haze.a * haze.a) * smoothstep(1.5, 6.0, range_m / radius_m);
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
#else
void main() {
    float inside = max(1.0 - dot(across, across), 0.0);
    float core = glow * inside * inside;
    finish_luminous(colour.rgb + vec3(0.5, 0.4, 0.12) * core * core, colour.a * min(1.4 * inside, 1.0), 0.12 * glow);
}
#endif
