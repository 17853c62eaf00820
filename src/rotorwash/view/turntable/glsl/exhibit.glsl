// What stands on the platform: as it is seen, as the floor mirrors it, or as the CASTER of the shadow.

VARYING vec3 point, sight, outward;
VARYING float polish;

#ifdef VERTEX
void main() {
    pass_surface();
    point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    outward = mat3(p3d_ModelMatrix) * facing;
    polish = gloss;
    sight = point - p3d_ViewMatrixInverse[3].xyz;
#if defined(CASTER)
    gl_Position = vec4(2.0 * shadow_place(point).xy - 1.0, 0.5, 1.0);
#elif defined(MIRRORED)
    gl_Position = p3d_ViewProjectionMatrix * vec4(point.xy, -point.z, 1.0);
#else
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
#endif
}
#elif defined(CASTER)
void main() {
    if (surface_colour().a < 0.5) discard;
    gl_FragDepth = shadow_place(point).z;
    fragment = vec4(1.0);
}
#else
void main() {
    vec4 own = surface_colour();
    vec3 normal = normalize(outward) * (gl_FrontFacing ? 1.0 : -1.0), direction = normalize(sight);
    vec3 light = mix(vec3(0.1, 0.1, 0.11), vec3(0.3, 0.35, 0.44), 0.5 + 0.5 * normal.z);
    light += FILL_COLOUR * 1.5 * max(dot(normal, TOWARD_FILL), 0.0) + DOOR_COLOUR * max(dot(normal, TOWARD_DOOR), 0.0);
#ifdef MIRRORED
    finish(own.rgb * (light + 0.5 * KEY_COLOUR * max(dot(normal, KEY), 0.0)) * exp(-7.0 * point.z), own.a);
#else
    vec3 key = KEY_COLOUR * unshadowed(point + 0.006 * normal + 0.003 * KEY, 0.0007);
    vec3 colour = own.rgb * (light + key * max(dot(normal, KEY), 0.0));
    vec3 mirrored = reflect(direction, normal);
    float glancing = clamp(1.0 + dot(normal, direction), 0.0, 1.0);
    // The roof is one broad, soft lamp.
    vec3 roof = vec3(0.8, 0.95, 1.2) * smoothstep(0.1, 0.9, mirrored.z);
    vec3 door = 0.5 * DOOR_COLOUR * smoothstep(0.6, 1.0, dot(mirrored, TOWARD_DOOR));
    colour += polish * (roof + door) * (0.1 + 0.5 * glancing * glancing * glancing);
    colour += polish * 0.6 * key * pow(max(dot(mirrored, KEY), 0.0), 10.0 + 50.0 * polish);
    // Bright paint is held back, so that it keeps its shape.
    colour *= 1.2 / (1.0 + max(colour.r, max(colour.g, colour.b)));
    finish(colour + surface_glow(), own.a);
    if (rules.z > 0.5) fragment.rgb = sqrt(own.rgb);
#endif
}
#endif
