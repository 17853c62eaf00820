// Copies of an aeroplane. With SHADOW it is pressed flat along the light, and only ever darkens the ground.

flat VARYING vec4 colour;

#ifdef VERTEX
in vec3 facing;
in vec4 paint;
in vec4 joint;  // A hub, and 0 for the body, 1 for a propeller or 2 for gear that retracts.
in vec4 place;  // With the heading.
in vec4 attitude;  // Pitch, roll, the propellers' angle, and how far the gear is up.
in vec4 livery;  // With how much of it is there.
in vec4 state;  // How sunlit it is, its height over the airfield, its warmth, and where the gear goes.

vec3 rolled(vec3 offset, vec2 by) {
    return vec3(offset.x * by.y + offset.z * by.x, offset.y, offset.z * by.y - offset.x * by.x);
}

vec3 posed(vec3 offset) {
    vec2 pitch = sine_cosine(attitude.x);
    offset = rolled(offset, sine_cosine(attitude.y));
    offset.yz = offset.yz * pitch.y + vec2(-offset.z, offset.y) * pitch.x;
    return turned(offset, sine_cosine(place.w));
}

void main() {
    vec2 spin = sine_cosine(joint.w == 1.0 ? attitude.z : 0.0);
    vec3 own = joint.xyz + rolled(p3d_Vertex.xyz - joint.xyz, spin);
    if (joint.w == 2.0) own = mix(own, vec3(0.0, own.y, state.w), attitude.w);
    vec3 offset = posed(own);
    vec3 point = place.xyz - eye_m.xyz + offset;
#ifdef SHADOW
    point -= toward_light * (offset.z + state.y - 0.02) / max(toward_light.z, 0.02);
    // Under a low sun the ground is lit mostly by the sky, and a shadow takes little away.
    vec3 shade = mix(0.2, 0.1, toward_light.z) * (ambient_colour + direct_colour * (1.0 - state.x * (1.0 - ramp(10.0, 30.0, state.y))));
    colour = vec4(through_haze(shade, point), 1.0);
    point *= 0.999 - 0.06 * smoothstep(500.0, 2500.0, length(point) / optics.z);
#else
    vec3 normal = posed(rolled(facing, spin));
    normal = faceforward(normal, point, normal);
    vec3 coat = paint.a < 0.0 ? paint.rgb * livery.rgb : paint.rgb;
    colour = vec4(through_haze(warmed(linear(coat) * light_on(normal, state.x), normal, state.z), point), livery.a);
#endif
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
#else
void main() {
    finish(colour.rgb, colour.a);
}
#endif
