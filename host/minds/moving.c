/* Turns a task's wishes into orders, and finds places that a body can get to. */
#include "minds/moving.h"

task_status head_with(thinker *self, spot goal, float radius, spot shared)
{
    if (!is_somewhere(goal))
        return TASK_FAILED;
    orders *body_orders = self->around->orders;
    radius = radius > 0 ? fminf(radius, 1e5F) : 0;
    if (is_somewhere(shared))
        orders_go_with(body_orders, self->slot, goal.at, radius, shared.at);
    else
        orders_go_to(body_orders, self->slot, goal.at, radius);
    self->halts = false;
    const uint32_t status = orders_status(body_orders, self->slot);
    return status == THRONG_ROUTE_ARRIVED       ? TASK_SUCCEEDED
           : status == THRONG_ROUTE_UNREACHABLE ? TASK_FAILED
                                                : TASK_RUNNING;
}

task_status head_for(thinker *self, spot goal, float radius)
{
    return head_with(self, goal, radius, NO_SPOT);
}

void stand_still(thinker *self)
{
    if (mesh_of(self))
        self->halts = true;
    else
        head_for(self, spot_at(self->body->position), 1);
}

task_status far_enough(thinker *self)
{
    if (!self->alongside)
        return TASK_SUCCEEDED;
    stand_still(self);
    return TASK_RUNNING;
}

void look_at(thinker *self, spot place)
{
    self->looks_ahead = !is_somewhere(place);
    if (!self->looks_ahead)
        orders_face(self->around->orders, self->slot, place.at);
}

void stop_moving(thinker *self, const term *use, void *memory)
{
    (void)use, (void)memory;
    self->halts = true;
}

void stop_looking(thinker *self, const term *use, void *memory)
{
    (void)use, (void)memory;
    self->looks_ahead = true;
}

void stop_moving_and_looking(thinker *self, const term *use, void *memory)
{
    stop_moving(self, use, memory);
    stop_looking(self, use, memory);
}

navmesh *mesh_of(const thinker *self)
{
    return navigation_mesh_of(self->around->navigation, self->kind);
}

uint32_t footing_of(const thinker *self)
{
    return navmesh_snap(mesh_of(self), self->body->position, 0.5F, 1).polygon;
}

/* Short of the faces, which would steer it away. */
static spot inside_bounds(const thinker *self, spot place)
{
    const space_settings *space = self->around->space;
    for (uint32_t axis = 0; space->bounds != BOUNDS_OPEN && axis < 3; axis++) {
        const double centre = space->centre[axis] - self->around->agents->origin[axis];
        const double reach = task_settings_of(self)->bounds_share / 2 * space->size[axis];
        place.at[axis] = (float)fmin(fmax(place.at[axis], centre - reach), centre + reach);
    }
    if (space->planar)
        place.at[1] = self->body->position[1];
    return place;
}

spot attainable_near(const thinker *self, spot wished, float slack)
{
    if (!is_somewhere(wished))
        return NO_SPOT;
    navmesh *ground = mesh_of(self);
    if (!ground)
        return inside_bounds(self, wished);
    const uint32_t from = footing_of(self);
    if (from >= UNBUILT_POLYGON)
        return NO_SPOT;
    slack = slack > 1 ? fminf(slack, FURTHEST_SEARCH) : 1;
    const nav_place found = navmesh_snap_reachable(ground, from, wished.at, slack, slack + 1);
    return place_is_found(&found)             ? spot_at(found.point)
           : found.polygon == UNBUILT_POLYGON ? wished
                                              : NO_SPOT;
}

bool figure_faces(const thinker *self, throng_id id, spot place, float cosine)
{
    const body *one = figure_body(self->around->actors, id);
    float ahead[2];
    figure_heading(self->around, id, ahead);
    const float way[2] = {place.at[0] - one->position[0], place.at[2] - one->position[2]};
    const float lengths =
        sqrtf((ahead[0] * ahead[0] + ahead[1] * ahead[1]) * (way[0] * way[0] + way[1] * way[1]));
    return ahead[0] * way[0] + ahead[1] * way[1] >= cosine * lengths;
}
