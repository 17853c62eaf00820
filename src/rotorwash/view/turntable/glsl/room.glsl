// The hall's WALLS, or else its floor with the platform. The floor lets a little of the mirror image through.

VARYING vec3 point, sight;
VARYING vec2 on_platform;

#ifdef VERTEX
uniform vec4 turn;  // The sine and the cosine of the platform's angle.

void main() {
    point = p3d_Vertex.xyz;
    sight = point - p3d_ViewMatrixInverse[3].xyz;
    on_platform = point.xy * turn.y + vec2(point.y, -point.x) * turn.x;
    gl_Position = p3d_ViewProjectionMatrix * p3d_Vertex;
}
#elif defined(WALLS)
void main() {
    finish(wall_at(point, max(fwidth(point.z), fwidth(point.x + point.y)) + 1e-5), 1.0);
}
#else
void main() {
    float radius = length(point.xy);
    vec2 pixels = fwidth(point.xy) + 1e-5, turned = fwidth(on_platform) + 1e-5;
    float pixel = fwidth(radius) + 1e-5;

    float seams = max(bands(point.x, 0.85, 0.004, pixels.x), bands(point.y, 0.85, 0.004, pixels.y));
    vec3 paint = vec3(0.05, 0.058, 0.07) * (1.0 - 0.5 * seams);
    paint = mix(paint, vec3(0.36, 0.22, 0.03), band(point.x, 0.012, pixels.x) * step(point.y, -1.0));

    float plates = max(bands(on_platform.x, 0.2, 0.0012, turned.x), bands(on_platform.y, 0.2, 0.0012, turned.y));
    vec3 deck = vec3(0.1, 0.112, 0.128) * (1.0 - 0.4 * plates);
    float stripe = bands(atan(on_platform.y, on_platform.x) + 2.0 * radius, 0.1308997, 0.0327, turned.x + turned.y);
    deck = mix(deck, mix(vec3(0.015), vec3(0.5, 0.31, 0.035), stripe), band(radius - 0.895, 0.02, pixel));
    // An arrow shows which way +Y is.
    float arrow = band(on_platform.y - 0.82 + 0.8 * abs(on_platform.x), 0.014, turned.x + turned.y);
    deck = mix(deck, vec3(0.4), arrow * band(on_platform.x, 0.06, turned.x));
    paint = mix(paint, deck, band(radius, 0.92, pixel));
    paint *= 1.0 - 0.85 * band(radius - 0.93, 0.012, pixel);

    float pool = 1.0 / (1.0 + 0.4 * radius * radius * radius);
    vec3 colour = paint * (vec3(0.26, 0.32, 0.42) + 0.75 * KEY_COLOUR * pool * unshadowed(point, 0.0009));
    colour += vec3(0.25, 0.6, 0.8) * band(radius - 0.948, 0.003, pixel);
    vec3 direction = normalize(sight);
    float glancing = 1.0 + direction.z;
    glancing *= glancing;
    colour += (0.02 + 0.2 * glancing * glancing) * mirrored_wall(point, direction * vec3(1.0, 1.0, -1.0), 0.09)
        * smoothstep(0.3, 1.9, radius) * step(max(abs(point.x), abs(point.y)), WALL);
    finish(colour, 0.86);
}
#endif
