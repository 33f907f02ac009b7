/* Dear ImGui's triangles, in pixels. */
#ifdef VERTEX
uniform vec2 window_size;
layout(location = 0) in vec2 pixel;
layout(location = 1) in vec4 tint;
layout(location = 2) in vec2 on_atlas;
out vec4 paint;
out vec2 texel;

void main()
{
    paint = tint;
    texel = on_atlas;
    gl_Position = vec4((pixel / window_size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
#else
uniform sampler2D atlas;
in vec4 paint;
in vec2 texel;
out vec4 result;

void main()
{
    result = vec4(paint.rgb, paint.a * texture(atlas, texel).r);
}
#endif
