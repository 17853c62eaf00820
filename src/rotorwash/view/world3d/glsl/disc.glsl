// The blur of a turning rotor. The disc has a radius of 1, and turns with the blades from +X towards +Y.

VARYING vec2 place;

#ifdef VERTEX
void main() {
    place = p3d_Vertex.xy;
    gl_Position = p3d_ViewProjectionMatrix * (p3d_ModelMatrix * p3d_Vertex);
}
#else
uniform float blades;
uniform vec3 blade_colour, tip_colour;
uniform vec4 blur;

void main() {
    float radius = length(place);
    // 1 just behind a blade, falling to 0 at the one that follows it.
    float fresh = fract(atan(place.y, place.x) * blades / 6.2831853);
    float smear = fresh * fresh * fresh * min(1.0, 30.0 * (1.0 - fresh));
    float tip = smoothstep(0.945, 0.955, radius);
    float within = smoothstep(0.08, 0.22, radius) * (1.0 - smoothstep(0.99, 1.005, radius));
    vec3 light = ambient_colour + 0.3 * direct_colour;
    finish(linear(mix(blade_colour, tip_colour, tip)) * light, blur.x * within * (0.15 + 0.4 * smear));
}
#endif
