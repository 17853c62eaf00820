// The ground. A vertex is a column, a row and a height: see scene/ground/terrain.py.

VARYING vec4 haze;  // The light that it adds, and the share that it lets through.
flat VARYING vec3 ambient, direct, sky;
#ifdef WATER
VARYING vec2 mirror;  // How much of the sky water would show, and of the sun.
flat VARYING float time_s;
#endif
#ifdef PAINT_BY_VERTEX
VARYING vec4 coat;
VARYING float canopy;
#else
VARYING vec4 on_cover;
#endif
VARYING vec4 place;  // Metres from the map's corner, how high in the hills, and how much close detail shows.
#ifdef LAND_BY_VERTEX
VARYING vec2 lie;
#else
VARYING vec2 on_map;
#endif
#ifdef SHADOW
VARYING vec3 in_shadow;
#endif

uniform vec2 land_texels;

// The direct light and the steepness, at a place that is 0 to 1 between the map's edges.
vec2 lie_of_land(vec2 on_map) {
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
    return vec2(sunlit * max(0.1 + 0.9 * facing, 0.0), steepness);
}

uniform sampler2D cover, blended_cover;

#ifdef ARID
const vec3 PASTURE = vec3(0.43, 0.29, 0.15);
const vec3 MEADOW = vec3(0.46, 0.32, 0.17);
const vec3 STUBBLE = vec3(0.5, 0.37, 0.21);
const vec3 VERGE = vec3(0.36, 0.27, 0.16);
const vec3 ROCK = vec3(0.3, 0.13, 0.07);
const vec3 PATCHES = vec3(0.4, 0.45, 0.5);
const vec2 BARE_FROM = vec2(0.03, 0.3);
#else
const vec3 PASTURE = vec3(0.12, 0.22, 0.06);
const vec3 MEADOW = vec3(0.23, 0.29, 0.08);
const vec3 STUBBLE = vec3(0.42, 0.35, 0.14);
const vec3 VERGE = vec3(0.24, 0.26, 0.11);
const vec3 HEATH = vec3(0.27, 0.22, 0.1);
const vec3 ROCK = vec3(0.25, 0.22, 0.19);
const vec3 PATCHES = vec3(0.7, 0.3, 0.2);
const vec2 BARE_FROM = vec2(0.7, 1.0);
#endif
const vec3 LITTER = vec3(0.04, 0.065, 0.028);
#ifdef SEA
const vec3 SHORE = vec3(0.62, 0.52, 0.32);
const vec3 SHALLOW = vec3(0.06, 0.36, 0.33);
const vec3 DEEP = vec3(0.008, 0.07, 0.13);
#else
const vec3 SHORE = vec3(0.27, 0.25, 0.13);
const vec3 SHALLOW = vec3(0.04, 0.12, 0.1);
const vec3 DEEP = vec3(0.015, 0.055, 0.075);
#endif

// The paint of dry land, and how wet it is, from a texel of scene/ground/cover.py.
vec4 coat_of(vec4 here, float risen, float covered, float in_hills, float steepness) {
    vec3 paint = mix(mix(PASTURE, MEADOW, ramp(0.1, 0.5, here.a)), STUBBLE, ramp(0.55, 0.95, here.a));
#ifdef ARID
    // Beds of rock lie level, so their bands follow the contours.
    float bed = abs(fract(4.3 * in_hills) - 0.5) + abs(fract(11.0 * in_hills) - 0.5);
    vec3 rock = mix(ROCK, vec3(0.44, 0.24, 0.12), ramp(0.45, 0.7, bed)) * (0.8 + 0.3 * ramp(0.2, 0.3, bed));
#else
    paint = mix(paint, HEATH, 0.6 * ramp(0.3, 0.8, in_hills));
    vec3 rock = ROCK;
#endif
    paint = mix(paint, rock, ramp(BARE_FROM.x, BARE_FROM.y, steepness));
    float worn = (2.0 * here.b - 1.0) * covered;
    paint = mix(paint, worn > 0.0 ? VERGE : 0.6 * BROADLEAF, abs(worn) * (0.6 + 0.4 * risen));
    vec3 leaves = 0.8 * foliage(turning_of(here.a, in_hills));
    return vec4(mix(paint, mix(LITTER, leaves, risen), ramp(0.12, 0.55, here.r * covered)), here.g * covered);
}

#ifdef VERTEX
invariant gl_Position;  // The ground under the shadow is drawn by a second shader, and must match.
in float coarse_height_m;
uniform vec4 eye_cell;  // The whole part and the fraction apart, so that every ring rounds alike.
uniform vec4 ring;  // Its stride, where its vertices start and finish sliding, and how far off it seems.
uniform vec2 cell_m, last_sample;
uniform vec3 cover_scale;  // The ground's share of it each way, and the size of its texel.
uniform float detail_range_m, canopy_m;

void main() {
    vec2 away = abs(p3d_Vertex.xy - eye_cell.xy - eye_cell.zw);
    float slid = ramp(ring.y, ring.z, max(away.x, away.y));
    vec2 slide = slid * mod(p3d_Vertex.xy, 2.0 * ring.x);
    float height_m = slid < 1.0 ? mix(p3d_Vertex.z, coarse_height_m, slid) : coarse_height_m;
    vec3 point = vec3((p3d_Vertex.xy - eye_cell.xy - slide - eye_cell.zw) * cell_m, height_m - eye_m.z);
    float range_m = length(point) * ring.w;

    vec2 cell = p3d_Vertex.xy - slide;
    vec2 fold = 1.0 - abs(2.0 * fract(0.5 * cell / last_sample) - 1.0);
    // Past the edges all is field. From afar it is painted as a mirror image, so the woods have no straight end.
    vec2 from_middle = abs(cell / last_sample - 0.5);
    float covered = max(step(max(from_middle.x, from_middle.y), 0.5), smoothstep(2000.0, 6000.0, length(point)));
    // The woods are blurred to the size of the mesh by range alone, so that the rings agree where they meet.
    vec4 here = textureLod(blended_cover, fold * cover_scale.xy, log2(max(range_m / cover_scale.z, 1.0)));
    float risen = smoothstep(0.55, 0.9, out_of_trees(point));
    point.z += canopy_m * risen * ramp(0.35, 0.85, here.r * covered);
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);

#ifdef WATER
    vec3 mirrored = normalize(point) * vec3(1.0, 1.0, -1.0);
    mirror = vec2(0.04 + 0.5 * pow(1.0 - abs(mirrored.z), 7.0), pow(max(dot(mirrored, toward_light), 0.0), 40.0));
    time_s = eye_m.w;
#endif
    sky = mix(horizon_colour, 1.6 * zenith_colour, 0.6);
    float near = 1.0 - smoothstep(0.3 * detail_range_m, detail_range_m, range_m);
    place = vec4(cell * cell_m, height_in_hills(height_m), near);
    vec4 air = haze_before(point);
    haze = vec4(air.rgb * air.a, (1.0 - air.a) * mix(1.0, LEAF_GAIN, risen * covered * ramp(0.35, 0.85, here.r)));
    ambient = ambient_colour;
    direct = direct_colour;
#ifdef LAND_BY_VERTEX
    lie = lie_of_land(cell / last_sample);
#else
    on_map = cell / last_sample;
#endif
#ifdef PAINT_BY_VERTEX
    coat = coat_of(here, risen, covered, place.z, lie.y);
    canopy = here.r * risen * covered;
#else
    on_cover = vec4(fold * cover_scale.xy, risen, covered);
#endif
#ifdef SHADOW
    in_shadow = shadow_place(point);
#endif
}
#else
uniform sampler2D close_detail;

void main() {
#ifndef LAND_BY_VERTEX
    vec2 lie = lie_of_land(on_map);
#endif
#ifndef PAINT_BY_VERTEX
    vec4 here = texture(cover, on_cover.xy);
    vec4 coat = coat_of(here, on_cover.z, on_cover.w, place.z, lie.y);
    float canopy = here.r * on_cover.z * on_cover.w;
#endif

    vec2 grain = vec2(0.0);  // Light and tone.
#ifdef DETAIL
    bool treetops = canopy > 0.3;
    vec2 on_detail = place.xy * (treetops ? 1.0 / 300.0 : 1.0 / 37.0);
    vec4 detail = texture(close_detail, on_detail);
    grain = (treetops ? detail.ba : detail.rg) - 0.5;
#ifdef MOTTLED  // A larger copy of the grain, askew, hides its repeats.
    vec2 broad = texture(close_detail, mat2(0.8, 0.6, -0.6, 0.8) * place.xy / 430.0).rg - 0.5;
    grain = treetops ? grain : 0.8 * grain + vec2(0.35, 0.8) * broad;
#endif
    grain *= place.w;
#endif

    vec3 paint = coat.rgb * (1.0 + grain.y * (PATCHES + vec3(0.6 * canopy, 0.0, 0.0)));
    float sunlit = lie.x * (1.0 + 0.7 * grain.x);
#ifdef SHADOW
    sunlit *= unshadowed(in_shadow);
#endif
    vec3 shine = vec3(0.0);
#ifdef WATER  // The shore is at a wetness of a half.
    float wet = coat.a + 0.06 * grain.y, water = ramp(0.49, 0.51, wet);
    float swell = abs(fract(dot(place.xy, vec2(0.05, 0.085)) + 1.3 * grain.y + 0.25 * time_s) - 0.5) - 0.25;
    swell *= place.w * place.w;
    vec3 sea = mix(SHALLOW, DEEP, ramp(0.54, 0.98, wet));
#ifdef SEA
    sea = mix(sea, vec3(0.8), 0.8 * ramp(0.56 + 0.1 * swell, 0.52, wet));
#endif
    paint = mix(mix(paint, SHORE, ramp(0.14, 0.3, wet)), sea, water);
    shine = sky * mirror.x * (1.0 + 0.6 * swell) + direct * sunlit * mirror.y * max(0.22 + swell + 2.0 * grain.x, 0.0);
    shine *= water;
    grain.x *= 1.0 - 0.7 * water;
#endif
    vec3 light = paint * (ambient + sunlit * direct) * (1.0 + 0.75 * grain.x) + shine;
    finish(light * haze.a + haze.rgb, 1.0);
}
#endif
