// The ground. A vertex is a column, a row and a height: see scene/terrain.py.

VARYING vec4 haze;
VARYING vec4 place;  // On the map, from 0 to 1 between its edges, and in metres from its corner.
VARYING vec2 upland_and_near;
#ifdef SHADOW
VARYING vec3 in_shadow;
#endif

#ifdef VERTEX
in float coarse_height_m;
uniform vec4 eye_cell;  // The whole part and the fraction apart, so that every ring rounds alike.
uniform vec3 ring;  // Its stride, and where its vertices start and finish sliding.
uniform vec2 cell_m, last_sample;
uniform float relief_m, detail_range_m;

void main() {
    vec2 away = abs(p3d_Vertex.xy - eye_cell.xy - eye_cell.zw);
    float slid = clamp((max(away.x, away.y) - ring.y) / (ring.z - ring.y), 0.0, 1.0);
    vec2 slide = slid * mod(p3d_Vertex.xy, 2.0 * ring.x);
    float height_m = slid < 1.0 ? mix(p3d_Vertex.z, coarse_height_m, slid) : coarse_height_m;
    vec3 point = vec3((p3d_Vertex.xy - eye_cell.xy - slide - eye_cell.zw) * cell_m, height_m - eye_m.z);

    vec2 cell = p3d_Vertex.xy - slide;
    place = vec4(cell / last_sample, cell * cell_m);
    haze = haze_before(point);
    float near = 1.0 - smoothstep(0.4 * detail_range_m, detail_range_m, length(point));
    upland_and_near = vec2((height_m - lowest_m) / relief_m, near);
#ifdef SHADOW
    in_shadow = shadow_place(point);
#endif
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
#else
uniform sampler2D land, countryside, close_detail;
uniform float steepest;

const vec3 EVERGREEN = vec3(0.022, 0.068, 0.045);
const vec3 BROADLEAF = vec3(0.075, 0.135, 0.036);
const vec3 AUTUMN = vec3(0.25, 0.135, 0.03);
const vec3 PASTURE = vec3(0.12, 0.22, 0.05);
const vec3 MEADOW = vec3(0.22, 0.29, 0.07);
const vec3 STUBBLE = vec3(0.44, 0.35, 0.12);
const vec3 ROCK = vec3(0.25, 0.22, 0.19);
// Fields lie askew to the map's axes, so that their tile does not show.
const mat2 TO_COUNTRYSIDE = mat2(0.9, 0.436, -0.436, 0.9) / 2600.0;

float ramp(float from, float to, float value) {
    return clamp((value - from) / (to - from), 0.0, 1.0);
}

void main() {
    // Past the map's edges the land is mirrored. Its slopes turn with it, and its shadows would be wrong.
    vec2 fold = 2.0 * fract(0.5 * place.xy) - 1.0;
    vec2 size = vec2(textureSize(land, 0));
    vec4 here = texture(land, ((1.0 - abs(fold)) * (size - 1.0) + 0.5) / size);
    vec2 slope = (1.0 - 2.0 * here.xy) * steepest * sign(fold);
    vec2 from_middle = abs(place.xy - 0.5);
    float sunlit = max(here.z, ramp(0.5, 0.51, max(from_middle.x, from_middle.y)));

    vec4 pattern = texture(countryside, TO_COUNTRYSIDE * place.zw);
    float openness = here.w + 0.75 * (pattern.g - 0.5);
    float hedge = 1.0 - ramp(0.0, 0.06, pattern.a - 0.75 * pattern.r + 0.2 + ramp(0.8, 1.0, here.w));
    float wooded = max(1.0 - ramp(0.5, 0.515, openness), hedge);

    vec2 grain = vec2(0.0);  // Light and tone.
#ifdef DETAIL
    bool treetops = wooded > 0.5;
    vec2 scale = vec2(treetops ? 1.0 / 190.0 : 1.0 / 37.0);
    vec4 detail = texture(close_detail, place.zw * scale, -0.5);
    grain = ((treetops ? detail.ba : detail.rg) - 0.5) * upland_and_near.y;
#endif

    float turning = pattern.r + 0.45 * grain.y + 0.42 * upland_and_near.x + 0.4 * (0.5 - pattern.g);
    vec3 woods = mix(mix(EVERGREEN, BROADLEAF, ramp(0.3, 0.7, turning)), AUTUMN, ramp(0.68, 1.15, turning));
    float dryness = mix(pattern.b, 0.45, ramp(0.8, 1.0, here.w)) + 0.45 * grain.y + 0.3 * (pattern.r - 0.5);
    vec3 open = mix(mix(PASTURE, MEADOW, ramp(0.1, 0.5, dryness)), STUBBLE, ramp(0.55, 0.95, dryness));
    float steepness = dot(slope, slope);
    vec3 paint = mix(mix(open, woods, wooded), ROCK, ramp(0.7, 1.0, steepness + 0.6 * (pattern.r - 0.5)));
    paint *= 1.0 + 1.5 * grain.x;

#ifdef SHADOW
    sunlit *= unshadowed(in_shadow);
#endif
    float upright = inversesqrt(1.0 + steepness);
    float facing = (toward_light.z - dot(slope, toward_light.xy)) * upright;
    // Grass and trees stand up into a low sun, so they catch more of it than a smooth slope would.
    float direct = sunlit * max(0.12 + 0.88 * facing, 0.0);
    finish(mix(paint * (ambient_colour * upright + direct * direct_colour), haze.rgb, haze.a), 1.0);
}
#endif
