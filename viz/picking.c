/* Finding what is under the pointer. */
#include "picking.h"

#include <math.h>
#include <string.h>

/* How far a click may miss, in points. */
#define SLACK 12.0F

const marker *pick_marker(const picture *shown, const float pixel[2])
{
    const marker *nearest = NULL;
    float least_miss = SLACK * shown->screen_scale;
    for (uint32_t i = 0; i < shown->notes->marker_count; i++) {
        const marker *one = &shown->notes->markers[i];
        const look own = marker_look(one, shown->view, shown->screen_scale);
        float at[2], radius = 0;
        const float depth = project_agent(shown, one->position, &own, at, &radius);
        const float miss = hypotf(at[0] - pixel[0], at[1] - pixel[1]) - radius / 2;
        if (depth > 0 && miss < least_miss) {
            nearest = one;
            least_miss = miss;
        }
    }
    return nearest;
}

float project_agent(const picture *shown, const double position[3], const look *own, float pixel[2],
                    float *radius)
{
    const double middle[] = {position[0], position[1] + (own->shape == SHAPE_PAWN ? own->height / 2 : 0),
                             position[2]};
    const float depth = camera_project(shown->view, middle, pixel);
    *radius = depth > 0 ? fmaxf(own->radius, own->height / 2) * shown->view->focal_length / depth : 0;
    return depth;
}

/* A cone round the pixel's ray that holds every agent which a click there could mean. Testing against it
 * needs no division, and leaves very few to project. */
typedef struct beam {
    float shift[3], ray[3];
    float widest, slope; /* its radius is the first at the eye, and grows by the second for each metre */
} beam;

static bool is_in_beam(const beam *cone, const swarm *agents, uint32_t row)
{
    const float x = agents->position[0][row] + cone->shift[0], y = agents->position[1][row] + cone->shift[1],
                z = agents->position[2][row] + cone->shift[2];
    const float *ray = cone->ray;
    const float along = x * ray[0] + y * ray[1] + z * ray[2], radius = cone->widest + cone->slope * along;
    const float off[] = {x - along * ray[0], y - along * ray[1], z - along * ray[2]};
    return off[0] * off[0] + off[1] * off[1] + off[2] * off[2] <= radius * radius;
}

throng_id pick_agent(const picture *shown, const float pixel[2])
{
    const swarm *agents = shown->agents;
    float least_miss = SLACK * shown->screen_scale, least_depth = INFINITY;
    beam cone = {.slope = 2 * least_miss / shown->view->focal_length};
    camera_offset(shown->view, agents->origin, cone.shift);
    camera_ray(shown->view, pixel, cone.ray);
    look looks[THRONG_MAX_KINDS];
    for (uint32_t kind = 0; kind < agents->kind_count; kind++) {
        looks[kind] = figure_look(agents, kind, shown->view, shown->agent_size, shown->screen_scale);
        cone.widest = fmaxf(cone.widest, looks[kind].radius + looks[kind].height);
    }
    throng_id chosen = 0;
    for (uint32_t row = 0; row < agents->count; row++) {
        if (!is_in_beam(&cone, agents, row))
            continue;
        double position[3];
        for (int axis = 0; axis < 3; axis++)
            position[axis] = agents->origin[axis] + agents->position[axis][row];
        float at[2], radius = 0;
        const float depth = project_agent(shown, position, &looks[agents->kind[row]], at, &radius);
        const float miss = fmaxf(hypotf(at[0] - pixel[0], at[1] - pixel[1]) - radius / 2, 0);
        if (depth > 0 && (miss < least_miss || (miss == least_miss && depth < least_depth))) {
            chosen = ((const throng_id *)agents->extra.data)[row];
            least_miss = miss;
            least_depth = depth;
        }
    }
    return chosen;
}

bool pick_surface(const picture *shown, const float pixel[2], double height, double point[3], bool *is_floor)
{
    throng_ray ray = {.length = INFINITY};
    memcpy(ray.origin, shown->view->eye, sizeof ray.origin);
    camera_ray(shown->view, pixel, ray.direction);
    throng_hit hit = {0};
    const bool meets_level = throng_cast_rays(shown->world, &ray, 1, &hit) == THRONG_OK && hit.part;
    *is_floor = !meets_level || hit.normal[1] > 0.5F;
    if (!meets_level)
        return camera_meet_plane(shown->view, pixel, (double[]){0, height, 0}, (float[]){0, 1, 0}, point);
    for (int axis = 0; axis < 3; axis++)
        point[axis] = ray.origin[axis] + ray.direction[axis] * hit.distance + 0.01 * hit.normal[axis];
    return true;
}
