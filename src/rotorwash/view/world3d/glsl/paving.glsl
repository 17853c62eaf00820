// An airfield's surfaces and their paint: see scene/ground/paving.py. The last drawn wins: none writes depth.

VARYING vec4 place;  // On the grain, and then across a stripe with half its width.
VARYING vec2 in_shadow;
VARYING vec4 haze;
flat VARYING vec4 ambient, direct;  // On this paint, with how dark the aircraft's shadow is.

#ifdef VERTEX
in vec3 edge, paint;
uniform vec4 sunlit;

void main() {
    vec3 point = (p3d_ModelMatrix * vec4(p3d_Vertex.xy, 0.0, 1.0)).xyz;
    float range_m = length(point);
    // A stripe is widened by a pixel, over which its edge fades. At a glancing angle that is a long way.
    float slant = dot(edge.xy, point.xy) / max(abs(point.z), 0.1);
    float pixel_m = min(optics.x * range_m * sqrt(1.0 + slant * slant), 0.02 * range_m);
    float across_m = edge.z + sign(edge.z) * pixel_m;
    point.xy += edge.xy * across_m;
    place = vec4(0.045 * (p3d_Vertex.xy + edge.xy * across_m), across_m, edge.z == 0.0 ? 1.0 : abs(edge.z));
    haze = haze_before(point);

    in_shadow = shadow_place(point).xy;
    vec3 under_caster = caster.xyz - toward_light * (caster.z - point.z) / max(toward_light.z, 0.02);
    ambient = vec4(linear(paint) * ambient_colour, shadow_place(under_caster).z);
    direct = vec4(linear(paint) * direct_colour * sunlit.x * (0.15 + 0.85 * toward_light.z), 0.0);
    // Coarse, distant ground may stand over it. Drawn nearer on the same line of sight, it looks the same.
    point *= 0.9995 - 0.06 * smoothstep(500.0, 2500.0, range_m / optics.z);
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
#else
uniform sampler2D close_detail;

void main() {
    float pixel = max(fwidth(place.z), 1e-5);
    float covered = (min(place.z + 0.5 * pixel, place.w) - max(place.z - 0.5 * pixel, -place.w)) / pixel;
    vec3 lit = ambient.rgb + direct.rgb * unshadowed(vec3(in_shadow, ambient.a));
    vec4 grain = texture(close_detail, place.xy);
    lit *= 0.78 + 0.28 * grain.r + 0.16 * grain.g;
    finish(mix(lit, haze.rgb, haze.a), clamp(covered, 0.0, 1.0));
}
#endif
