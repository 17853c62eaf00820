// Smoke, fire, dust and spray: see scene/effects/puffs.py. Each copy is an emitter, and each quad one of its puffs.
// With MIST they are low, wide and without an edge, and gather slowly.

VARYING vec2 across;
VARYING vec3 colour;
flat VARYING vec3 body;  // Its opacity, its glow and the hardness of its edge.

#ifdef VERTEX
in vec4 timing;  // Its delay, its life, whether it repeats, and its share of the wind.
in vec4 thrown;  // Where to, and its steady rise.
in vec4 growth;  // Its first and last radius, its fall and its number.
in vec4 young, old;  // Colours, with the opacity and the glow.
in vec4 place, motion, state;  // With the size, with the age; the seed, the strength and the sunlight.
uniform vec4 wind_mps;  // With the time since the emitters were placed.

void main() {
    float lives = (motion.w + wind_mps.w - timing.x) / timing.y;
    float life = timing.z * floor(lives);
    float age = lives - life;
    float eased = 1.0 - pow(1.0 - clamp(age, 0.0, 0.999), 4.0);
    vec3 offset = turned(thrown.xyz, sine_cosine(2.4 * state.x + 1.7 * mod(life, 64.0))) * eased;
    // No two columns stand equally tall.
    offset.z += thrown.w * (0.75 + 0.4 * fract(0.618 * state.x)) * age - growth.z * age * age;
    // The wind is stronger aloft, so a column bends as it climbs.
    // A distant one is drawn enlarged, and must lean no less for that.
    float leaning = thrown.w > 10.0 ? clamp(place.w / 3.0, 1.0, 4.0) : 1.0;
    vec3 carried = (leaning * timing.w * wind_mps.xyz * (0.4 + 0.6 * age) - motion.xyz) * age * timing.y;
    vec3 centre = place.xyz - eye_m.xyz + motion.xyz * wind_mps.w + offset * place.w + carried;
    float range_m = length(centre);
    float radius_m = place.w * mix(growth.x, growth.y, mix(age, eased, timing.z > 0.5 ? 0.2 : 0.8));
    float glow = old.a;
    radius_m = max(radius_m, glow * 1.3 * optics.x * range_m);

    float opacity = young.a * state.y * (1.0 - age * age) * (glow > 0.0 ? 1.0 : min(1.0, 0.3 + 20.0 * age));
    opacity *= unobtrusive(radius_m, range_m) * (1.0 - 0.7 * optics.y * (1.0 - glow));
#ifdef MIST
    opacity *= smoothstep(0.03, 0.3, age);
#endif
    vec3 sight = centre / range_m;
    vec3 right = normalize(vec3(sight.y, -sight.x, 0.0) + vec3(1e-5, 0.0, 0.0));
    across = p3d_Vertex.xy;
    vec2 corner = turned(vec3(across, 0.0), sine_cosine(growth.w + state.x + age)).xy;
#ifdef MIST
    corner *= vec2(1.45, 0.8);
#endif
    vec3 outward = corner.x * right + corner.y * cross(right, sight);

    // Flames cool unevenly, and from their tops, or a fireball would be one flat shape.
    float cooled = clamp(age + glow * (0.3 * sin(5.0 * growth.w) + 0.25 * outward.z), 0.0, 1.0);
    vec3 paint = linear(mix(young.rgb, old.rgb, cooled));
    vec3 light = ambient_colour * (1.2 + 0.3 * outward.z);
    light += state.z * direct_colour * max(0.38 + 0.24 * dot(outward, toward_light), 0.0);
    vec4 haze = haze_before(centre);
    colour = mix(paint * light, mix(paint, vec3(1.0 - 0.8 * cooled), optics.y) + optics.w, glow);
    colour = mix(colour, haze.rgb, haze.a * (1.0 - 0.6 * glow));
    body = vec3(opacity * (1.0 - haze.a * haze.a * haze.a), 0.12 * glow, mix(4.0, 1.2, age));
    // It is drawn at its near side, so that the ground does not slice it.
    vec3 point = (centre + outward * radius_m) * max(1.0 - 0.8 * radius_m / range_m, 0.1);
    bool shows = lives >= 0.0 && age < 1.0 && opacity > 0.01;
    gl_Position = shows ? p3d_ViewProjectionMatrix * vec4(point, 1.0) : OFF_SCREEN;
}
#else
void main() {
#ifdef MIST
    float inside = max(1.0 - dot(across, across), 0.0);
    inside *= inside;
#else
    // Three lobes keep it from being a disc.
    float lobes = 0.16 * across.x * (across.x * across.x - 3.0 * across.y * across.y);
    float inside = clamp(body.z * (0.85 - dot(across, across) + lobes), 0.0, 1.0);
#endif
    finish_luminous(colour, body.x * inside, body.y);
}
#endif
