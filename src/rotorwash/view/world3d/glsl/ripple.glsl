// The rings that a rotor's wash drives outward through water, grass or sand.

VARYING vec2 across;
flat VARYING vec4 colour;
flat VARYING float phase;

#ifdef VERTEX
in vec4 place, tint;  // With the radius, and with the strength.

void main() {
    across = p3d_Vertex.xy;
    vec3 point = along_ground(place.xyz, place.w * across) + vec3(0.0, 0.0, 0.06);
    colour = vec4(through_haze(linear(tint.rgb) * light_on(vec3(0.0, 0.0, 1.0), 0.6), point), tint.a);
    phase = 2.0 * eye_m.w;
    gl_Position = p3d_ViewProjectionMatrix * vec4(point * 0.985, 1.0);
}
#else
uniform sampler2D close_detail;

void main() {
    float out_from_middle = length(across);
    vec2 grain = textureLod(close_detail, 0.45 * across, 0.0).rg;
    float crest = abs(2.0 * fract(7.0 * out_from_middle - phase + 1.1 * grain.g) - 1.0);
    float band = ramp(0.15, 0.45, out_from_middle) * ramp(1.0, 0.5, out_from_middle);
    finish(colour.rgb, colour.a * band * (0.15 + ramp(0.95, 1.5, crest + 1.1 * grain.r)));
}
#endif
