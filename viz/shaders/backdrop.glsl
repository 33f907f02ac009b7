/* The sky and the endless ground, on one triangle that covers the window. Neither hides anything. */
#ifdef VERTEX
out vec3 ray;

void main()
{
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    ray = view_forward.xyz + corner.x * view_right.xyz + corner.y * view_up.xyz;
    gl_Position = vec4(corner, 1.0, 1.0);
}
#else
in vec3 ray;
out vec4 result;

void main()
{
    vec3 place = ray * min(ground, -1e-6) / min(ray.y, -1e-6);
    vec3 land = vec3(0.165, 0.195, 0.255) + vec3(0.115, 0.130, 0.150) * ground_grid(place);
    land = hazed(land * mix(0.72, 1.0, sunshine(place)), place, 1.0);
    vec3 sky = mix(horizon, vec3(0.040, 0.050, 0.085), min(abs(ray.y) * 2.5, 1.0));
    result = vec4(ray.y < 0.0 && ground < 0.0 ? land : sky, 1.0);
}
#endif
