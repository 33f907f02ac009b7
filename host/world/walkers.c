/* The entry points of include/throng/walkers.h. Each checks its whole batch before it notes any order. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "motion/walk_knobs.h"
#include "world/world.h"

/* In metres and m/s. */
#define FURTHEST_POINT 1e9
#define FASTEST_THROW 1e4

typedef struct batch {
    throng_world *world;
    const throng_id *ids;
    uint32_t count;
    const double *points;
    uint32_t stride;
} batch;

#define FOR_EACH_IN(slot, index, given)                                                                      \
    for (id_cursor cursor = ids_cursor((given)->ids), *once = &cursor; once; once = NULL)                    \
        for (uint32_t index = 0, slot = 0; /* NOLINT(bugprone-macro-parentheses) */                          \
             (index) < (given)->count &&                                                                     \
             (ids_next_slots(&(given)->world->agents.ids, &cursor, &(slot), 1), true);                       \
             (index)++)

static void world_point(const batch *given, uint32_t index, double point[3])
{
    memcpy(point, (const char *)given->points + (size_t)index * given->stride, 3 * sizeof *point);
}

static void near_point(const double origin[3], const double far[3], float point[3])
{
    for (uint32_t axis = 0; axis < 3; axis++)
        point[axis] = (float)(far[axis] - origin[axis]);
}

static void point_in(const batch *given, uint32_t index, float point[3])
{
    double far[3];
    world_point(given, index, far);
    near_point(given->world->agents.origin, far, point);
}

static throng_status check_points(const batch *given, const char *name, double most)
{
    throng_error *error = &given->world->error;
    if (given->count > 0 && !given->points)
        return fail(error, THRONG_BAD_INPUT, "%s: the array is NULL", name);
    if (given->stride > 0 && given->stride < 3 * sizeof(double))
        return fail(error, THRONG_BAD_INPUT, "%s: a stride of %u bytes is less than three doubles", name,
                    given->stride);
    for (uint32_t i = 0; i < given->count; i++) {
        double point[3];
        world_point(given, i, point);
        for (uint32_t axis = 0; axis < 3; axis++)
            if (!(fabs(point[axis]) <= most))
                return fail(error, THRONG_BAD_INPUT, "%s: %c of row %u is %g, which is not within %g of 0",
                            name, "xyz"[axis], i, point[axis], most);
    }
    return THRONG_OK;
}

static throng_status enter(const batch *given, bool only_walkers)
{
    throng_world *world = given->world;
    TRY(world_enter(world));
    TRY(ids_check(&world->agents.ids, given->ids, given->count, true, &world->error));
    FOR_EACH_IN(slot, i, given)
        if (only_walkers && !orders_mesh_of(&world->orders, slot))
            return fail(&world->error, THRONG_BAD_INPUT,
                        "agent %" PRIu64 " flies, and this call is for walkers",
                        ids_of_slot(&world->agents.ids, slot));
    return THRONG_OK;
}

/* Fliers cost nothing for orders until the first is given one. */
static throng_status take_orders(const batch *given)
{
    throng_world *world = given->world;
    bool wanted = false;
    FOR_EACH_IN(slot, i, given)
        wanted |= !((world->orders.walkers | world->orders.fliers) >> ids_kind(&world->agents.ids, slot) & 1);
    if (!wanted)
        return THRONG_OK;
    world->orders.ordered_fliers = true;
    const throng_status status = world_configure(world, world->scene);
    if (status != THRONG_OK) {
        world->orders.ordered_fliers = false;
        world_fall_back(world);
    }
    return status;
}

static throng_status check_ground(const batch *given, const char *noun)
{
    throng_world *world = given->world;
    navigation *owner = &world->navigation;
    float point[3];
    TRY(navigation_catch_up(owner, &world->error));
    FOR_EACH_IN(slot, i, given) {
        point_in(given, i, point);
        if (orders_mesh_of(&world->orders, slot))
            navigation_need(owner, orders_mesh_of(&world->orders, slot), point,
                            (float)owner->settings.snap_distance);
    }
    TRY(navigation_build(owner, BUILD_NEEDED, &world->error));
    FOR_EACH_IN(slot, i, given) {
        const navmesh *mesh = orders_mesh_of(&world->orders, slot);
        point_in(given, i, point);
        if (!mesh || navigation_snap(owner, mesh, point).polygon < UNBUILT_POLYGON)
            continue;
        char what[64];
        double far[3];
        text_format(what, sizeof what, "the %s of agent %" PRIu64, noun,
                    ids_of_slot(&world->agents.ids, slot));
        world_point(given, i, far);
        return navigation_refuse_point(owner, mesh, what, far, &world->error);
    }
    return THRONG_OK;
}

static throng_status send(const batch *given, float radius, const double *shared)
{
    throng_world *world = given->world;
    TRY(check_points(given, "points", FURTHEST_POINT));
    if (!(radius >= 0 && radius <= FURTHEST_POINT))
        return fail(&world->error, THRONG_BAD_INPUT, "radius: %g is not from 0 to %g", radius,
                    FURTHEST_POINT);
    TRY(check_ground(given, "goal"));
    TRY(take_orders(given));
    FOR_EACH_IN(slot, i, given) {
        float point[3];
        float common[3];
        point_in(given, i, point);
        if (shared)
            near_point(world->agents.origin, shared, common);
        orders_go_with(&world->orders, slot, point, radius, shared ? common : point);
    }
    return THRONG_OK;
}

throng_status throng_go_to(throng_world *world, const throng_id *ids, uint32_t count, const double *points,
                           uint32_t stride, float radius)
{
    const batch given = {world, ids, count, points, stride};
    TRY(enter(&given, false));
    return send(&given, radius, NULL);
}

throng_status throng_go_with(throng_world *world, const throng_id *ids, uint32_t count, const double *points,
                             uint32_t stride, float radius, const double shared[3])
{
    const batch given = {world, ids, count, points, stride};
    TRY(enter(&given, false));
    TRY(check_points(&(batch){world, NULL, 1, shared, 0}, "shared", FURTHEST_POINT));
    return send(&given, radius, shared);
}

throng_status throng_stop(throng_world *world, const throng_id *ids, uint32_t count)
{
    const batch given = {world, ids, .count = count};
    TRY(enter(&given, false));
    FOR_EACH_IN(slot, i, &given)
        if (orders_are_taken(&world->orders))
            orders_stop(&world->orders, slot);
    return THRONG_OK;
}

throng_status throng_set_speed(throng_world *world, const throng_id *ids, uint32_t count, const char *profile)
{
    const batch given = {world, ids, .count = count};
    TRY(enter(&given, false));
    const uint32_t number = profile ? orders_find_speed(profile) : NO_SPEED_PROFILE;
    if (number == NO_SPEED_PROFILE) {
        char known[64] = "";
        for (uint32_t i = 0; i < SPEED_PROFILES; i++)
            text_add_to_list(known, sizeof known, speed_profile_names[i]);
        return fail(&world->error, THRONG_BAD_INPUT, "'%.100s' is not a speed profile; there are %s",
                    profile ? profile : "", known);
    }
    TRY(take_orders(&given));
    FOR_EACH_IN(slot, i, &given)
        orders_set_speed(&world->orders, slot, number);
    return THRONG_OK;
}

throng_status throng_face(throng_world *world, const throng_id *ids, uint32_t count, const double *points,
                          uint32_t stride)
{
    const batch given = {world, ids, count, points, stride};
    TRY(enter(&given, false));
    if (points)
        TRY(check_points(&given, "points", FURTHEST_POINT));
    TRY(take_orders(&given));
    FOR_EACH_IN(slot, i, &given) {
        float point[3];
        if (points)
            point_in(&given, i, point);
        orders_face(&world->orders, slot, points ? point : NULL);
    }
    return THRONG_OK;
}

throng_status throng_teleport(throng_world *world, const throng_id *ids, uint32_t count, const double *points,
                              uint32_t stride)
{
    const batch given = {world, ids, count, points, stride};
    TRY(enter(&given, false));
    TRY(check_points(&given, "points", FURTHEST_POINT));
    TRY(check_ground(&given, "place"));
    TRY(orders_reserve_placings(&world->orders, count, &world->error));
    TRY(take_orders(&given));
    FOR_EACH_IN(slot, i, &given) {
        float point[3];
        point_in(&given, i, point);
        orders_teleport(&world->orders, slot, point);
    }
    return orders_teleport_all(&world->orders, &world->error);
}

throng_status throng_knock_back(throng_world *world, const throng_id *ids, uint32_t count,
                                const double *velocities, uint32_t stride)
{
    const batch given = {world, ids, count, velocities, stride};
    TRY(enter(&given, true));
    TRY(check_points(&given, "velocities", FASTEST_THROW));
    FOR_EACH_IN(slot, i, &given) {
        double velocity[3];
        world_point(&given, i, velocity);
        orders_knock_back(&world->orders, slot, (float)velocity[0], (float)velocity[2]);
    }
    return THRONG_OK;
}

throng_status throng_take_over(throng_world *world, const throng_id *ids, uint32_t count)
{
    const batch given = {world, ids, .count = count};
    TRY(enter(&given, true));
    FOR_EACH_IN(slot, i, &given)
        orders_take_over(&world->orders, slot, true);
    return THRONG_OK;
}

static throng_status hand_back_at(const batch *given, double *positions)
{
    throng_world *world = given->world;
    TRY(throng_read(world, given->ids, given->count,
                    &(throng_output){"position", positions, given->stride, THRONG_F64}, 1));
    TRY(check_ground(given, "position"));
    TRY(orders_reserve_placings(&world->orders, given->count, &world->error));
    FOR_EACH_IN(slot, i, given) {
        float point[3];
        point_in(given, i, point);
        if (order_row_of(&world->orders, slot)->flags & SIGNAL_TAKEN)
            orders_land(&world->orders, slot, point);
        orders_take_over(&world->orders, slot, false);
    }
    return orders_teleport_all(&world->orders, &world->error);
}

throng_status throng_hand_back(throng_world *world, const throng_id *ids, uint32_t count)
{
    batch given = {world, ids, count, .stride = 3 * sizeof(double)};
    TRY(enter(&given, true));
    double *positions = malloc(((size_t)count + 1) * given.stride);
    given.points = positions;
    const throng_status status = positions ? hand_back_at(&given, positions) : fail_no_memory(&world->error);
    free(positions);
    return status;
}
