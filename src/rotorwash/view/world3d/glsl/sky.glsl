// A dome at infinity, with the sun or the moon and, with CIRRUS, one layer of high cloud.

VARYING vec3 colour;
VARYING vec3 off_sun;
VARYING vec4 cloud;  // Its place in the texture, how much of it shows, and how clear the air is.
flat VARYING vec3 sun_light, cloud_light;

#ifdef VERTEX
uniform vec3 cloud_colour;

void main() {
    vec3 direction = p3d_Vertex.xyz;
    off_sun = direction - toward_light;
    vec4 sky = sky_towards(direction);
    float clear = sky.a;
    colour = sky.rgb;
    vec2 overhead = direction.xy / (max(direction.z, 0.0) + 0.1);
    cloud = vec4(overhead * vec2(0.2, 0.07) + 0.3, 0.8 * smoothstep(0.0, 0.45, clear), sqrt(clear));
    sun_light = 2.0 * direct_colour + vec3(0.9, 0.8, 0.0) * darkness * direct_colour.b;
    cloud_light = cloud_colour;
    // So far away that it is behind everything, whichever way the depth is found.
    gl_Position = p3d_ViewProjectionMatrix * vec4(direction * 4e5, 1.0);
}
#else
uniform sampler2D clouds;

void main() {
    float squared = dot(off_sun, off_sun);
    float sun = clamp(4.0 - 14000.0 * squared, 0.0, 1.0) + 0.0005 / (0.002 + squared);
#ifdef CIRRUS
    float cover = cloud.z * smoothstep(0.54, 0.98, texture(clouds, cloud.xy).r);
#else
    float cover = 0.0;
#endif
    finish(mix(colour, cloud_light, cover) + sun * cloud.w * sun_light, 1.0);
}
#endif
