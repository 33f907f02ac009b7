/* The level's triangles. With SHADOW, their depth as the sun sees them. */
#ifdef VERTEX
layout(location = 0) in vec4 vertex; /* w is 0 in the fixed parts, and 1 in obstacles */
out vec3 place;
flat out float is_obstacle;

void main()
{
    place = vertex.xyz + level_shifts[int(vertex.w)].xyz;
    is_obstacle = vertex.w;
#ifdef SHADOW
    gl_Position = sunlight * vec4(place, 1.0);
#else
    gl_Position = projection * vec4(place, 1.0);
#endif
}
#else
in vec3 place;
flat in float is_obstacle;
out vec4 result;

void main()
{
    vec3 normal = face_normal(place);
    vec3 paint = mix(vec3(0.47, 0.52, 0.61), vec3(0.60, 0.50, 0.38), is_obstacle);
    /* Floors are darker than walls, so that agents stand out on them, and lighten with height to tell them apart. */
    float height = max(place.y - ground, 0.0);
    paint *= mix(vec3(1.0), vec3(0.47, 0.50, 0.54) + 0.4 * height / (height + 12.0) + 0.10 * ground_grid(place), smoothstep(0.6, 0.9, normal.y));
    float direct = max(dot(normal, sun.xyz), 0.0) * sunshine(place + 2.0 * sun.w * normal);
    float ambient = 0.56 + 0.10 * normal.y + 0.12 * normal.z;
    result = vec4(hazed(paint * (ambient * vec3(0.92, 0.98, 1.1) + direct * vec3(0.58, 0.54, 0.47)), place, 0.9), 1.0);
}
#endif
