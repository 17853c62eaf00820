// Put before every shader. World space is east, north and up, with the eye at its origin.
// Light is linear, and the screen gets its square root.
// Software OpenGL reads a uniform anew for every few pixels, at ten times the cost of a flat varying.
// So only vertex shaders read uniforms, and they pass on what their pixels need.

uniform vec4 eye_m;  // With the time, which starts again every so often.
uniform vec4 optics;  // The angle that a pixel spans, 1 if thermal, the focal length, and 1 if intensified.
uniform vec3 toward_light;
uniform sampler2D land;
uniform float steepest;
uniform vec3 direct_colour, ambient_colour, zenith_colour, horizon_colour, mist_colour, glow_colour;
uniform float visibility_m, reach_m, lowest_m, relief_m, darkness;

// Koschmieder's law: at the visibility, 2% of the contrast is left.
#define EXTINCTION (3.9 / visibility_m)

vec3 linear(vec3 screen) {
    return screen * screen;
}

float ramp(float from, float to, float value) {
    return clamp((value - from) / (to - from), 0.0, 1.0);
}

const vec3 EVERGREEN = vec3(0.03, 0.085, 0.055);
const vec3 BROADLEAF = vec3(0.085, 0.14, 0.04);
const vec3 AUTUMN = vec3(0.25, 0.155, 0.04);

// Leaves are bright in the near infrared, which an intensifier sees.
#define LEAF_GAIN (1.0 + 1.6 * optics.w)

// Autumn comes first to the high ground.
float turning_of(float tone, float in_hills) {
    return tone - 0.55 + 0.55 * in_hills;
}

vec3 foliage(float turning) {
    return mix(mix(EVERGREEN, BROADLEAF, ramp(-0.25, 0.2, turning)), AUTUMN, ramp(0.25, 0.75, turning));
}

vec3 glow_towards(vec3 direction) {
    float near = 0.5 + 0.5 * dot(direction, toward_light);
    near *= near;
    return glow_colour * near * near;
}

// The colour of the air between the eye and a point, and how much of the point it hides.
vec4 haze_before(vec3 point) {
    float range_m = length(point);
    float above_valleys_m = max(0.0, eye_m.z + 0.5 * point.z - lowest_m);
    float hidden = 1.0 - exp(-range_m * EXTINCTION * (0.7 + 0.5 * exp(-above_valleys_m / 300.0)));
    hidden = mix(hidden, 1.0, smoothstep(0.6 * reach_m, reach_m, range_m));
    vec3 colour = mix(mist_colour, horizon_colour, hidden * hidden * hidden);
    return vec4(colour + glow_towards(point / max(range_m, 0.001)) * (0.12 + 0.88 * hidden), hidden);
}

// The sky's colour, and how clear the air is that way.
vec4 sky_towards(vec3 direction) {
    // The haze is a layer, and a slanting line of sight passes through more of it.
    float clear = exp(-max(EXTINCTION * 1400.0, 0.08) / max(direction.z, 0.001));
    vec3 pale = horizon_colour.g * mix(vec3(0.36, 0.47, 0.54), vec3(0.14, 0.28, 0.8), darkness) + 0.5 * zenith_colour;
    pale = mix(horizon_colour, pale, smoothstep(0.0, 0.6, clear));
    vec3 glow = glow_towards(direction) * (1.0 - 0.6 * clear);
    return vec4(mix(pale, zenith_colour, clear * clear * clear) + glow, clear);
}

#ifdef VERTEX
#define VARYING out
in vec4 p3d_Vertex;
uniform mat4 p3d_ModelMatrix, p3d_ViewProjectionMatrix;

uniform vec4 caster;  // Its place, and its radius.
uniform vec3 shadow_right, shadow_up;
uniform float shadow_range_m;

// Where a point is in the sun's picture of the aircraft, and how dark a shadow may be there.
vec3 shadow_place(vec3 point) {
    vec3 offset = point - caster.xyz;
    float near = 1.0 - smoothstep(0.6 * shadow_range_m, shadow_range_m, length(point));
    // Ground that is between the aircraft and the sun gets none. A wide margin spans a triangle.
    float behind = clamp(3.0 - (dot(offset, toward_light) - caster.w) / 25.0, 0.0, 1.0);
    return vec3(0.5 + dot(offset, shadow_right), 0.5 + dot(offset, shadow_up), near * behind);
}

uniform vec2 map_size_m;

// For what lies flat on the ground: a point so far from its middle, along the slope there.
vec3 along_ground(vec3 middle_m, vec2 offset_m) {
    vec2 slope = (2.0 * textureLod(land, 0.5 + middle_m.xy / map_size_m, 0.0).xy - 1.0) * steepest;
    return middle_m - eye_m.xyz + vec3(offset_m, dot(offset_m, slope));
}

uniform vec4 tree_range_m;

// 1 at the distance where single trees are no longer drawn.
float out_of_trees(vec3 point) {
    return length(point) / tree_range_m.x;
}

float height_in_hills(float height_m) {
    return (height_m - lowest_m) / relief_m;
}

// About Z, as a compass turns.
vec3 turned(vec3 point, vec2 sine_cosine) {
    return vec3(point.xy * sine_cosine.y + vec2(point.y, -point.x) * sine_cosine.x, point.z);
}

vec2 sine_cosine(float angle) {
    return vec2(sin(angle), cos(angle));
}

vec3 light_from_ground() {
    return vec3(0.16, 0.17, 0.08) * (ambient_colour + 0.4 * direct_colour);
}

vec3 light_on(vec3 normal, float sunlit) {
    vec3 ambient = mix(2.0 * light_from_ground(), 1.5 * ambient_colour, 0.5 + 0.5 * normal.z);
    return ambient + 0.8 * sunlit * direct_colour * max(dot(normal, toward_light), 0.0);
}

// Pale paint that faces a low sun would clip to lemon, so it is dimmed in proportion.
vec3 unclipped(vec3 light) {
    return light / max(1.0, 0.35 + 0.8 * max(light.r, light.g));
}

vec3 charred(vec3 paint, float burnt) {
    return mix(paint, vec3(0.14, 0.13, 0.125) + 0.25 * paint.g * vec3(1.0, 0.72, 0.55), burnt);
}

// A thermal picture shows warm things white, and keeps enough of their facets to tell their shape.
vec3 warmed(vec3 colour, vec3 normal, float heat) {
    return mix(colour, vec3(heat * (0.8 + dot(normal, vec3(0.17, 0.1, -0.2)))), optics.y * min(4.0 * heat, 1.0));
}

// Smoke that would fill the screen thins away, which also spares a software renderer.
float unobtrusive(float radius_m, float range_m) {
    return 1.0 - smoothstep(0.3, 0.9, radius_m * optics.z / range_m);
}

const vec4 OFF_SCREEN = vec4(2.0, 2.0, 2.0, 1.0);

vec3 through_haze(vec3 colour, vec3 point) {
    vec4 haze = haze_before(point);
    return mix(colour, haze.rgb, haze.a);
}
#else
#define VARYING in
out vec4 fragment;
uniform sampler2D shadow_picture;

float unshadowed(vec3 place) {
    return 1.0 - place.z * textureLod(shadow_picture, place.xy, 0.0).a;
}

void finish(vec3 light, float alpha) {
    fragment = vec4(sqrt(abs(light)), alpha);
#ifndef CLIP_CONTROL
    // The depth has been squeezed through the range -1 to 1, which loses all that reversing it gained.
    gl_FragDepth = NEAR_M * gl_FragCoord.w;
#endif
}

// For the luminous layer. What glows hides less of what is behind it, and so adds to it.
void finish_luminous(vec3 light, float opacity, float glow) {
    finish(light * opacity * opacity, opacity * (1.0 - glow));
}
#endif
