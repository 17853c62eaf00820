// A pad's concrete and its markings. It is an octagon whose corners are at a radius of 1.

VARYING vec2 place;
VARYING vec3 in_shadow;
VARYING vec4 haze;
flat VARYING vec3 ambient, direct;

#ifdef VERTEX
uniform vec4 sunlit;

void main() {
    vec3 point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    place = p3d_Vertex.xy;
    in_shadow = shadow_place(point);
    haze = haze_before(point);
    ambient = ambient_colour;
    direct = direct_colour * sunlit.x * (0.15 + 0.85 * toward_light.z);
    // Coarse, distant ground may stand over it. Drawn nearer on the same line of sight, it looks the same.
    point *= 1.0 - 0.03 * smoothstep(300.0, 1000.0, length(point));
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
#else
uniform sampler2D close_detail;

// How much of this pixel lies within `half_width` of where `offset` is zero.
float stripe(float offset, float half_width) {
    float pixel = max(fwidth(offset), 1e-6);
    float reach = min(offset + 0.5 * pixel, half_width) - max(offset - 0.5 * pixel, -half_width);
    return clamp(reach / pixel, 0.0, 1.0);
}

void main() {
    vec4 grain = texture(close_detail, 0.7 * place);
    vec2 slab = 4.0 * place + 0.5;
    vec2 to_joint = fract(slab + 0.5) - 0.5;
    float tone = fract(dot(floor(slab), vec2(0.37, 0.61)));
    vec3 paint = vec3(0.17, 0.17, 0.165) * (0.93 + 0.14 * tone);
    paint *= 1.0 - 0.45 * max(stripe(to_joint.x, 0.008), stripe(to_joint.y, 0.008));

    vec2 folded = abs(place);
    float uprights = stripe(folded.x - 0.17, 0.036) * stripe(place.y, 0.29);
    float letter = max(uprights, stripe(place.x, 0.17) * stripe(place.y, 0.036));
    float edge = stripe(max(max(folded.x, folded.y), 0.7071 * (folded.x + folded.y)) - 0.87, 0.016);
    paint = mix(paint, vec3(0.72), max(letter, edge));
    paint = mix(paint, vec3(0.78, 0.46, 0.04), stripe(length(place) - 0.56, 0.028));
    paint *= 0.72 + 0.36 * grain.r + 0.2 * grain.g;

    finish(mix(paint * (ambient + direct * unshadowed(in_shadow)), haze.rgb, haze.a), 1.0);
}
#endif
