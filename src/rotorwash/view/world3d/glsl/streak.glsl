// A soft capsule between two points: a tracer, a flame, or a length of a smoke trail. End on, it is a disc.
// A vertex is its side, how far it stands past its end, and which end that is.

#ifdef DIAGRAM  // In plain ink, which neither glows nor is hazed.
#define LEAST_PIXELS 0.75
#else
#define LEAST_PIXELS 1.5
#endif

VARYING vec2 across;
VARYING vec4 colour;
flat VARYING float glow;

#ifdef VERTEX
in vec4 head, tail;  // With their radii.
in vec4 tint;  // With the glow.
in vec4 opacities;  // At the head and at the tail.

void main() {
    vec3 to_head = head.xyz - eye_m.xyz, to_tail = tail.xyz - eye_m.xyz;
    vec3 centre = mix(to_tail, to_head, p3d_Vertex.z);
    float range_m = length(centre), true_radius_m = mix(tail.w, head.w, p3d_Vertex.z);
    float radius_m = max(true_radius_m, LEAST_PIXELS * optics.x * range_m) * (1.0 + 1.5 * optics.w * tint.a);
    vec3 sight = centre / range_m;
    vec3 swept = cross(normalize(to_head) - normalize(to_tail), sight) + vec3(1e-9, 0.0, 0.0);
    vec3 side = normalize(swept);
    // Lengths of smoke draw in their ends, so that each fades out just as the next fades in.
    glow = tint.a;
    float radii_long = length(swept) * range_m / radius_m;
    float drawn_in = (1.0 - glow) * min(0.5, 0.5 * radii_long) * (2.0 * p3d_Vertex.z - 1.0);
    across = p3d_Vertex.xy;
    vec3 point = centre + radius_m * (across.x * side + (across.y - drawn_in) * cross(sight, side));

    vec4 haze = haze_before(centre);
    vec3 paint = linear(tint.rgb);
    vec3 lit = paint * (ambient_colour + direct_colour * (0.4 + 0.15 * across.x * dot(side, toward_light)));
    colour.rgb = mix(mix(lit, haze.rgb, haze.a), mix(paint, vec3(1.0), optics.y + optics.w), glow);
    // Smoke is fainter where it is drawn wider than it is, or where its lengths stack up. Light carries further.
    float thinned = true_radius_m / radius_m * mix(0.3, 1.0, min(0.7 * radii_long, 1.0)) * (1.0 - 0.85 * optics.y);
    vec3 chord = to_head - to_tail;
    vec3 nearest = to_tail + chord * clamp(-dot(to_tail, chord) / (dot(chord, chord) + 1e-6), 0.0, 1.0);
    vec2 ends = opacities.xy * unobtrusive(max(head.w, tail.w), length(nearest));
    colour.a = mix(ends.y, ends.x, p3d_Vertex.z) * mix(thinned, 1.0, glow) * (1.0 - haze.a * haze.a);
#ifdef DIAGRAM
    colour = vec4(paint, opacities.x);
#endif
    gl_Position = max(ends.x, ends.y) > 0.01 ? p3d_ViewProjectionMatrix * vec4(point, 1.0) : OFF_SCREEN;
}
#else
void main() {
    float inside = max(1.0 - dot(across, across), 0.0);
#ifdef DIAGRAM
    finish_luminous(colour.rgb, colour.a * min(2.0 * inside, 1.0), 0.0);
#else
    float core = inside * inside;
    vec3 light = colour.rgb + vec3(0.5, 0.4, 0.12) * glow * core * core;
    finish_luminous(light, colour.a * min(mix(1.3 * core, 1.4 * inside, glow), 1.0), 0.12 * glow);
#endif
}
#endif
