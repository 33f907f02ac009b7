/* The entry points of include/throng/navmesh.h. */
#include <string.h>

#include "world/world.h"

/* Journeys from one start that share a search. */
enum { SHARED_GOALS = 256 };

static throng_status find_mesh(throng_world *world, uint32_t kind, navmesh **mesh)
{
    TRY(world_enter(world));
    if (kind >= throng_scene_kind_count(world->scene))
        return fail(&world->error, THRONG_BAD_INPUT, "kind: %u is not one of the scene's %u", kind,
                    throng_scene_kind_count(world->scene));
    *mesh = navigation_mesh_of(&world->navigation, kind);
    if (!*mesh)
        return fail(&world->error, THRONG_BAD_INPUT, "kind '%s' has no navmesh; set its body.type to walker",
                    throng_scene_kind_name(world->scene, kind));
    return THRONG_OK;
}

static throng_status begin_question(throng_world *world, uint32_t kind, const void *inputs, uint32_t count,
                                    const void *outputs, navmesh **mesh)
{
    TRY(find_mesh(world, kind, mesh));
    if (count && (!inputs || !outputs))
        return fail(&world->error, THRONG_BAD_INPUT,
                    "the questions or the places for their answers are NULL");
    return THRONG_OK;
}

static throng_status check_ball(throng_world *world, const char *noun, uint32_t index, const double centre[3],
                                double radius)
{
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!(fabs(centre[axis]) <= FURTHEST_COORDINATE))
            return fail(&world->error, THRONG_BAD_INPUT, "%s %u: its coordinates must be numbers within %g m",
                        noun, index, FURTHEST_COORDINATE);
    if (!(radius >= 0))
        return fail(&world->error, THRONG_BAD_INPUT, "%s %u: its radius or range is negative or not a number",
                    noun, index);
    const navigation *ways = &world->navigation;
    for (uint32_t i = 0; i < MOST_NAVMESHES && ways->settings.build == TILES_NEARBY; i++) {
        const double most = navigation_widest(ways, &ways->recipes[i]);
        if (most > 0 && radius > most)
            return fail(&world->error, THRONG_BAD_INPUT,
                        "%s %u: its radius or range is over %g m, which is navmesh.max_tiles to build", noun,
                        index, most);
    }
    return THRONG_OK;
}

static throng_status check_spheres(throng_world *world, const throng_sphere *spheres, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        TRY(check_ball(world, "sphere", i, spheres[i].centre, spheres[i].radius));
    return navigation_catch_up(&world->navigation, &world->error);
}

static void need_tiles(throng_world *world, navmesh *mesh, const double centre[3], double radius)
{
    float point[3];
    navmesh_from_world(mesh, centre, point);
    navigation_need(&world->navigation, mesh, point, (float)fmin(radius, 4 * FURTHEST_COORDINATE));
}

static nav_place start_of(const throng_world *world, const navmesh *mesh, const double from[3])
{
    float point[3];
    navmesh_from_world(mesh, from, point);
    return navigation_snap(&world->navigation, mesh, point);
}

static throng_place report(const navmesh *mesh, const nav_place *place, const double given[3])
{
    throng_place made = {{given[0], given[1], given[2]}, place_is_found(place), 0};
    if (made.found)
        navmesh_to_world(mesh, place->point, made.point);
    return made;
}

throng_status throng_navmesh_snap(throng_world *world, uint32_t kind, const throng_sphere *spheres,
                                  uint32_t count, throng_place *places)
{
    navmesh *mesh = NULL;
    TRY(begin_question(world, kind, spheres, count, places, &mesh));
    TRY(check_spheres(world, spheres, count));
    for (uint32_t i = 0; i < count; i++)
        need_tiles(world, mesh, spheres[i].centre, spheres[i].radius);
    TRY(navigation_build(&world->navigation, BUILD_SOME, &world->error));
    for (uint32_t i = 0; i < count; i++) {
        float point[3];
        navmesh_from_world(mesh, spheres[i].centre, point);
        const float radius = (float)fmin(spheres[i].radius, 4 * FURTHEST_COORDINATE);
        const nav_place place = navmesh_snap(mesh, point, radius, radius);
        places[i] = report(mesh, &place, spheres[i].centre);
    }
    return THRONG_OK;
}

static throng_status prepare_journeys(throng_world *world, navmesh *mesh, const throng_journey *journeys,
                                      uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        TRY(check_ball(world, "journey", i, journeys[i].from, 0));
        TRY(check_ball(world, "journey", i, journeys[i].to, journeys[i].range));
    }
    TRY(navigation_catch_up(&world->navigation, &world->error));
    for (uint32_t i = 0; i < count; i++) {
        need_tiles(world, mesh, journeys[i].from, world->navigation.settings.snap_distance);
        need_tiles(world, mesh, journeys[i].to, journeys[i].range);
    }
    return navigation_build(&world->navigation, BUILD_SOME, &world->error);
}

/* A floor's height is known only to a cell's, so no range is finer. */
static float range_of(const navmesh *mesh, const throng_journey *journey)
{
    return (float)fmin(fmax(journey->range, 2 * mesh->recipe.cell_height), 4 * FURTHEST_COORDINATE);
}

static uint32_t answer_journey(throng_world *world, navmesh *mesh, const nav_place *start,
                               const throng_journey *journey)
{
    float goal[3];
    navmesh_from_world(mesh, journey->to, goal);
    const uint32_t answer = navmesh_reaches_near(mesh, start->polygon, goal, range_of(mesh, journey));
    if (answer == THRONG_PENDING)
        navigation_explore(&world->navigation, mesh, start->polygon, goal);
    return answer;
}

throng_status throng_navmesh_reach(throng_world *world, uint32_t kind, const throng_journey *journeys,
                                   uint32_t count, uint32_t *answers)
{
    navmesh *mesh = NULL;
    TRY(begin_question(world, kind, journeys, count, answers, &mesh));
    TRY(prepare_journeys(world, mesh, journeys, count));
    for (uint32_t i = 0; i < count; i++) {
        const nav_place start = start_of(world, mesh, journeys[i].from);
        answers[i] = answer_journey(world, mesh, &start, &journeys[i]);
    }
    return THRONG_OK;
}

static bool same_start(const throng_journey *one, const throng_journey *other)
{
    return one->from[0] == other->from[0] && one->from[1] == other->from[1] && one->from[2] == other->from[2];
}

/* Measures the first journey and those after it that have its start, and returns how many. */
static uint32_t measure_journeys(throng_world *world, navmesh *mesh, const throng_journey *journeys,
                                 uint32_t most, double *lengths)
{
    const nav_place start = start_of(world, mesh, journeys->from);
    nav_place goals[SHARED_GOALS];
    float costs[SHARED_GOALS];
    uint32_t count = 0;
    for (; count < most && count < SHARED_GOALS && same_start(journeys, &journeys[count]); count++) {
        const throng_journey *journey = &journeys[count];
        const float range = range_of(mesh, journey);
        float goal[3];
        navmesh_from_world(mesh, journey->to, goal);
        goals[count] = answer_journey(world, mesh, &start, journey) == THRONG_REACHABLE
                           ? navmesh_snap_reachable(mesh, start.polygon, goal, range, range)
                           : (nav_place){.polygon = NO_POLYGON};
    }
    navmesh_path_costs(mesh, &start, goals, count, INFINITY, costs);
    for (uint32_t i = 0; i < count; i++)
        lengths[i] = costs[i];
    return count;
}

throng_status throng_navmesh_path_lengths(throng_world *world, uint32_t kind, const throng_journey *journeys,
                                          uint32_t count, double *lengths)
{
    navmesh *mesh = NULL;
    TRY(begin_question(world, kind, journeys, count, lengths, &mesh));
    TRY(prepare_journeys(world, mesh, journeys, count));
    for (uint32_t done = 0; done < count;)
        done += measure_journeys(world, mesh, journeys + done, count - done, lengths + done);
    return THRONG_OK;
}

throng_status throng_navmesh_walk(throng_world *world, uint32_t kind, const throng_line *lines,
                                  uint32_t count, throng_place *ends)
{
    navmesh *mesh = NULL;
    TRY(begin_question(world, kind, lines, count, ends, &mesh));
    for (uint32_t i = 0; i < count; i++) {
        TRY(check_ball(world, "line", i, lines[i].from, 0));
        TRY(check_ball(world, "line", i, lines[i].to, 0));
    }
    TRY(navigation_catch_up(&world->navigation, &world->error));
    for (uint32_t i = 0; i < count; i++)
        need_tiles(world, mesh, lines[i].from, world->navigation.settings.snap_distance);
    TRY(navigation_build(&world->navigation, BUILD_SOME, &world->error));
    for (uint32_t i = 0; i < count; i++) {
        nav_place place = start_of(world, mesh, lines[i].from);
        float goal[3];
        navmesh_from_world(mesh, lines[i].to, goal);
        const bool arrived = place_is_found(&place) && navmesh_walk(mesh, &place, goal[0], goal[2]);
        ends[i] = report(mesh, &place, lines[i].from);
        ends[i].found = arrived;
    }
    return THRONG_OK;
}

throng_status throng_navmesh_build(throng_world *world, const throng_sphere *spheres, uint32_t count)
{
    TRY(world_enter(world));
    if (count && !spheres)
        return fail(&world->error, THRONG_BAD_INPUT, "the spheres are NULL");
    TRY(check_spheres(world, spheres, count));
    navmesh *meshes = world->navigation.meshes;
    for (navmesh *mesh = meshes; mesh != meshes + MOST_NAVMESHES; mesh++)
        for (uint32_t i = 0; i < count && navmesh_is_in_use(mesh); i++)
            need_tiles(world, mesh, spheres[i].centre, spheres[i].radius);
    return navigation_build(&world->navigation, BUILD_ALL, &world->error);
}

throng_status throng_navmesh_describe(throng_world *world, uint32_t kind, throng_navmesh_info *info,
                                      uint32_t size)
{
    navmesh *mesh = NULL;
    TRY(find_mesh(world, kind, &mesh));
    if (!info)
        return fail(&world->error, THRONG_BAD_INPUT, "the place for the description is NULL");
    throng_navmesh_info now = {.size = size < sizeof now ? size : sizeof now,
                               .revision = mesh->revision,
                               .waiting_tiles = mesh->due_count,
                               .islands = mesh->island_count,
                               .tiles_made = world->navigation.tiles_made,
                               .tiles_from_cache = world->navigation.tiles_from_cache,
                               .cell_size = mesh->recipe.cell_size,
                               .tile_size = tile_side(&mesh->recipe)};
    for (uint32_t i = 0; i < mesh->tile_count; i++) {
        now.built_tiles += mesh->tiles[i].built;
        now.polygons += mesh->tiles[i].polygons.count;
    }
    for (uint32_t i = 0; i < mesh->polygons.count; i++)
        now.area += navmesh_polygon(mesh, i)->area;
    for (uint32_t i = 0; i < mesh->link_count; i++)
        now.links += place_is_found(&mesh->links[i].ends[0]) && place_is_found(&mesh->links[i].ends[1]);
    memset(info, 0, size);
    memcpy(info, &now, now.size);
    return THRONG_OK;
}

throng_status throng_links_add(throng_world *world, const throng_link *links, uint32_t count,
                               throng_link_id *ids)
{
    TRY(world_enter(world));
    return navigation_add_links(&world->navigation, links, count, ids, &world->error);
}

throng_status throng_links_remove(throng_world *world, const throng_link_id *ids, uint32_t count)
{
    TRY(world_enter(world));
    return navigation_remove_links(&world->navigation, ids, count, &world->error);
}
