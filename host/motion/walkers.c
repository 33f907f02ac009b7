/* Turns the walkers' knobs into the tables of kernels/walk.cl, and launches it. */
#include "motion/walkers.h"

#include <math.h>
#include <string.h>

#include "base/angles.h"
#include "config/scene.h"
#include "motion/walk_knobs.h"
#include "store/body_knobs.h"

enum { HELD_PER_GROUP = 16384 };

/* A walker minds others from as far as it goes in this many seconds, but no more than this many metres. */
#define FORESIGHT 0.6
#define LONGEST_FORESIGHT 5.0

enum { FACING = COLUMN_READABLE | COLUMN_WRITABLE | COLUMN_STATE };

static const column walk_columns[WALK_COLUMNS] = {
    {"facing_x", THRONG_F32, FACING, .most = 1e9},
    {"facing_z", THRONG_F32, FACING, .initial = 1, .most = 1e9},
    {".aim_x", THRONG_F32, .flags = COLUMN_STATE},
    {".aim_y", THRONG_F32, .flags = COLUMN_STATE},
    {".aim_z", THRONG_F32, .flags = COLUMN_STATE},
    {".polygon", THRONG_U32, COLUMN_STATE, .initial = NO_POLYGON},
};

static const column counted_column = {".counted", THRONG_U32, .flags = COLUMN_PASSING};

void walkers_destroy(walkers *self)
{
    if (!self->orders)
        return;
    buffer_destroy(self->orders->agents->device, &self->ground.words);
    table_destroy(&self->kinds);
    table_destroy(&self->bystanders);
    program_destroy(self->program);
}

/* exp(-x), by a series that has the same bits on every host. */
static double decay(double x)
{
    return 1 / (1 + x * (1 + x / 2 * (1 + x / 3 * (1 + x / 4))));
}

/* Among the kinds that walk. */
typedef struct greatest {
    double radius;
    uint32_t priority;
} greatest;

static WalkerKind row_for(const throng_scene *scene, uint32_t kind, const greatest *most, double step_rate)
{
    walk_settings own;
    body_settings shape;
    double speeds[SPEED_PROFILES + 1];
    scene_read(scene, &walk_knobs, kind, &own);
    scene_read(scene, &body_knobs, kind, &shape);
    orders_read_speeds(scene, kind, speeds);
    const double turn = fmin(own.turn_rate / step_rate, 180);
    WalkerKind row = {.radius = (float)shape.radius,
                      .height = shape.type == BODY_WALKER ? (float)shape.height : NO_HEIGHT,
                      .priority = (float)own.priority,
                      .personal_space = (float)own.personal_space,
                      .squeeze = (float)own.squeeze,
                      .widest_touch = (float)(shape.radius + most->radius),
                      .acceleration = (float)own.acceleration,
                      .turn = {(float)cosine_of_degrees(turn), (float)sine_of_degrees(turn)},
                      .fade = (float)decay(own.fade / step_rate),
                      .corner_margin = (float)own.corner_margin,
                      .climbing_speed = (float)own.climbing_speed};
    double fastest = 0;
    for (uint32_t i = 0; i <= SPEED_PROFILES; i++) {
        row.speeds[i] = (float)speeds[i];
        fastest = fmax(fastest, speeds[i]);
    }
    const double foresight = fmax(fmin(FORESIGHT * fastest, LONGEST_FORESIGHT), own.personal_space);
    row.range = (float)(isnan(own.range) ? shape.radius + most->radius + foresight : own.range);
    const double brushing = 1.25 * shape.radius + most->radius + own.personal_space;
    row.standing_range = own.priority < most->priority ? row.range : fminf(row.range, (float)brushing);
    return row;
}

static errand_plan errand_of(const throng_scene *scene, uint32_t kind, const WalkerKind *row)
{
    walk_settings own;
    follower_settings follower;
    scene_read(scene, &walk_knobs, kind, &own);
    scene_read(scene, &follower_knobs, kind, &follower);
    return (errand_plan){follower.target, own.roam_places, (float)own.roam_rest, 1 + 2.5F * row->radius};
}

static throng_status fill_tables(walkers *self, const throng_scene *scene, throng_error *error)
{
    const uint32_t kinds = throng_scene_kind_count(scene);
    device *owner = self->orders->agents->device;
    TRY(table_resize(&self->kinds, owner, kinds * sizeof(WalkerKind), error));
    TRY(table_resize(&self->bystanders, owner, sizeof(Bystander), error));
    memset(self->bystanders.rows, 0, sizeof(Bystander));
    greatest most = {0};
    for (uint32_t kind = 0; kind < kinds; kind++) {
        body_settings shape;
        walk_settings own;
        scene_read(scene, &body_knobs, kind, &shape);
        scene_read(scene, &walk_knobs, kind, &own);
        if (shape.type == BODY_WALKER)
            most = (greatest){fmax(most.radius, shape.radius),
                              own.priority > most.priority ? own.priority : most.priority};
    }
    WalkerKind *rows = self->kinds.rows;
    for (uint32_t kind = 0; kind < kinds; kind++) {
        rows[kind] = row_for(scene, kind, &most, self->space->step_rate);
        const errand_plan own = self->errands[kind] = errand_of(scene, kind, &rows[kind]);
        self->errand_kinds |= (uint32_t)(own.target != NO_ENTRY || own.places > 0) << kind;
    }
    self->errand_kinds &= self->orders->walkers;
    return THRONG_OK;
}

static throng_status compile(walkers *self, throng_error *error)
{
    if (self->find_strays)
        return THRONG_OK;
    if (!self->program)
        TRY(program_build(self->orders->agents->device, "#include \"walk.cl\"\n", &self->program, error));
    TRY(program_kernel(self->program, "walk", &self->walk, error));
    TRY(program_kernel(self->program, "hold_walkers", &self->hold, error));
    return program_kernel(self->program, "find_strays", &self->find_strays, error);
}

throng_status walkers_configure(walkers *self, const throng_scene *scene, column_table *columns,
                                throng_error *error)
{
    self->errand_kinds = 0;
    if (!self->orders->walkers)
        return THRONG_OK;
    if (self->space->bounds == BOUNDS_WRAP)
        return fail(error, THRONG_BAD_INPUT,
                    "bounds.type: a level does not wrap, so a world with walkers needs open or steer");
    TRY(compile(self, error));
    TRY(fill_tables(self, scene, error));
    for (uint32_t i = 0; i < WALK_COLUMNS; i++)
        TRY(columns_add(columns, &walk_columns[i], error));
    const bool all_walk = (uint64_t)self->orders->walkers + 1 == (uint64_t)1
                                                                     << throng_scene_kind_count(scene);
    return all_walk ? THRONG_OK : columns_add(columns, &counted_column, error);
}

static throng_status follow_ground(walkers *self, throng_error *error)
{
    orders *book = self->orders;
    TRY(ground_follow(&self->ground, book->agents->device, book->navigation, error));
    WalkerKind *rows = self->kinds.rows;
    for (uint32_t kind = 0; kind < self->kinds.bytes / sizeof *rows; kind++) {
        const navmesh *mesh = navigation_mesh_of(book->navigation, kind);
        if (!mesh)
            continue;
        const uint32_t patches = self->ground.meshes[book->navigation->mesh_of_kind[kind]].patches.first;
        self->kinds.changed |= rows[kind].stamp != orders_stamp(book, mesh) || rows[kind].patches != patches;
        rows[kind].climb = navmesh_step(mesh);
        rows[kind].patches = patches;
        rows[kind].patch_count = mesh->polygons.count;
        rows[kind].stamp = orders_stamp(book, mesh);
    }
    table_upload(&self->kinds);
    return THRONG_OK;
}

/* It also has the tiles round them built. */
static throng_status list_bystanders(walkers *self, throng_error *error)
{
    self->bystander_count = 0;
    if (self->actors->count == 0)
        return THRONG_OK;
    const store *agents = self->orders->agents;
    TRY(table_resize(&self->bystanders, agents->device, self->actors->count * sizeof(Bystander), error));
    Bystander *rows = self->bystanders.rows;
    navigation *owner = self->orders->navigation;
    FOR_EACH_ACTOR(one, self->actors) {
        Bystander *row = &rows[self->bystander_count];
        *row = (Bystander){.velocity = {(float)one->velocity[0], (float)one->velocity[2]},
                           .radius = (float)one->def.radius,
                           .height = (float)actor_height(one)};
        for (uint32_t axis = 0; axis < 3; axis++)
            row->position[axis] = (float)(one->pose.position[axis] - agents->origin[axis]);
        self->bystander_count += !one->def.clue && one->health > 0 && one->def.radius > 0;
        for (navmesh *mesh = owner->meshes; !one->def.clue && mesh < owner->meshes + MOST_NAVMESHES; mesh++)
            if (navmesh_is_in_use(mesh))
                navigation_want(owner, mesh, row->position, (float)owner->settings.reach);
    }
    return THRONG_OK;
}

throng_status walkers_prepare(walkers *self, uint64_t step, throng_error *error)
{
    orders *book = self->orders;
    if (!book->walkers)
        return THRONG_OK;
    TRY(walkers_run_errands(self, step, error));
    routes_follow_navmesh(&book->routes, self->space->step_rate);
    TRY(follow_ground(self, error));
    TRY(walkers_gather_strays(self, error));
    return list_bystanders(self, error);
}

bool walkers_are_alone(const walkers *self)
{
    const id_table *ids = &self->orders->agents->ids;
    return ids->living > 0 && ids_population(ids, self->orders->walkers) == ids->living;
}

Walking walkers_layout(const walkers *self)
{
    const orders *book = self->orders;
    const uint32_t counted = columns_find(&book->agents->columns, counted_column.name);
    return (Walking){
        orders_layout(book, book->walkers),     columns_find(&book->agents->columns, walk_columns[0].name),
        counted == NO_COLUMN ? 0 : counted,     self->bystander_count,
        (uint32_t)ceil(self->space->step_rate), book->routes.slack};
}

/* The grid is level whatever the world, since a crowd is: floors above each other share its cells. */
void walkers_step(walkers *self, const Space *space, bool after_fliers)
{
    orders *book = self->orders;
    const store *agents = book->agents;
    if (!book->walkers || (agents->ids.living > 0 && ids_population(&agents->ids, book->walkers) == 0))
        return;
    const Walking walking = walkers_layout(self);
    if (after_fliers)
        LAUNCH(agents->device, self->hold, "walk",
               kernel_groups(self->hold, walking.orders.agents, HELD_PER_GROUP), VALUE_ARGUMENT(walking),
               BUFFER_ARGUMENT(agents->memory.state), BUFFER_ARGUMENT(agents->memory.sorted));
    search wanted = {
        .seen_kinds = book->walkers, .crowding_limit = self->space->crowding_limit, .moves = true};
    const WalkerKind *rows = self->kinds.rows;
    for (uint32_t kind = 0; kind < self->kinds.bytes / sizeof *rows; kind++)
        if (book->walkers >> kind & 1 && (agents->ids.population[kind] > 0 || agents->ids.living == 0))
            wanted.range = fmax(wanted.range, rows[kind].range);
    Space flat = *space;
    flat.planar = 1;
    const Grid layout = grid_sort(self->grid, &flat, &wanted);
    table_upload(&self->kinds);
    table_upload(&self->bystanders);
    LAUNCH(agents->device, self->walk, "walk", kernel_groups(self->walk, layout.agents, SEARCHES_PER_GROUP),
           GRID_ARGUMENTS(self->grid, layout), VALUE_ARGUMENT(walking), BUFFER_ARGUMENT(self->kinds.buffer),
           BUFFER_ARGUMENT(self->ground.words), BUFFER_ARGUMENT(book->routes.words.buffer),
           BUFFER_ARGUMENT(book->copy.words), BUFFER_ARGUMENT(self->bystanders.buffer),
           BUFFER_ARGUMENT(book->reports));
}
