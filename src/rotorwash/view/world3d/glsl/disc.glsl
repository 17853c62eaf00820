// The blur of a turning rotor. The disc has a radius of 1, and turns with the blades from +X towards +Y.

VARYING vec2 place;
flat VARYING vec4 blade;  // Its colour in this light, and how many there are.
flat VARYING vec4 marking;  // The colour of its tip, and the strength of the blur.

#ifdef VERTEX
uniform float blades;
uniform vec3 blade_colour, tip_colour;
uniform vec4 blur;

void main() {
    place = p3d_Vertex.xy;
    vec3 light = ambient_colour + 0.3 * direct_colour;
    blade = vec4(linear(blade_colour) * light, blades);
    marking = vec4(linear(tip_colour) * light, blur.x);
    gl_Position = p3d_ViewProjectionMatrix * (p3d_ModelMatrix * p3d_Vertex);
}
#else
void main() {
    float radius = length(place);
    // 1 just behind a blade, falling to 0 at the one that follows it.
    float fresh = fract(atan(place.y, place.x) * blade.a / 6.2831853);
    float smear = fresh * fresh * fresh * min(1.0, 30.0 * (1.0 - fresh));
    float tip = smoothstep(0.945, 0.955, radius);
    float within = smoothstep(0.08, 0.22, radius) * (1.0 - smoothstep(0.99, 1.005, radius));
    finish(mix(blade.rgb, marking.rgb, tip), marking.a * within * (0.15 + 0.4 * smear));
}
#endif
