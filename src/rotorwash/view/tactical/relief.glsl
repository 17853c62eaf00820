// The ground of the 2D view, or with FAN the warning that lies over it. It holds both stages.
// Lines are worked out for each pixel, so they are sharp at any zoom.
// Software OpenGL reads a uniform anew for every few pixels, so the pixels get flat varyings instead.

VARYING vec4 place;  // In cells from the first sample; then in the fan's own axes, or in squares of the grid.
flat VARYING vec4 samples;  // Pixels to a cell, and the last column and row.
flat VARYING vec4 sizes;  // Pixels to a unit, and then as each `main` names them.
flat VARYING vec4 levels;
VARYING vec2 in_cover;

#ifdef VERTEX
in vec4 p3d_Vertex;
uniform vec4 grid;       // The size of a cell in metres, and the last column and row.
uniform vec2 span;       // The heights that texels of 0 and 1 stand for.
uniform vec4 centre;     // The middle of the screen: from the first sample, and from a crossing of the grid.
uniform vec4 scales;     // Metres to a unit, between contours, between index contours and between grid lines.
uniform vec4 lookout;    // The aircraft from the middle of the screen, and the direction that it looks in.
uniform vec4 clearance;  // Its gear's height, the margin wanted, how far it looks; and the cover's sharpness.
uniform vec4 cover_box;  // The corner of the land cover from the first sample, and its size.

void main() {
    float pixel_m = scales.x / canvas.z, relief_m = span.y - span.x;
    samples = vec4(grid.xy / pixel_m, grid.zw);
#ifdef FAN
    // A square with one corner at the aircraft and its diagonal along the track.
    vec2 own = 0.35356 * vec2(p3d_Vertex.x - p3d_Vertex.z, p3d_Vertex.x + p3d_Vertex.z + 2.0);
    vec2 offset_m = lookout.xy + (own.x * vec2(lookout.w, -lookout.z) + own.y * lookout.zw) * clearance.z;
    place.zw = own;
    sizes = vec4(canvas.z, 0.0, 0.0, 0.0);
    levels = vec4(clearance.x - span.x, clearance.y, 0.0, 0.0) / relief_m;
#else
    vec2 offset_m = p3d_Vertex.xz * canvas.xy * scales.x;
    place.zw = (centre.zw + offset_m) / scales.w;
    sizes = vec4(canvas.z, scales.w / pixel_m, 1e-3 * pixel_m / scales.y, scales.z / scales.y);
    levels = vec4(vec2(span.x, relief_m) / scales.y, clearance.w, 0.0);
#endif
    place.xy = (centre.xy + offset_m) / grid.xy;
    in_cover = (centre.xy + offset_m - cover_box.xy) / cover_box.zw;
    gl_Position = vec4(offset_m / (scales.x * canvas.xy), 0.5, 1.0);
}
#else
uniform sampler2D colours;
uniform sampler2D cover;  // 0 for water, a half for open ground and 1 for woods.
uniform sampler2D corners;  // A cell's four heights: south-west, north-west, south-east and north-east.
out vec4 result;

float line(float off_px, float width_px) { return clamp(0.5 + 0.5 * width_px - abs(off_px), 0.0, 1.0); }
float off_whole(float value) { return value - roundEven(value); }

vec2 mirrored() {
#ifdef PAST_EDGES
    return samples.zw - abs(mod(place.xy, 2.0 * samples.zw) - samples.zw);
#else
    return place.xy;
#endif
}

// The height as a share of the span, and how much of the span it rises across a pixel.
vec2 height_and_rise(vec2 cell) {
    vec2 corner = floor(cell), share = cell - corner;
    vec4 heights = texture(corners, (corner + 0.5) / (samples.zw + 1.0));
    vec2 eastward = heights.zw - heights.xy, across = heights.xy + eastward * share.x;
    vec2 slope = vec2(mix(eastward.x, eastward.y, share.y), across.y - across.x);
    return vec2(across.x + slope.y * share.y, length(slope / samples.xy) + 1e-12);
}

#ifdef FAN
// Ground above the aircraft is hatched, and ground just under it is tinted.
void main() {
    float unit_px = sizes.x, gear = levels.x, margin = levels.y;
    vec2 ground = height_and_rise(mirrored());
    float range = length(place.zw) + 1e-9;
    float fan = smoothstep(0.72, 0.86, place.w / range) * (1.0 - smoothstep(0.75, 1.0, range));
    float above_px = (ground.x - gear) / ground.y;
    float above = clamp(above_px + 0.5, 0.0, 1.0);
    float close = clamp((ground.x - gear + margin) / ground.y + 0.5, 0.0, 1.0) - above;
    float stripes_px = 9.0 * unit_px;
    float off_stripe_px = off_whole((gl_FragCoord.x + gl_FragCoord.y) / stripes_px) * stripes_px * 0.707;
    float hatch = line(off_stripe_px, 1.3 * unit_px);
    float red = fan * max(above * (0.14 + 0.4 * hatch), line(above_px, 2.0 * unit_px));
    float amber = 0.36 * close * fan * (1.0 - red);
    result = vec4((0.85 * WARNING * red + CAUTION * amber) / (red + amber + 1e-9), red + amber);
}
#else
void main() {
    float unit_px = sizes.x, grid_px = sizes.y, least_rise = sizes.z, per_index = sizes.w;
    vec2 cell = mirrored();
    vec3 colour = texture(colours, (cell + 0.5) / (samples.zw + 1.0)).rgb;
    float covered = texture(cover, in_cover).r;
#ifdef PAST_EDGES
    if (any(greaterThan(abs(in_cover - 0.5), vec2(0.5)))) covered = 0.5;
#endif
    vec2 woods_and_water = clamp(vec2(covered - 0.75, 0.25 - covered) * levels.z + 0.5, 0.0, 1.0);
    colour *= mix(vec3(1.0), WOODS_TINT, woods_and_water.x);

    // These are in contours, which fade where they would crowd together. Level ground has none.
    vec2 ground = height_and_rise(cell) * levels.y;
    float height = ground.x + levels.x, apart_px = 1.0 / ground.y;
    float ink = 0.34 * line(off_whole(height) * apart_px, 0.8 * unit_px) * smoothstep(2.0, 5.0, apart_px);
    float index = 0.62 * line(off_whole(height / per_index) * per_index * apart_px, 1.1 * unit_px);
    ink = ground.y < least_rise ? 0.0 : max(ink, index);
    colour = mix(mix(colour, CONTOUR_INK, ink), WATER_INK, woods_and_water.y);
    colour = mix(colour, SHORE_INK, 2.4 * woods_and_water.y * (1.0 - woods_and_water.y));

    float ruled = 0.3 * line(min(abs(off_whole(place.z)), abs(off_whole(place.w))) * grid_px, unit_px);
    colour = mix(colour, GRID_INK, ruled);
#ifdef PAST_EDGES
    vec2 past_px = (abs(place.xy - 0.5 * samples.zw) - 0.5 * samples.zw) * samples.xy;
    float off_map = clamp(max(past_px.x, past_px.y), 0.0, 1.0);
    colour = mix(colour, dot(colour, vec3(0.1)) + vec3(0.05, 0.07, 0.1), off_map);
#endif
    result = vec4(colour, 1.0);
}
#endif
#endif
