/* What every shader begins with. A place is an offset from the eye. The block is `frame_block` in render.c. */
layout(std140) uniform Frame {
    mat4 projection;
    mat4 sunlight; /* to the level's shadow map, with x, y and depth from -1 to 1 */
    vec4 view_right, view_up, view_forward; /* a pixel's ray is the last, plus at most once each of the others */
    vec4 sun;          /* towards it; w is the width of a shadow texel, or 0 with no level */
    vec4 grid;         /* the eye's x and z on the grid, the finest spacing, and how much of that shows */
    vec4 level_shifts[2];
    float ground, focus_distance, screen_scale;
};
uniform sampler2DShadow shadow_map;

const vec3 horizon = vec3(0.105, 0.130, 0.185);

/* The depth cue: all that lies beyond the focus sinks into the haze. */
vec3 hazed(vec3 colour, vec3 place, float most)
{
    float beyond = max(length(place) / focus_distance - 0.88, 0.0);
    return mix(colour, horizon, most * beyond / (beyond + 0.55));
}

/* 1 in full sun, and 0 in the level's shadow. */
float sunshine(vec3 place)
{
    if (sun.w == 0.0)
        return 1.0;
    vec3 on_map = (sunlight * vec4(place, 1.0)).xyz * 0.5 + 0.5;
    return textureLod(shadow_map, vec3(on_map.xy, min(on_map.z, 0.9999)), 0.0);
}

/* Where the sun throws a place on a level floor, and a little nearer the eye. Nothing under the floor shows. */
vec4 thrown_on(float floor_height, vec3 place)
{
    float height = place.y - floor_height;
    return height < -0.01 * focus_distance ? vec4(0.0, 0.0, -2.0, 1.0)
                                           : projection * vec4(0.998 * (place - sun.xyz * height / sun.y), 1.0);
}

const vec4 shadow_ink = vec4(0.0, 0.01, 0.04, 0.26);

#ifdef FRAGMENT
/* Of the flat face that is being drawn, on the eye's side. */
vec3 face_normal(vec3 place)
{
    return normalize(cross(dFdx(place), dFdy(place)));
}

float grid_lines(vec2 at, vec2 footprint, float spacing)
{
    vec2 pixels_away = abs(fract(at / spacing + 0.5) - 0.5) * spacing / footprint;
    /* Lines fade out before they are too close to tell apart. */
    vec2 lines = clamp(screen_scale - pixels_away, 0.0, 1.0) * clamp(spacing / footprint * 0.1 - 0.3, 0.0, 1.0);
    return max(lines.x, lines.y);
}

/* Three spacings, each ten times the last. As the camera draws back, each takes on the weight of the finer. */
float ground_grid(vec3 place)
{
    vec2 at = place.xz + grid.xy, footprint = fwidth(place.xz) + 1e-9;
    return max(0.4 * grid.w * grid_lines(at, footprint, grid.z),
               max(mix(0.4, 1.0, grid.w) * grid_lines(at, footprint, 10.0 * grid.z),
                   grid_lines(at, footprint, 100.0 * grid.z)));
}
#endif
