// The ground of the 2D view. Its lines are worked out for each pixel, so they are sharp at any zoom.
uniform sampler2D colours;
uniform sampler2D heights;
uniform vec4 samples;    // The size of a cell in metres, and the last column and row.
uniform vec4 centre;     // The middle of the screen: from the first sample, and from a crossing of the grid.
uniform vec4 scales;     // Metres to a unit, between contours, between index contours and between grid lines.
uniform vec4 lookout;    // The aircraft from the middle of the screen, and the direction that it looks in.
uniform vec3 clearance;  // The height of its gear, the margin wanted under that, and how far it looks.
uniform vec3 contour_ink;
uniform vec3 warning;
uniform vec3 caution;
in vec2 place;
out vec4 result;

float line(float off_px, float width_px) { return clamp(0.5 + 0.5 * width_px - abs(off_px), 0.0, 1.0); }
float off_multiple(float value, float step) { return value - step * floor(value / step + 0.5); }

void main() {
    float pixel_m = scales.x / canvas.z;
    vec2 offset_m = place * scales.x;
    vec2 cell = (centre.xy + offset_m) / samples.xy;
    vec2 mirrored = samples.zw - abs(mod(cell, 2.0 * samples.zw) - samples.zw);
    vec3 colour = texture(colours, (mirrored + 0.5) / (samples.zw + 1.0)).rgb;

    ivec2 corner = ivec2(min(mirrored, samples.zw - 0.5));
    vec2 share = mirrored - vec2(corner);
    vec2 west = vec2(texelFetch(heights, corner, 0).r, texelFetch(heights, corner + ivec2(0, 1), 0).r);
    vec2 east = vec2(texelFetch(heights, corner + ivec2(1, 0), 0).r, texelFetch(heights, corner + 1, 0).r);
    vec2 across = mix(west, east, share.x);
    float height_m = mix(across.x, across.y, share.y);
    vec2 slope = vec2(mix(east.x - west.x, east.y - west.y, share.y), across.y - across.x) / samples.xy;
    float rise_m = length(slope) * pixel_m + 1e-9;

    // Contours fade where they would crowd together, and level ground has none.
    float ink = 0.26 * line(off_multiple(height_m, scales.y) / rise_m, 0.8 * canvas.z);
    ink *= smoothstep(2.0, 5.0, scales.y / rise_m);
    ink = max(ink, 0.48 * line(off_multiple(height_m, scales.z) / rise_m, 1.1 * canvas.z));
    colour = mix(colour, contour_ink, ink * step(1e-3 * pixel_m, rise_m)) * 0.9;

    vec2 on_grid_m = centre.zw + offset_m;
    float off_grid_m = min(abs(off_multiple(on_grid_m.x, scales.w)), abs(off_multiple(on_grid_m.y, scales.w)));
    colour = mix(colour, vec3(1.0), 0.16 * line(off_grid_m / pixel_m, canvas.z));

    vec2 past_m = abs(cell - 0.5 * samples.zw) * samples.xy - 0.5 * samples.zw * samples.xy;
    float off_map = clamp(max(past_m.x, past_m.y) / pixel_m, 0.0, 1.0);
    colour = mix(colour, dot(colour, vec3(0.1)) + vec3(0.05, 0.07, 0.1), off_map);

    // Within a fan ahead, ground above the aircraft is hatched, and ground just under it is tinted.
    vec2 away_m = offset_m - lookout.xy;
    float range_m = length(away_m) + 1e-6;
    float fan = smoothstep(0.72, 0.86, dot(away_m, lookout.zw) / range_m);
    fan *= 1.0 - smoothstep(0.75 * clearance.z, clearance.z, range_m);
    float above_px = (height_m - clearance.x) / rise_m;
    float above = clamp(above_px + 0.5, 0.0, 1.0);
    float close = clamp(above_px + clearance.y / rise_m + 0.5, 0.0, 1.0) - above;
    float hatch = line(off_multiple(place.x + place.y, 9.0) * canvas.z * 0.707, 1.3 * canvas.z);
    colour = mix(colour, caution, 0.42 * close * fan);
    colour = mix(colour, warning * 0.85, fan * max(above * (0.3 + 0.35 * hatch), line(above_px, 2.0 * canvas.z)));
    result = vec4(colour, 1.0);
}
