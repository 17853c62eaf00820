// Put before every shader. World space is east, north and up, with the eye at its origin.
// Light is linear, and the screen gets its square root.
// Software OpenGL reads a uniform anew for every few pixels, at ten times the cost of a flat varying.
// So only vertex shaders read uniforms, and they pass on what their pixels need.

uniform vec4 eye_m;
uniform vec3 toward_light;
uniform vec3 direct_colour, ambient_colour, zenith_colour, horizon_colour, mist_colour, glow_colour;
uniform float visibility_m, reach_m, lowest_m;

// Koschmieder's law: at the visibility, 2% of the contrast is left.
#define EXTINCTION (3.9 / visibility_m)

vec3 linear(vec3 screen) {
    return screen * screen;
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
    return vec4(colour + glow_towards(point / max(range_m, 0.001)), hidden);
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
#endif
