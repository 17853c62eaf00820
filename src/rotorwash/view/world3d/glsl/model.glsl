// An aircraft that is drawn from a glTF file. It follows surface.glsl.

VARYING vec3 front_light, back_light;
VARYING vec4 air;
flat VARYING vec2 state;  // How burnt it is, and how white in a thermal picture.

#ifdef VERTEX
uniform vec4 sunlit;  // And how burnt it is, and how warm.

void main() {
    pass_surface();
    vec3 point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    vec3 normal = normalize(mat3(p3d_ModelMatrix) * facing);
    front_light = mix(warmed(light_on(normal, sunlit.x), normal, sunlit.z), vec3(1.0), surface.z);
    back_light = mix(warmed(light_on(-normal, sunlit.x), -normal, sunlit.z), vec3(1.0), surface.z);
    state = vec2(sunlit.y, optics.y);
    air = haze_before(point);
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
#else
void main() {
    vec4 own = surface_colour();
    vec3 colour = mix(mix(own.rgb, vec3(0.02) + 0.06 * own.g, state.x), vec3(1.0), state.y);
    colour = colour * (gl_FrontFacing ? front_light : back_light) + surface_glow() * (1.0 - state.x);
    finish(mix(colour, air.rgb, air.a), own.a);
}
#endif
