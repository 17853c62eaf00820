// A light in its halo, which an intensifier widens. With FIRE it is the halo alone, and with POOL
// what the light casts on the ground.

VARYING vec2 across;
flat VARYING vec4 colour;
flat VARYING float tightness;  // Of the bright core within the halo.

#ifdef VERTEX
in vec4 place, tint;  // With the halo's radius, and with the strength.

void main() {
    across = p3d_Vertex.xy;
    vec3 centre = place.xyz - eye_m.xyz;
    float range_m = length(centre);
    float strength = tint.a * exp(-0.4 * EXTINCTION * range_m) * (1.0 - optics.y);
#ifdef POOL
    vec3 point = along_ground(place.xyz, 3.0 * place.w * across) * 0.96;
    strength *= darkness * (0.6 - 0.3 * optics.w);
    tightness = 0.0;
#else
    float radius_m = max(place.w, 0.009 * range_m / optics.z);
    strength *= pow(place.w / radius_m, 0.25) * (0.3 + 0.7 * darkness);
    radius_m *= 1.0 + 1.4 * optics.w;
    strength *= unobtrusive(0.7 * radius_m, range_m);
    vec3 right = normalize(vec3(centre.y, -centre.x, 0.0) + vec3(1e-5, 0.0, 0.0));
    vec3 outward = across.x * right + across.y * cross(right, centre / range_m);
#ifdef FIRE  // The ground would cut off its lower half, where the pool stands in for it.
    centre.z += 0.45 * radius_m / (1.0 + 3.0 * optics.w);
    strength *= 1.0 - 0.35 * optics.w;
#endif
    // Drawn nearer on the same line of sight, it is not sliced by what it stands on.
    vec3 point = (centre + outward * radius_m) * max(0.97 - 0.5 * radius_m / range_m, 0.1);
    tightness = 22.0 * (1.0 + 2.0 * optics.w);
#endif
    colour = vec4(mix(linear(tint.rgb), vec3(1.0), optics.w), strength);
    gl_Position = strength > 0.01 ? p3d_ViewProjectionMatrix * vec4(point, 1.0) : OFF_SCREEN;
}
#else
void main() {
    float squared = dot(across, across), fall = max(1.0 - sqrt(squared), 0.0);
#if defined(POOL) || defined(FIRE)
    finish_luminous(colour.rgb, 0.8 * colour.a * fall * fall, 1.0);
#else
    float core = clamp(1.4 - tightness * squared, 0.0, 1.0);
    finish_luminous(colour.rgb + 0.25 * core, colour.a * (0.6 * fall * fall + core), 1.0);
#endif
}
#endif
