// A dome at infinity, with the sun or the moon and one layer of high cloud.

VARYING vec3 colour;
VARYING vec3 off_sun;
VARYING vec4 cloud;  // Its place in the texture, how much of it shows, and how clear the air is.
flat VARYING vec3 sun_light, cloud_light;

#ifdef VERTEX
uniform vec3 cloud_colour;

void main() {
    vec3 direction = p3d_Vertex.xyz;
    off_sun = direction - toward_light;
    // The haze is a layer, and a slanting line of sight passes through more of it.
    float clear = exp(-max(EXTINCTION * 1400.0, 0.08) / max(direction.z, 0.001));
    vec3 pale = horizon_colour.g * vec3(0.36, 0.47, 0.54) + 0.5 * zenith_colour;
    pale = mix(horizon_colour, pale, smoothstep(0.0, 0.6, clear));
    colour = mix(pale, zenith_colour, clear * clear * clear) + glow_towards(direction) * (1.0 - 0.6 * clear);
    vec2 overhead = direction.xy / (max(direction.z, 0.0) + 0.1);
    cloud = vec4(overhead * vec2(0.2, 0.07) + 0.3, 0.8 * smoothstep(0.0, 0.45, clear), sqrt(clear));
    sun_light = 2.0 * direct_colour;
    cloud_light = cloud_colour;
    // So far away that it is behind everything, whichever way the depth is found.
    gl_Position = p3d_ViewProjectionMatrix * vec4(direction * 4e5, 1.0);
}
#else
uniform sampler2D clouds;

void main() {
    float squared = dot(off_sun, off_sun);
    float sun = clamp(4.0 - 14000.0 * squared, 0.0, 1.0) + 0.0005 / (0.002 + squared);
    float thickness = texture(clouds, cloud.xy).r;
    float cover = cloud.z * smoothstep(0.52, 0.92, thickness);
    finish(mix(colour, cloud_light, cover) + sun * cloud.w * sun_light, 1.0);
}
#endif
