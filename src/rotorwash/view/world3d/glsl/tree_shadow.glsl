// The shadow of a tree or a bush, from its row for the shader `tree`. Deep in a wood there is none to see.

VARYING vec2 across;
flat VARYING vec4 colour;

#ifdef VERTEX
in vec4 place, size;
uniform sampler2D blended_cover;

void main() {
    across = p3d_Vertex.xy;
    vec2 away = -normalize(toward_light.xy + vec2(1e-6, 0.0));
    float reach_m = size.y * min(length(toward_light.xy) / toward_light.z, 3.0);
    vec2 offset = away * (0.55 * reach_m + across.y * (size.x + 0.45 * reach_m));
    offset += vec2(away.y, -away.x) * across.x * 1.15 * size.x;
    vec3 point = along_ground(place.xyz, offset) + vec3(0.0, 0.0, 0.1);
    vec2 past = place.xy + away * (reach_m + 14.0);
    float open = ramp(0.9, 0.6, textureLod(blended_cover, 0.5 + past / map_size_m, 0.0).r);
    float strength = 0.5 * size.w * open * (1.0 - smoothstep(0.4, 0.8, out_of_trees(place.xyz - eye_m.xyz)));
    strength *= min(direct_colour.g / ambient_colour.g, 1.0);
    colour = vec4(through_haze(vec3(0.02, 0.04, 0.045) * ambient_colour, point), strength);
    gl_Position = strength > 0.01 ? p3d_ViewProjectionMatrix * vec4(point * 0.985, 1.0) : OFF_SCREEN;
}
#else
void main() {
    finish(colour.rgb, colour.a * clamp(2.5 - 2.5 * dot(across, across), 0.0, 1.0));
}
#endif
