// Heaped clouds: see scene/heavens.py. Their square of sky repeats, and each shows at its nearest place.

flat VARYING vec3 belly, crown;
VARYING float height;

#ifdef VERTEX
in vec3 facing;
in vec4 place, size;  // With its turn, and with the side of the square.
uniform vec3 cloud_colour;

void main() {
    vec3 foot = vec3((fract((place.xy - eye_m.xy) / size.w + 0.5) - 0.5) * size.w, place.z - eye_m.z);
    // It dwindles before it moves to the far side, and before it could hide anything from one who flies by.
    float grown = (1.0 - smoothstep(0.42, 0.5, length(foot.xy) / size.w)) * smoothstep(0.8, 2.0, length(foot) / size.x);
    vec2 turn = sine_cosine(place.w);
    vec3 point = foot + turned(p3d_Vertex.xyz * size.xyz * grown, turn);
    vec3 normal = turned(facing, turn), sight = normalize(point);

    vec3 sky = sky_towards(sight).rgb;
    vec3 shade = 0.42 * cloud_colour + 0.75 * mist_colour;
    float lit = smoothstep(-1.1, 0.7, dot(normal, toward_light));
    vec3 colour = mix(shade, 1.03 * cloud_colour + 0.04 * direct_colour, lit);
    float clear = exp(-0.55 * EXTINCTION * length(point)) * (1.0 - smoothstep(0.3, 0.5, length(foot.xy) / size.w));
    belly = mix(sky, shade + 0.6 * glow_towards(sight), clear);
    crown = mix(sky, colour + 0.6 * glow_towards(sight), clear);
    height = 7.0 * p3d_Vertex.z;
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
#else
void main() {
    finish(mix(belly, crown, min(0.15 + height, 1.0)), 1.0);
}
#endif
