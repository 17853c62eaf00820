// The surface of a model: its colours, pictures and alpha. The game and the turntable each light it.

VARYING vec4 tint, picture_places;
flat VARYING vec3 glow_tint;
flat VARYING vec3 rules;  // The alpha below which there is a hole, whether it is blended, and whether unlit.

#ifdef VERTEX
in vec3 facing;
in float gloss;
in vec4 paint, uvs;
uniform vec3 glow, surface;

void pass_surface() {
    tint = paint;
    picture_places = uvs;
    glow_tint = glow;
    rules = surface;
}
#else
uniform sampler2D base_picture, glow_picture;

// In linear light, with its opacity.
vec4 surface_colour() {
    vec4 colour = tint * texture(base_picture, picture_places.xy);
    if (colour.a < rules.x) discard;
    return vec4(colour.rgb * colour.rgb, mix(1.0, colour.a, rules.y));
}

vec3 surface_glow() {
    vec3 colour = glow_tint * texture(glow_picture, picture_places.zw).rgb;
    return colour * colour * (1.0 - rules.z);
}
#endif
