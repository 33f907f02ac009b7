/* Overlays' lines. With HIDDEN, the faint trace of those that something covers. */
#ifdef VERTEX
layout(location = 0) in vec3 place;
layout(location = 1) in vec4 tint;
out vec4 paint;

void main()
{
    paint = tint;
#ifdef HIDDEN
    paint.a *= 0.14;
#endif
    /* Nearer the eye, so that a line on a floor is over it. */
    gl_Position = projection * vec4(0.996 * place, 1.0);
}
#else
in vec4 paint;
out vec4 result;

void main()
{
    result = paint;
}
#endif
