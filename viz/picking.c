/* Finding what is under the pointer. */
#include "picking.h"

#include <math.h>
#include <stdlib.h>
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

typedef struct candidate {
    throng_id id;
    double position[3];
    uint32_t kind;
} candidate;

/* Of those under the pixel, the nearest to the eye. If there is none, the nearest to the pixel. */
static throng_id choose(const picture *shown, const candidate *agents, uint32_t count, const float pixel[2])
{
    look looks[THRONG_MAX_KINDS];
    for (uint32_t kind = 0; kind < shown->agents->kind_count; kind++)
        looks[kind] = figure_look(shown->agents, kind, shown->view, shown->agent_size, shown->screen_scale);
    throng_id chosen = 0;
    float least_miss = SLACK * shown->screen_scale, least_depth = INFINITY;
    for (const candidate *one = agents; one < agents + count; one++) {
        float at[2], radius = 0;
        const float depth = project_agent(shown, one->position, &looks[one->kind], at, &radius);
        const float miss = fmaxf(hypotf(at[0] - pixel[0], at[1] - pixel[1]) - radius / 2, 0);
        if (depth > 0 && (miss < least_miss || (miss == least_miss && depth < least_depth))) {
            chosen = one->id;
            least_miss = miss;
            least_depth = depth;
        }
    }
    return chosen;
}

/* Ids are read at a click and not watched, as that would slow every step. */
throng_status pick_agent(const picture *shown, const float pixel[2], throng_id *agent, throng_error *error)
{
    const uint32_t count = throng_agent_count(shown->world);
    candidate *agents = malloc((count + (size_t)1) * sizeof *agents);
    if (!agents)
        return fail_no_memory(error);
    const throng_output outputs[] = {{"id", &agents->id, sizeof *agents, THRONG_U64},
                                     {"position", agents->position, sizeof *agents, THRONG_F64},
                                     {"kind", &agents->kind, sizeof *agents, THRONG_U32}};
    const throng_status status = throng_read(shown->world, NULL, count, outputs, COUNT_OF(outputs));
    if (status == THRONG_OK)
        *agent = choose(shown, agents, count, pixel);
    free(agents);
    return from_world(shown->world, status, error);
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
