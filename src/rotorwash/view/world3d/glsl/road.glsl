// The ribbon of a road.

VARYING vec2 place;  // Across from -1 to 1, and along in dashes.
VARYING vec3 in_shadow;
VARYING vec4 haze;
flat VARYING vec4 ambient;  // With whether it is paved.
VARYING vec4 direct;  // With how much of it shows.

#ifdef VERTEX
in vec4 lane;  // Its place on the ribbon, whether it is paved, and how sunlit it is.
uniform float fades_at;

void main() {
    vec3 point = p3d_Vertex.xyz - eye_m.xyz + vec3(0.0, 0.0, 0.04);
    float range_m = length(point);
    place = lane.xy;
    in_shadow = shadow_place(point);
    haze = haze_before(point);
    ambient = vec4(ambient_colour, lane.z);
    direct.rgb = direct_colour * lane.w * (0.1 + 0.9 * toward_light.z);
    direct.a = smoothstep(1.0, 1.5, optics.z / (range_m * fades_at));
    // Coarse, distant ground may stand over it. Drawn nearer on the same line of sight, it looks the same.
    point *= 0.992 - 0.02 * smoothstep(300.0, 900.0, range_m / optics.z);
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
#else
void main() {
    float out_from_middle = abs(place.x), pixel = fwidth(place.x);
    float dash = clamp((0.025 - out_from_middle) / pixel + 0.5, 0.0, min(1.0, 0.05 / pixel)) * step(fract(place.y), 0.45);
    vec3 tarmac = mix(vec3(0.13, 0.13, 0.14), vec3(0.3, 0.27, 0.2), smoothstep(0.72, 0.8, out_from_middle));
    tarmac = mix(tarmac, vec3(0.65), dash);
    vec3 earth = vec3(0.4, 0.3, 0.18) * (1.0 - 0.5 * abs(out_from_middle - 0.4));
    vec3 lit = mix(earth, tarmac, ambient.a) * (ambient.rgb + direct.rgb * unshadowed(in_shadow));
    finish(mix(lit, haze.rgb, haze.a), direct.a * clamp((1.0 - out_from_middle) / max(0.15, 0.6 * pixel), 0.0, 1.0));
}
#endif
