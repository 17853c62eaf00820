// Copies the finished picture to the display, as the EYES see it, or THERMAL, or INTENSIFIED.

VARYING vec2 place;
#ifdef INTENSIFIED
VARYING vec2 in_tube, on_grain;
#endif

#ifdef VERTEX
uniform vec4 tube;  // The aspect, and a number for this moment's grain.

void main() {
    place = 0.5 + 0.5 * p3d_Vertex.xz;
#ifdef INTENSIFIED
    in_tube = p3d_Vertex.xz * vec2(0.74, 0.66);
    on_grain = place * vec2(tube.x, 1.0) * 480.0 + tube.y * vec2(7.0, 13.0);
#endif
    gl_Position = vec4(p3d_Vertex.xz, 0.5, 1.0);
}
#else
uniform sampler2D picture;

float speck(vec2 at) {
    vec2 mixed = fract(floor(at) * vec2(0.1031, 0.1273));
    mixed += dot(mixed, mixed.yx + 33.33);
    return fract((mixed.x + mixed.y) * mixed.x) - 0.5;
}

void main() {
    fragment = texture(picture, place);
#if defined(THERMAL)
    fragment.rgb = vec3(dot(fragment.rgb, vec3(0.45, 0.4, 0.15)));
#elif defined(INTENSIFIED)
    float level = dot(fragment.rgb, vec3(0.4, 0.45, 0.15));
    level = mix(level, smoothstep(0.0, 1.0, level), 0.6);
    level = min(level, 0.97) + speck(on_grain) * (0.1 - 0.07 * level);
    level *= 1.0 - 0.9 * smoothstep(0.45, 1.05, dot(in_tube, in_tube));
    // The phosphor is green, and whitens as it saturates.
    fragment.rgb = vec3(0.01, 0.03, 0.015) + level * (vec3(0.26, 0.97, 0.3) + level * level * vec3(0.6, 0.0, 0.5));
#endif
}
#endif
