// Copies of a vehicle, a structure or a missile: see scene/shapes/figures.py.

flat VARYING vec3 colour;

#ifdef VERTEX
in vec3 facing;
in vec4 paint;
in vec4 joint;  // The pivot, and 0 for the hull, 1 for the turret or 2 for the gun.
in vec4 place, size, lean, livery, state;

vec3 posed(vec3 offset, vec2 elevation, vec2 traverse) {
    vec3 raised = vec3(offset.x, offset.yz * elevation.y + vec2(-offset.z, offset.y) * elevation.x);
    return turned(raised, traverse);
}

void main() {
    vec2 elevation = sine_cosine(joint.w > 1.5 ? lean.w : 0.0);
    vec2 traverse = sine_cosine(joint.w > 0.5 ? lean.z : 0.0);
    vec2 heading = sine_cosine(place.w);
    vec3 up = normalize(vec3(-lean.xy, 1.0));
    vec3 forward = normalize(vec3(heading, dot(heading, lean.xy)));
    mat3 axes = mat3(cross(forward, up), forward, up);

    vec3 offset = joint.xyz + posed(p3d_Vertex.xyz * size.xyz - joint.xyz, elevation, traverse);
    vec3 point = (place.xyz - eye_m.xyz) + axes * offset;
    vec3 normal = normalize(axes * posed(facing / size.xyz, elevation, traverse));
    normal = faceforward(normal, point, normal);

    vec3 coat = charred(paint.a < 0.0 ? paint.rgb * livery.rgb : paint.rgb, state.y);
    // A gloss of 1 marks a window. Most are lit after dark, unless the house is harmed.
    float lamplit = step(1.0, paint.a) * darkness * step(0.2, fract(place.x * 0.37)) * step(state.y, 0.0);
    vec3 lit = mix(unclipped(linear(coat) * light_on(normal, state.x)), vec3(1.0, 0.6, 0.18), lamplit);
    colour = through_haze(warmed(lit, normal, state.z), point);
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
#else
void main() {
    finish(colour, 1.0);
}
#endif
