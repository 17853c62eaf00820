// The ground. A vertex is a column, a row and a height: see scene/terrain.py.

VARYING vec4 haze;  // The light that it adds, and the share that it lets through.
flat VARYING vec3 ambient, direct;
VARYING vec4 place;  // Metres from the map's corner, how high in the hills, and how much close detail shows.
#ifdef LAND_BY_VERTEX
VARYING vec3 lie;
#else
VARYING vec2 on_map;
#endif
#ifdef SHADOW
VARYING vec3 in_shadow;
#endif

uniform sampler2D land;
uniform vec2 land_texels;
uniform float steepest;

float ramp(float from, float to, float value) {
    return clamp((value - from) / (to - from), 0.0, 1.0);
}

// The direct light, the openness and the steepness, at a place that is 0 to 1 between the map's edges.
vec3 lie_of_land(vec2 on_map) {
    // Past the edges the land is mirrored. Its slopes turn with it, and its shadows would be wrong.
    vec2 fold = 2.0 * fract(0.5 * on_map) - 1.0;
    vec4 here = texture(land, ((1.0 - abs(fold)) * (land_texels - 1.0) + 0.5) / land_texels);
    vec2 slope = (1.0 - 2.0 * here.xy) * steepest * sign(fold);
    vec2 from_middle = abs(on_map - 0.5);
    float sunlit = max(here.z, ramp(0.5, 0.51, max(from_middle.x, from_middle.y)));

    // Slopes are shaded as if steeper, as on a relief map, so that their shape shows from any side.
    float steepness = dot(slope, slope);
    float facing = (toward_light.z - 1.5 * dot(slope, toward_light.xy)) * inversesqrt(1.0 + 2.25 * steepness);
    // Grass and trees stand up into a low sun, so they catch more of it than a smooth slope would.
    return vec3(sunlit * max(0.1 + 0.9 * facing, 0.0), here.w, steepness);
}

#ifdef VERTEX
invariant gl_Position;  // The ground under the shadow is drawn by a second shader, and must match.
in float coarse_height_m;
uniform vec4 eye_cell;  // The whole part and the fraction apart, so that every ring rounds alike.
uniform vec3 ring;  // Its stride, and where its vertices start and finish sliding.
uniform vec2 cell_m, last_sample;
uniform float relief_m, detail_range_m;

void main() {
    vec2 away = abs(p3d_Vertex.xy - eye_cell.xy - eye_cell.zw);
    float slid = ramp(ring.y, ring.z, max(away.x, away.y));
    vec2 slide = slid * mod(p3d_Vertex.xy, 2.0 * ring.x);
    float height_m = slid < 1.0 ? mix(p3d_Vertex.z, coarse_height_m, slid) : coarse_height_m;
    vec3 point = vec3((p3d_Vertex.xy - eye_cell.xy - slide - eye_cell.zw) * cell_m, height_m - eye_m.z);
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);

    vec2 cell = p3d_Vertex.xy - slide;
    float near = 1.0 - smoothstep(0.2 * detail_range_m, detail_range_m, length(point));
    place = vec4(cell * cell_m, (height_m - lowest_m) / relief_m, near);
    vec4 air = haze_before(point);
    haze = vec4(air.rgb * air.a, 1.0 - air.a);
    ambient = ambient_colour;
    direct = direct_colour;
#ifdef LAND_BY_VERTEX
    lie = lie_of_land(cell / last_sample);
#else
    on_map = cell / last_sample;
#endif
#ifdef SHADOW
    in_shadow = shadow_place(point);
#endif
}
#else
uniform sampler2D countryside, close_detail;

const vec3 EVERGREEN = vec3(0.03, 0.085, 0.055);
const vec3 BROADLEAF = vec3(0.085, 0.14, 0.04);
const vec3 AUTUMN = vec3(0.25, 0.155, 0.04);
const vec3 PASTURE = vec3(0.12, 0.22, 0.06);
const vec3 MEADOW = vec3(0.23, 0.29, 0.08);
const vec3 STUBBLE = vec3(0.46, 0.37, 0.14);
const vec3 ROCK = vec3(0.25, 0.22, 0.19);
// Fields lie askew to the map's axes, so that their tile does not show.
const mat2 TO_COUNTRYSIDE = mat2(0.9, 0.436, -0.436, 0.9) / 2600.0;

void main() {
#ifndef LAND_BY_VERTEX
    vec3 lie = lie_of_land(on_map);
#endif
    vec4 pattern = texture(countryside, TO_COUNTRYSIDE * place.xy) - vec4(0.5, 0.5, 0.0, 0.0);
    float stand = pattern.r, wood = pattern.g, crop = pattern.b, to_hedge = pattern.a;
    float cleared = ramp(0.8, 1.0, lie.y);
    // From 0 at the edge of a wood or a hedge, through 1 a little way inside.
    float inside = max(51.0 - 100.0 * (lie.y + 0.75 * wood), 2.5 - 12.0 * (to_hedge - 0.3 * stand + cleared));

    vec2 grain = vec2(0.0);  // Light and tone.
#ifdef DETAIL
    bool treetops = inside > 0.0;
    vec4 detail = texture(close_detail, place.xy * (treetops ? 1.0 / 140.0 : 1.0 / 37.0));
    grain = ((treetops ? detail.ba : detail.rg) - 0.5) * place.w;
    // Near an edge only some of the trees stand, so that it is made of whole crowns.
    inside = treetops ? mix(inside, 8.0 * (inside + 3.0 * grain.y - 0.8), place.w) : 0.0;
    // The rest lie in their shade, which stands a hedge up from its field.
    grain.x -= treetops ? 0.3 * place.w * ramp(3.0, 0.0, inside) : 0.0;
#endif
    float wooded = clamp(inside, 0.0, 1.0);

    float turning = 0.6 * stand + 0.2 * grain.y + 0.6 * place.z - 0.4 * wood;
    vec3 woods = mix(mix(EVERGREEN, BROADLEAF, ramp(-0.15, 0.25, turning)), AUTUMN, ramp(0.25, 0.7, turning));
    float dryness = mix(crop, 0.5, cleared) + 0.45 * grain.y + 0.45 * stand;
    vec3 open = mix(mix(PASTURE, MEADOW, ramp(0.1, 0.5, dryness)), STUBBLE, ramp(0.55, 0.95, dryness));
    vec3 paint = mix(mix(open, woods, wooded), ROCK, ramp(0.7, 1.0, lie.z + 0.6 * stand));

    float sunlit = lie.x * (1.0 + 0.7 * grain.x);
#ifdef SHADOW
    sunlit *= unshadowed(in_shadow);
#endif
    finish(paint * (ambient + sunlit * direct) * (haze.a * (1.0 + 0.75 * grain.x)) + haze.rgb, 1.0);
}
#endif
