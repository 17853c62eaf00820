// Painted, flat-faced things: aircraft, the canopy frame and windsocks.

VARYING vec3 colour;

#ifdef VERTEX
in vec3 facing;
in vec4 paint;
uniform vec4 sunlit;  // And how burnt it is, and how warm.

void main() {
    vec3 point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    vec3 sight = normalize(point);
    vec3 normal = normalize(mat3(p3d_ModelMatrix) * facing);
    normal = faceforward(normal, sight, normal);

    vec3 direct = direct_colour * sunlit.x;
    float gloss = paint.a * (1.0 - sunlit.y);
    // Drab paint needs a stronger sun than the land does, or its facets run together.
    colour = unclipped(linear(charred(paint.rgb, sunlit.y)) * light_on(normal, 1.5 * sunlit.x));

    vec3 mirrored = reflect(sight, normal);
    vec3 sky = mix(mist_colour, zenith_colour, sqrt(clamp(mirrored.z, 0.0, 1.0)));
    vec3 reflection = mix(light_from_ground(), sky, smoothstep(-0.25, 0.1, mirrored.z));
    float glancing = 1.0 + dot(normal, sight);
    float glint = pow(max(dot(mirrored, toward_light), 0.0), 16.0 + 200.0 * gloss * gloss * gloss);
    colour += gloss * (reflection * (0.05 + 0.16 * glancing * glancing * glancing) + 0.4 * glint * direct);
    // A rim of sky light keeps a camouflaged aircraft apart from the woods behind it.
    colour += 0.6 * gloss * (1.0 - gloss) * glancing * glancing * horizon_colour;

    colour = through_haze(warmed(colour, normal, sunlit.z), point);
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
#else
void main() {
    finish(colour, 1.0);
}
#endif
