/* Worlds with a navmesh, and single questions to it. */
#include "navmeshes.h"

throng_part_id add_block(throng_world *world, const double low[3], const double high[3], bool obstacle)
{
    throng_part_def def = define_part(THRONG_SHAPE_BOX);
    def.obstacle = obstacle;
    for (uint32_t axis = 0; axis < 3; axis++) {
        def.extent[axis] = high[axis] - low[axis];
        def.pose.position[axis] = (low[axis] + high[axis]) / 2;
    }
    return add_part(world, &def);
}

throng_part_id add_slab(throng_world *world, const double low[3], const double high[3])
{
    const float x = (float)(high[0] - low[0]);
    const float y = (float)(high[1] - low[1]);
    const float z = (float)(high[2] - low[2]);
    const float vertices[] = {0, 0, 0, 0, y, z, x, y, z, x, 0, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    throng_part_def def = define_part(THRONG_SHAPE_TRIANGLES);
    def.vertices = vertices;
    def.vertex_count = 4;
    def.indices = indices;
    def.triangle_count = 2;
    memcpy(def.pose.position, low, sizeof def.pose.position);
    return add_part(world, &def);
}

throng_navmesh_info navmesh_of(throng_world *world, uint32_t kind)
{
    throng_navmesh_info info;
    ASSERT_WORLD_OK(world, throng_navmesh_describe(world, kind, &info, sizeof info));
    return info;
}

throng_place snap_point(throng_world *world, const double point[3], double radius)
{
    throng_place place;
    const throng_sphere sphere = {{point[0], point[1], point[2]}, radius};
    ASSERT_WORLD_OK(world, throng_navmesh_snap(world, 0, &sphere, 1, &place));
    return place;
}

throng_journey journey_between(const double from[3], const double to[3])
{
    return (throng_journey){{from[0], from[1], from[2]}, {to[0], to[1], to[2]}, 0.3};
}

uint32_t reach_between(throng_world *world, const double from[3], const double to[3])
{
    const throng_journey journey = journey_between(from, to);
    uint32_t answer = 0;
    ASSERT_WORLD_OK(world, throng_navmesh_reach(world, 0, &journey, 1, &answer));
    return answer;
}

double path_between(throng_world *world, const double from[3], const double to[3])
{
    const throng_journey journey = journey_between(from, to);
    double length = 0;
    ASSERT_WORLD_OK(world, throng_navmesh_path_lengths(world, 0, &journey, 1, &length));
    return length;
}
