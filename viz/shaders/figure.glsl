/* Instances of a dart or a pawn. With SHADOW, the shadows that they throw. */
#ifdef VERTEX
layout(location = 0) in vec3 centre;
layout(location = 1) in vec4 tint;
layout(location = 2) in vec3 heading;
layout(location = 3) in vec2 size;   /* radius and height */
layout(location = 4) in vec4 corner; /* +Z is ahead; w is 1 in a figure that stands on its own floor */
out vec3 place;
flat out vec4 paint; /* and its sunshine */

void main()
{
    vec3 ahead = normalize(heading);
    vec3 side = normalize(vec3(ahead.z, 0.0, 1e-6 - ahead.x));
    place = centre + mat3(side, cross(ahead, side), ahead) * (corner.xyz * size.xyx);
#ifdef SHADOW
    gl_Position = thrown_on(mix(ground, centre.y, corner.w), place);
#else
    paint = vec4(tint.rgb, sunshine(centre + vec3(0.0, size.y * corner.w, 0.0)));
    gl_Position = projection * vec4(place, 1.0);
#endif
}
#else
in vec3 place;
flat in vec4 paint;
out vec4 result;

void main()
{
#ifdef SHADOW
    result = shadow_ink;
#else
    vec3 normal = face_normal(place);
    float light = 0.80 + 0.10 * normal.y + 0.28 * max(dot(normal, sun.xyz), 0.0) * mix(0.4, 1.0, paint.a);
    result = vec4(hazed(paint.rgb * light, place, 0.78), 1.0);
#endif
}
#endif
