/* Far agents and targets, as points that look like balls once they are wide enough. With SHADOW, their shadows. */
#ifdef VERTEX
layout(location = 0) in vec3 place;
layout(location = 1) in vec4 tint; /* a is the width, in quarters of a pixel */
flat out vec4 paint;               /* and its roundness */

void main()
{
    float width = tint.a * 255.0 / 4.0;
    gl_PointSize = max(width, 1.0);
    paint = vec4(hazed(tint.rgb, place, 0.78), width > 3.0 ? 1.0 : 0.0);
#ifdef SHADOW
    gl_Position = thrown_on(ground, place);
#else
    gl_Position = projection * vec4(place, 1.0);
#endif
}
#else
flat in vec4 paint;
out vec4 result;

void main()
{
    vec2 offset = (2.0 * gl_PointCoord - 1.0) * paint.a;
    if (dot(offset, offset) > 1.0)
        discard;
#ifdef SHADOW
    result = shadow_ink;
#else
    vec2 from_light = offset + vec2(0.3, 0.4) * paint.a;
    result = vec4(paint.rgb * (0.95 + 0.1 * paint.a - 0.25 * dot(from_light, from_light)), 1.0);
#endif
}
#endif
