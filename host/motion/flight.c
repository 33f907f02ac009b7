/* Turns the fliers' knobs into the tables of kernels/steer.cl and contain.cl, and launches them. */
#include "motion/flight.h"

#include <math.h>
#include <string.h>

#include "config/scene.h"
#include "motion/flight_knobs.h"
#include "motion/flock_knobs.h"
#include "store/body_knobs.h"

_Static_assert(THRONG_NO_TARGET == TARGET_NONE, "the kernels' numbers are the API's");
_Static_assert(THRONG_TARGET_OF_KIND == TARGET_OF_KIND, "the kernels' numbers are the API's");
_Static_assert((int)THRONG_PHASE_ARRIVED == (int)PHASE_ARRIVED, "the kernels' numbers are the API's");
_Static_assert(NO_ENTRY >= THRONG_MAX_TARGETS, "a kind that names no target follows none");

enum { STEERED_PER_GROUP = 512, CONTAINED_PER_GROUP = 2048 };

const char *const phase_names[PHASES] = {"idle", "travelling", "clustering", "arrived"};

static const column follower_columns[FOLLOWER_COLUMNS] = {
    {"target", THRONG_U32, COLUMN_READABLE | COLUMN_WRITABLE | COLUMN_STATE | COLUMN_CATEGORY,
     .initial = TARGET_OF_KIND, .most = TARGET_NONE},
    {"phase", THRONG_U32, COLUMN_READABLE | COLUMN_STATE | COLUMN_CATEGORY, .labels = phase_names,
     .label_count = PHASES},
    {"point", THRONG_U32, COLUMN_READABLE | COLUMN_STATE | COLUMN_CATEGORY, .initial = NO_POINT},
};

static const column own_goal_columns[OWN_GOAL_COLUMNS] = {
    {".goal_x", THRONG_F32, .flags = COLUMN_STATE},      {".goal_y", THRONG_F32, .flags = COLUMN_STATE},
    {".goal_z", THRONG_F32, .flags = COLUMN_STATE},      {".goal_pace", THRONG_F32, .flags = COLUMN_STATE},
    {".goal_radius", THRONG_F32, .flags = COLUMN_STATE},
};

/* Walkers bring the same. */
static const column facing_columns[] = {
    {"facing_x", THRONG_F32, .flags = COLUMN_READABLE | COLUMN_STATE},
    {"facing_z", THRONG_F32, .flags = COLUMN_READABLE | COLUMN_STATE},
};

static const column steering_columns[STEERING_COLUMNS] = {
    {".push_x", THRONG_F32, .flags = COLUMN_PASSING}, {".push_y", THRONG_F32, .flags = COLUMN_PASSING},
    {".push_z", THRONG_F32, .flags = COLUMN_PASSING}, {".flocking", THRONG_F32, .flags = COLUMN_PASSING},
    {".others", THRONG_F32, .flags = COLUMN_PASSING}, {".top_speed", THRONG_F32, .flags = COLUMN_PASSING},
};

void flight_destroy(flight *self)
{
    table_destroy(&self->kinds);
    table_destroy(&self->places);
    program_destroy(self->open_program);
    program_destroy(self->walled_program);
}

void flight_use_own_goals(flight *self, bool wanted)
{
    self->has_own_goals = wanted;
}

/* The share of a difference that a rate closes in that time: 1 - exp(-x), by a series that has the same bits
 * on every host. */
static double share_closed(double rate, double seconds)
{
    const double x = rate * seconds;
    return 1 - 1 / (1 + x * (1 + x / 2 * (1 + x / 3)));
}

static double or_else(double knob_value, double automatic)
{
    return isnan(knob_value) ? automatic : knob_value;
}

static FlierKind row_for(const throng_scene *scene, uint32_t kind, double body_radius, double step_rate)
{
    flight_settings own;
    flock_settings flocking;
    follower_settings follower;
    scene_read(scene, &flight_knobs, kind, &own);
    scene_read(scene, &flock_knobs, kind, &flocking);
    scene_read(scene, &follower_knobs, kind, &follower);
    const double seconds = 1 / step_rate;
    const double arrival = or_else(own.arrival_radius, 1.5 * own.sphere_radius);
    const double overshoot =
        flocking.max_speed * (flocking.max_speed / fmax(flocking.max_acceleration, 1e-6) + seconds);
    return (FlierKind){
        .target = follower.target,
        .points = own.points,
        .directions = own.directions,
        .max_speed = (float)flocking.max_speed,
        .max_acceleration = (float)flocking.max_acceleration,
        .body_radius = (float)body_radius,
        .travel_rate = (float)(share_closed(own.travel_strength, seconds) * step_rate),
        .travel_flocking = (float)own.travel_flocking,
        .arrival_radius = (float)arrival,
        .leaving_radius =
            (float)fmax(arrival, or_else(own.leaving_radius, fmax(arrival, own.sphere_radius) + overshoot)),
        .sphere_radius = (float)own.sphere_radius,
        .cluster_rate = (float)(share_closed(own.cluster_strength, seconds) * step_rate),
        .cluster_flocking = (float)own.cluster_flocking,
        .reach = (float)or_else(own.reach, 0.6 * own.sphere_radius),
        .whim = (float)share_closed(own.restlessness, seconds),
        .look_seconds = (float)own.look_seconds,
        .swerve_rate = (float)(share_closed(own.swerve_strength, seconds) * step_rate),
    };
}

static throng_status add_columns(column_table *columns, const column *added, size_t count,
                                 throng_error *error)
{
    for (size_t i = 0; i < count; i++)
        TRY(columns_add(columns, &added[i], error));
    return THRONG_OK;
}

static throng_status compile(flight *self, throng_error *error)
{
    device *owner = self->agents->device;
    if (self->level->count == 0) {
        if (!self->open_program)
            TRY(program_build(owner, "#define OPEN_AIR\n#include \"steer.cl\"\n", &self->open_program,
                              error));
        return self->steer_in_open
                   ? THRONG_OK
                   : program_kernel(self->open_program, "steer_fliers", &self->steer_in_open, error);
    }
    if (self->contain)
        return THRONG_OK;
    if (!self->walled_program)
        TRY(program_build(owner, "#include \"steer.cl\"\n#include \"contain.cl\"\n", &self->walled_program,
                          error));
    TRY(program_kernel(self->walled_program, "steer_fliers", &self->steer_round_walls, error));
    return program_kernel(self->walled_program, "contain_fliers", &self->contain, error);
}

static throng_status fill_tables(flight *self, const throng_scene *scene, double step_rate,
                                 throng_error *error)
{
    const uint32_t kinds = throng_scene_kind_count(scene);
    device *owner = self->agents->device;
    TRY(table_resize(&self->kinds, owner, kinds * sizeof(FlierKind), error));
    /* A row to spare, which those who have no target read. */
    TRY(table_resize(&self->places, owner, (self->targets->count + 1) * sizeof(float[3]), error));
    memset(self->places.rows, 0, self->places.bytes);
    for (uint32_t kind = 0; kind < kinds; kind++) {
        body_settings body;
        scene_read(scene, &body_knobs, kind, &body);
        ((FlierKind *)self->kinds.rows)[kind] = row_for(scene, kind, body.radius, step_rate);
    }
    return THRONG_OK;
}

static uint32_t flying_kinds(const throng_scene *scene)
{
    uint32_t fliers = 0;
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        body_settings body;
        scene_read(scene, &body_knobs, kind, &body);
        fliers |= (uint32_t)(body.type == BODY_FLIER) << kind;
    }
    return fliers;
}

static bool has_facing_field(const scene_rule *rule)
{
    for (uint32_t field = 0; field < rule->field_count; field++)
        for (size_t axis = 0; axis < COUNT_OF(facing_columns); axis++)
            if (strcmp(rule->fields[field].name, facing_columns[axis].name) == 0)
                return true;
    return false;
}

throng_status flight_configure(flight *self, const throng_scene *scene, const space_settings *space,
                               column_table *columns, throng_error *error)
{
    const bool follows = flying_kinds(scene) && (self->targets->count > 0 || self->has_own_goals);
    if (follows)
        TRY(add_columns(columns, follower_columns, FOLLOWER_COLUMNS, error));
    if (self->has_own_goals)
        TRY(add_columns(columns, own_goal_columns, OWN_GOAL_COLUMNS, error));
    self->rule_faces = has_facing_field(scene_read_rule(scene));
    if (self->has_own_goals && !self->rule_faces && columns_find(columns, facing_columns->name) == NO_COLUMN)
        TRY(add_columns(columns, facing_columns, COUNT_OF(facing_columns), error));
    self->fliers = flying_kinds(scene);
    self->steers = self->fliers && (follows || self->level->count > 0);
    if (self->steers) {
        TRY(compile(self, error));
        TRY(fill_tables(self, scene, space->step_rate, error));
        TRY(add_columns(columns, steering_columns, STEERING_COLUMNS, error));
    }
    self->walled = self->level->count > 0;
    return THRONG_OK;
}

static uint32_t column_or_zero(const flight *self, const column *wanted)
{
    const uint32_t number = columns_find(&self->agents->columns, wanted->name);
    return number == NO_COLUMN ? 0 : number;
}

bool flight_is_outdated(const flight *self)
{
    /* The columns are missing if configuring got past this module and then failed. */
    return self->walled != (self->level->count > 0) ||
           (self->steers && !column_or_zero(self, steering_columns));
}

static float longest_edge(flight *self)
{
    const level *walls = self->level;
    for (uint32_t i = 0; self->measured_revision != walls->revision && i < walls->count; i++)
        self->longest_edge = fmaxf(i ? self->longest_edge : 0, walls->parts[i].longest_edge);
    self->measured_revision = walls->revision;
    return self->longest_edge;
}

Flight flight_layout(flight *self)
{
    return (Flight){.agents = self->agents->ids.living,
                    .stride = self->agents->memory.stride,
                    .fliers = self->fliers,
                    .targets = self->targets->count,
                    .follower = column_or_zero(self, follower_columns),
                    .own_goal = column_or_zero(self, own_goal_columns),
                    .facing = self->rule_faces ? 0 : column_or_zero(self, facing_columns),
                    .longest_edge = longest_edge(self)};
}

static void upload_places(flight *self, uint64_t step)
{
    float *rows = self->places.rows;
    for (uint32_t number = 0; number < self->targets->count; number++) {
        double position[3];
        targets_locate(self->targets, number, step, position);
        for (uint32_t axis = 0; axis < 3; axis++, rows++) {
            const float now = (float)(position[axis] - self->agents->origin[axis]);
            self->places.changed |= *rows != now;
            *rows = now;
        }
    }
    table_upload(&self->places);
}

void flight_steer(flight *self, Space *space, uint64_t step)
{
    if (!self->steers)
        return;
    const store *agents = self->agents;
    space->steering = column_or_zero(self, steering_columns);
    space->walled = self->walled;
    table_upload(&self->kinds);
    upload_places(self, step);
    const Flight layout = flight_layout(self);
    const Level walls = self->walled ? level_for_kernels(self->level, agents->origin) : (Level){0};
    const buffer *words = self->walled ? &self->level->words : &self->places.buffer; /* unread in the open */
    kernel *chosen = self->walled ? self->steer_round_walls : self->steer_in_open;
    LAUNCH(agents->device, chosen, "steer", kernel_groups(chosen, layout.agents, STEERED_PER_GROUP),
           VALUE_ARGUMENT(*space), VALUE_ARGUMENT(layout), BUFFER_ARGUMENT(agents->memory.state),
           BUFFER_ARGUMENT(self->kinds.buffer), BUFFER_ARGUMENT(self->places.buffer), VALUE_ARGUMENT(walls),
           BUFFER_ARGUMENT(*words));
}

void flight_contain(flight *self, const Space *space)
{
    if (!space->walled)
        return;
    const store *agents = self->agents;
    const Flight layout = flight_layout(self);
    const Level walls = level_for_kernels(self->level, agents->origin);
    LAUNCH(agents->device, self->contain, "contain",
           kernel_groups(self->contain, layout.agents, CONTAINED_PER_GROUP), VALUE_ARGUMENT(*space),
           VALUE_ARGUMENT(layout), BUFFER_ARGUMENT(agents->memory.state),
           BUFFER_ARGUMENT(agents->memory.sorted), LEVEL_ARGUMENTS(self->level, walls));
}
