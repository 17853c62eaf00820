// A tree or a bush: see scene/ground/trees.py.

flat VARYING vec3 leaves, air;
VARYING float open_to_sky;

#ifdef VERTEX
in vec4 facing;  // With 1 for bark.
in vec4 place, size;

void main() {
    vec3 foot = place.xyz - eye_m.xyz;
    vec2 turn = sine_cosine(place.w);
    float standing = 1.0 - smoothstep(0.8, 1.0, out_of_trees(foot));
    vec3 point = foot + turned(p3d_Vertex.xyz * vec3(size.xx * sqrt(standing), size.y * standing), turn);
    vec3 normal = normalize(turned(facing.xyz, turn));

    float turning = turning_of(size.z, height_in_hills(place.z));
#if defined(IS_CONIFER)
    vec3 paint = mix(EVERGREEN, BROADLEAF, 0.2) * (0.6 + 0.8 * size.z);
#elif defined(IS_BUSH)
    vec3 paint = BROADLEAF * (1.1 + 0.7 * size.z);
#else
    vec3 paint = 1.15 * foliage(turning + 0.1);
#endif
    paint = mix(paint, vec3(0.09, 0.06, 0.04), facing.w);
    // Light filters through leaves, so it wraps round a crown.
    float sunlit = size.w * max(0.2 + 0.5 * dot(normal, toward_light), 0.0);
    vec4 haze = haze_before(foot);
    leaves = LEAF_GAIN * paint * (ambient_colour * (1.0 + 0.25 * normal.z) + sunlit * direct_colour) * (1.0 - haze.a);
    air = haze.rgb * haze.a;
    open_to_sky = 0.35 + 0.85 * max(p3d_Vertex.z, 0.0);
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
#else
void main() {
    finish(leaves * open_to_sky + air, 1.0);
}
#endif
