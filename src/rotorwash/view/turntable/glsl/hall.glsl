// Put before the turntable's shaders: the hall and its lamps. The unit is the platform's radius.
// Light is linear, and the screen gets its square root.

const vec3 KEY = normalize(vec3(-0.3, 0.5, 0.81));
const vec3 KEY_RIGHT = normalize(cross(vec3(0.0, 0.0, 1.0), KEY)), KEY_UP = cross(KEY, KEY_RIGHT);
const vec3 KEY_COLOUR = vec3(1.75, 1.6, 1.38);
const vec3 TOWARD_DOOR = normalize(vec3(0.0, -1.0, 0.22)), DOOR_COLOUR = vec3(1.0, 0.52, 0.26);
const vec3 TOWARD_FILL = normalize(vec3(0.8, 0.55, 0.15)), FILL_COLOUR = vec3(0.3, 0.38, 0.5);
const float WALL = 3.4, SHADOW_REACH = 1.25;

#ifdef VERTEX
#define VARYING out
in vec4 p3d_Vertex;
uniform mat4 p3d_ModelMatrix, p3d_ViewProjectionMatrix, p3d_ViewMatrixInverse;
#else
#define VARYING in
out vec4 fragment;
uniform sampler2DShadow shadow_depths;

void finish(vec3 light, float alpha) {
    fragment = vec4(sqrt(max(light, 0.0)), alpha);
}

// 1 within `half_width` of a line, and smooth over a pixel.
float band(float away, float half_width, float pixel) {
    return clamp((half_width - abs(away)) / pixel + 0.5, 0.0, min(1.0, 2.0 * half_width / pixel));
}

float bands(float place, float pitch, float half_width, float pixel) {
    return band((fract(place / pitch + 0.5) - 0.5) * pitch, half_width, pixel);
}

vec3 dusk(vec2 place, float pixel) {
    vec3 sky = mix(vec3(1.0, 0.5, 0.2), vec3(0.42, 0.24, 0.3), smoothstep(0.1, 0.5, place.y));
    sky = mix(sky, vec3(0.06, 0.1, 0.24), smoothstep(0.35, 0.95, place.y));
    vec3 waves = abs(fract(place.x * vec3(0.61, 1.57, 3.9) + vec3(0.3, 0.1, 0.7)) - 0.5);
    float far = 0.12 + dot(waves, vec3(0.3, 0.1, 0.03)), near = 0.2 - dot(waves, vec3(0.2, -0.05, 0.03));
    sky = mix(sky, vec3(0.27, 0.16, 0.22), clamp((far - place.y) / pixel, 0.0, 1.0));
    sky = mix(sky, vec3(0.085, 0.065, 0.12), clamp((near - place.y) / pixel, 0.0, 1.0));
    return mix(sky, vec3(0.035, 0.032, 0.05), clamp((0.06 - place.y) / pixel, 0.0, 1.0));
}

// What is seen of the walls at a point on them. `pixel` is the width over which it is blurred.
vec3 wall_at(vec3 point, float pixel) {
    bool is_end = abs(point.y) > abs(point.x);
    float along = is_end ? point.x : point.y, up = point.z;
    float bay = (fract(along / 0.85) - 0.5) * 0.85;
    vec3 colour = mix(vec3(0.026, 0.036, 0.05), vec3(0.016, 0.02, 0.028), band(up, 0.16, pixel));
    colour *= 1.0 - 0.25 * bands(along, 0.053125, 0.009, pixel);
    colour = mix(colour, vec3(0.2, 0.12, 0.02), band(up - 0.17, 0.008, pixel));
    // Each bay has a lamp, which washes the wall below it.
    float below = 0.62 - up;
    float spread = 0.13 + 0.45 * max(below, 0.0);
    colour *= 0.6 + 2.2 * exp(-bay * bay / (spread * spread) - 2.6 * abs(below)) * smoothstep(-0.03, 0.03, below);
    colour = mix(colour, vec3(0.007, 0.009, 0.013), max(bands(along, 0.85, 0.03, pixel), band(up - 0.9, 0.02, pixel)));
    colour += vec3(1.2, 1.3, 1.4) * band(bay, 0.1, pixel) * band(below, 0.006, pixel);
    colour *= 1.0 / (1.0 + 0.5 * up * up);
    if (is_end && point.y < 0.0) {
        colour = mix(colour, vec3(0.006, 0.007, 0.01), band(along, 1.74, pixel) * band(up, 0.92, pixel));
        colour = mix(colour, dusk(vec2(along, up), pixel), band(along, 1.7, pixel) * band(up, 0.88, pixel));
    }
    return colour;
}

// The walls, as a polished surface shows them.
vec3 mirrored_wall(vec3 from, vec3 direction, float roughness) {
    vec2 runs = (WALL - from.xy * sign(direction.xy)) / max(abs(direction.xy), 1e-4);
    float run = max(min(runs.x, runs.y), 0.0);
    return wall_at(from + run * direction, 0.02 + roughness * run);
}
#endif

// Where a point is in the key lamp's picture, and how far from the lamp, each from 0 to 1.
vec3 shadow_place(vec3 point) {
    point.z -= 0.3;
    return 0.5 + 0.5 * vec3(dot(point, KEY_RIGHT), dot(point, KEY_UP), -0.5 * dot(point, KEY)) / SHADOW_REACH;
}

#ifdef FRAGMENT
float unshadowed(vec3 point, float softness) {
    vec3 place = shadow_place(point), step = vec3(softness, 0.4 * softness, 0.0);
    vec3 across = vec3(-step.y, step.x, 0.0);
    return 0.25 * (texture(shadow_depths, place + step) + texture(shadow_depths, place - step)
        + texture(shadow_depths, place + across) + texture(shadow_depths, place - across));
}
#endif
