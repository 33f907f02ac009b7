/* The orders' ledger, and their configuring. */
#include "motion/order_book.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "config/scene.h"
#include "motion/flock_knobs.h"
#include "motion/walk_knobs.h"
#include "store/body_knobs.h"

_Static_assert((int)THRONG_ROUTE_UNREACHABLE == (int)ROUTE_UNREACHABLE &&
                   sizeof(Order) == ORDER_WORDS * sizeof(uint32_t) &&
                   sizeof(Bearing) == BEARING_WORDS * sizeof(uint32_t),
               "the kernels' statuses are the API's, and the blocks of orders have no gaps");

/* In m/s, for a walker whose kind states none. */
#define USUAL_WALK 1.4
#define USUAL_RUN 3.5

void orders_destroy(orders *self)
{
    if (!self->agents)
        return;
    device *owner = self->agents->device;
    ledger_close(&self->book);
    set_destroy(&self->due);
    set_destroy(&self->landing);
    set_destroy(&self->changing);
    set_destroy(&self->reporting);
    free(self->changed);
    free(self->report_of);
    free(self->placed_ids);
    free(self->placings);
    routes_destroy(&self->routes, owner);
    order_copy_destroy(&self->copy, owner);
    table_destroy(&self->paces);
    buffer_destroy(owner, &self->reports);
    staging_destroy(owner, &self->report_copy);
    program_destroy(self->program);
}

static throng_status reserve(void *module, uint32_t capacity, throng_error *error)
{
    orders *self = module;
    TRY(set_reserve(&self->due, capacity, error));
    TRY(set_reserve(&self->landing, capacity, error));
    TRY(set_reserve(&self->changing, capacity, error));
    TRY(set_reserve(&self->reporting, capacity, error));
    return orders_reserve_traffic(self, capacity, error);
}

static void spawned(void *module, uint32_t slot)
{
    orders_mark_due(module, slot, 0);
}

/* Another kind may walk on another navmesh. */
static void written(void *module, uint32_t slot, const column *changed)
{
    (void)changed;
    orders *self = module;
    self->agents->displaced = true;
    if (!orders_mesh_of(self, slot))
        orders_freeze(self, slot, false);
}

static void despawning(void *module, uint32_t slot)
{
    orders *self = module;
    orders_leave_routes(self, order_row_of(self, slot));
    order_row_of(self, slot)->flags = 0;
    set_remove(&self->due, slot);
    set_remove(&self->landing, slot);
    set_remove(&self->changing, slot);
}

static bool is_sound(const order_row *row)
{
    const float *runs[] = {row->point, row->shared, row->goal.point, row->landing};
    float sum = row->radius + row->face[0] + row->face[1] + row->thrown[0] + row->thrown[1];
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        sum += fabsf(runs[i][0]) + fabsf(runs[i][1]) + fabsf(runs[i][2]);
    return fabsf(sum) < 1e11F && row->status <= ROUTE_UNREACHABLE &&
           (row->flags & SIGNAL_PROFILE) >> SIGNAL_PROFILE_SHIFT <= SPEED_PROFILES;
}

static throng_status load_row(orders *self, uint32_t slot, throng_error *error)
{
    const order_row *row = order_row_of(self, slot);
    bool sound = is_sound(row);
    for (uint32_t i = 0; i < COUNT_OF(row->routes); i++) {
        const uint32_t number = row->routes[i];
        sound &= number == NO_ROUTE || (number < self->routes.room && !set_has(&self->routes.unused, number));
        if (sound && number != NO_ROUTE)
            routes_at(&self->routes, number)->users++;
    }
    if (!sound)
        return fail(error, THRONG_BAD_INPUT, "agent %" PRIu64 " has an order that no world could give",
                    ids_of_slot(&self->agents->ids, slot));
    if (row->flags & ROW_DUE)
        set_add(&self->due, slot);
    if (row->flags & ROW_LANDS)
        set_add(&self->landing, slot);
    if (row->flags & ROW_CHANGING)
        set_add(&self->changing, slot);
    if (row->flags & ROW_CHANGED)
        self->changed[self->changed_count++] = slot;
    return THRONG_OK;
}

static throng_status loaded(void *module, throng_error *error)
{
    orders *self = module;
    FOR_EACH_LIVING(slot, &self->agents->ids)
        TRY(load_row(self, slot, error));
    self->sends_all = true;
    return THRONG_OK;
}

static void clear(void *module)
{
    orders *self = module;
    set_clear(&self->due);
    set_clear(&self->landing);
    set_clear(&self->changing);
    self->changed_count = 0;
    memset(self->seen_stamps, 0, sizeof self->seen_stamps);
    routes_destroy(&self->routes, self->agents->device);
    self->routes = (route_pool){.navigation = self->navigation, .slack = self->routes.slack};
}

static void save(const void *module, byte_writer *out)
{
    const orders *self = module;
    bytes_put_words(out, self->seen_stamps, THRONG_MAX_KINDS);
    routes_save(&self->routes, out);
}

/* An agent holds two routes, and a third for a moment. */
static throng_status load(void *module, byte_reader *in, throng_error *error)
{
    orders *self = module;
    const uint64_t most_routes = 2 * (uint64_t)self->agents->ids.slots + 1;
    bytes_get_words(in, self->seen_stamps, THRONG_MAX_KINDS);
    return routes_load(&self->routes, most_routes < INT32_MAX ? (uint32_t)most_routes : INT32_MAX, in, error);
}

static uint64_t bytes(const void *module)
{
    const orders *self = module;
    return routes_bytes(&self->routes) + self->book.room * (sizeof *self->changed + sizeof *self->report_of) +
           self->placed_id_room * sizeof *self->placed_ids + self->placing_room * sizeof *self->placings;
}

static const ledger_hooks hooks = {reserve, spawned,      written,      despawning,    loaded,
                                   clear,   .save = save, .load = load, .bytes = bytes};

static bool walks(const throng_scene *scene, uint32_t kind)
{
    body_settings shape;
    scene_read(scene, &body_knobs, kind, &shape);
    return shape.type == BODY_WALKER;
}

uint32_t orders_read_speeds(const throng_scene *scene, uint32_t kind, double speeds[SPEED_PROFILES + 1])
{
    walk_settings own;
    flock_settings flying;
    scene_read(scene, &walk_knobs, kind, &own);
    scene_read(scene, &flock_knobs, kind, &flying);
    if (walks(scene, kind)) {
        own.speeds[PROFILE_WALK] = isnan(own.speeds[PROFILE_WALK]) ? USUAL_WALK : own.speeds[PROFILE_WALK];
        own.speeds[PROFILE_RUN] = isnan(own.speeds[PROFILE_RUN]) ? USUAL_RUN : own.speeds[PROFILE_RUN];
    }
    const double usual = walks(scene, kind) ? own.speeds[PROFILE_WALK] : flying.max_speed;
    speeds[0] = isnan(own.speeds[own.profile]) ? usual : own.speeds[own.profile];
    uint32_t profiles = 0;
    for (uint32_t profile = 0; profile < SPEED_PROFILES; profile++) {
        speeds[profile + 1] = isnan(own.speeds[profile]) ? speeds[0] : own.speeds[profile];
        profiles |= (uint32_t)!isnan(own.speeds[profile]) << profile;
    }
    return profiles;
}

static throng_status read_kinds(orders *self, const throng_scene *scene, throng_error *error)
{
    const uint32_t kinds = throng_scene_kind_count(scene);
    TRY(table_resize(&self->paces, self->agents->device, kinds * sizeof(FlierPaces), error));
    for (uint32_t kind = 0; kind < kinds; kind++) {
        double speeds[SPEED_PROFILES + 1];
        flock_settings flying;
        self->profiles[kind] = orders_read_speeds(scene, kind, speeds);
        scene_read(scene, &flock_knobs, kind, &flying);
        for (uint32_t i = 0; i <= SPEED_PROFILES; i++) {
            self->speeds[kind][i] = (float)speeds[i];
            ((FlierPaces *)self->paces.rows)[kind].of[i] =
                (float)(flying.max_speed > 0 ? speeds[i] / flying.max_speed : 1);
        }
    }
    return THRONG_OK;
}

static throng_status compile(orders *self, throng_error *error)
{
    if (self->order_fliers)
        return THRONG_OK;
    if (!self->program)
        TRY(program_build(self->agents->device, "#include \"orders.cl\"\n", &self->program, error));
    TRY(program_kernel(self->program, "mirror_pages", &self->scatter, error));
    TRY(program_kernel(self->program, "unpack_orders", &self->copy.unpack, error));
    return program_kernel(self->program, "order_fliers", &self->order_fliers, error);
}

static throng_status add_columns(orders *self, column_table *columns, throng_error *error)
{
    for (uint32_t status = 0; status < COUNT_OF(self->labels); status++)
        self->labels[status] = throng_route_name(status);
    self->book.name = "orders";
    self->book.row_size = sizeof(order_row);
    self->book.hooks = &hooks;
    self->book.module = self;
    columns_add_ledger(columns, &self->book);
    TRY(columns_add(columns, &(column){".gait", THRONG_U32, .flags = COLUMN_STATE}, error));
    return columns_add(columns,
                       &(column){"route", THRONG_U32, COLUMN_READABLE | COLUMN_CATEGORY,
                                 .labels = self->labels, .label_count = COUNT_OF(self->labels),
                                 .ledger = &self->book, .offset = offsetof(order_row, status)},
                       error);
}

throng_status orders_configure(orders *self, const throng_scene *scene, column_table *columns,
                               throng_error *error)
{
    self->walkers = self->fliers = 0;
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        self->walkers |= (uint32_t)walks(scene, kind) << kind;
        self->fliers |= (uint32_t)(!walks(scene, kind) && (self->includes_fliers || self->ordered_fliers))
                        << kind;
    }
    flight_use_own_goals(self->flight, self->fliers != 0);
    if (!self->walkers && !self->fliers)
        return THRONG_OK;
    route_settings planning;
    scene_read(scene, &route_knobs, 0, &planning);
    self->budget = planning.budget;
    self->routes.slack = (float)planning.slack;
    TRY(compile(self, error));
    TRY(read_kinds(self, scene, error));
    return add_columns(self, columns, error);
}
