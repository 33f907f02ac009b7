/* Carries the caller's rays and spheres to the agents' bodies. */
#include "senses/probes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "config/scene.h"
#include "level/queries.h"
#include "store/body_knobs.h"

/* For up to this many probes, sweeping each over every agent takes less time than making a tree. */
enum { MOST_SWEPT = 64, PROBES_PER_GROUP = 64, SWEPT_PER_GROUP = 4096 };

enum { MOST_SORTED_BY_INSERTION = 48, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

/* m. It reaches across any world, and its square is far from overflowing. */
#define LONGEST_REACH 1e13

void probes_destroy(probes *self)
{
    if (!self->agents)
        return;
    point_tree_destroy(&self->tree, self->agents->device);
    buffer_destroy(self->agents->device, &self->records);
    table_destroy(&self->shape_table);
    table_destroy(&self->batch);
    table_destroy(&self->findings);
    table_destroy(&self->listed);
    free(self->walls);
}

void probes_configure(probes *self, const throng_scene *scene)
{
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        body_settings shape;
        scene_read(scene, &body_knobs, kind, &shape);
        self->shapes[kind] =
            (Shape){(float)shape.radius, shape.type == BODY_WALKER ? (float)(shape.height / 2) : 0};
    }
}

static throng_status build_tree(probes *self, throng_error *error)
{
    store *agents = self->agents;
    TRY(point_tree_reserve(&self->tree, agents->device, agents->memory.capacity, error));
    if (!agents->viewed) {
        TRY(bodies_make_room(self->view, agents, error));
        bodies_gather(self->view, agents, NULL);
    }
    point_source source = {NULL,
                           agents->ids.slots,
                           {.body_words = sizeof(body) / sizeof(uint32_t)},
                           &self->view->gathered.backing,
                           &self->records,
                           .sorts = true};
    for (uint32_t kind = 0; kind < THRONG_MAX_KINDS; kind++) {
        source.filling.lift[kind] = self->shapes[kind].half_height;
        source.filling.strength[kind] = fmaxf(self->shapes[kind].radius, self->shapes[kind].half_height);
    }
    point_tree_build(&self->tree, agents->device, self->kernels, &source);
    return THRONG_OK;
}

/* Makes room for the probes and their findings, and queues all else that their launches need. */
static throng_status start_batch(probes *self, uint32_t count, throng_error *error)
{
    store *agents = self->agents;
    TRY(point_kernels_build(self->kernels, agents->device, error));
    TRY(table_resize(&self->batch, agents->device, count * sizeof(Probe), error));
    TRY(table_resize(&self->findings, agents->device, count * sizeof(Finding), error));
    TRY(table_resize(&self->shape_table, agents->device, sizeof self->shapes, error));
    memcpy(self->shape_table.rows, self->shapes, sizeof self->shapes);
    const size_t bytes = agents->memory.capacity * sizeof(uint32_t);
    if (bytes > self->records.bytes) {
        buffer_destroy(agents->device, &self->records);
        TRY(buffer_create(agents->device, bytes, &self->records, error));
    }
    device_upload(agents->device, &self->records, 0, agents->ids.records,
                  agents->ids.slots * sizeof(uint32_t));
    const throng_status status = count > MOST_SWEPT ? build_tree(self, error) : THRONG_OK;
    if (status != THRONG_OK)
        device_wait(agents->device, NULL); /* the records may move once the call is over */
    return status;
}

static void set_probe(probes *self, uint32_t number, const double point[3], double reach, uint32_t found)
{
    const double *origin = self->agents->origin;
    Probe *probe = (Probe *)self->batch.rows + number;
    *probe =
        (Probe){{(float)(point[0] - origin[0]), (float)(point[1] - origin[1]), (float)(point[2] - origin[2])},
                .reach = (float)fmin(reach, LONGEST_REACH) + 0.0F};
    ((Finding *)self->findings.rows)[number] = (Finding){probe->reach, found};
}

#define PROBE_ARGUMENTS(self, probing)                                                                       \
    VALUE_ARGUMENT(probing), BUFFER_ARGUMENT((self)->shape_table.buffer),                                    \
        BUFFER_ARGUMENT((self)->batch.buffer), BUFFER_ARGUMENT((self)->findings.buffer),                     \
        BUFFER_ARGUMENT(*((probing).task == PROBE_LIST ? &(self)->listed.buffer : &(self)->records))

static void sweep(probes *self, Probing probing)
{
    const store *agents = self->agents;
    kernel *launched = self->kernels->probe_sweep;
    LAUNCH(agents->device, launched, NULL, kernel_groups(launched, agents->ids.living, SWEPT_PER_GROUP),
           PROBE_ARGUMENTS(self, probing), VALUE_ARGUMENT(agents->ids.living),
           VALUE_ARGUMENT(agents->memory.stride), BUFFER_ARGUMENT(agents->memory.state),
           BUFFER_ARGUMENT(self->records));
}

/* Runs the batch, and waits for the table that holds its result. */
static throng_status run_batch(probes *self, Probing probing, throng_error *error)
{
    device *owner = self->agents->device;
    kernel *walk = self->kernels->probe_tree;
    self->findings.changed = true;
    table_upload(&self->shape_table);
    table_upload(&self->batch);
    table_upload(&self->findings);
    if (probing.count > MOST_SWEPT) {
        LAUNCH(owner, walk, NULL, kernel_groups(walk, probing.count, PROBES_PER_GROUP),
               PROBE_ARGUMENTS(self, probing), VALUE_ARGUMENT(self->tree.layout),
               BUFFER_ARGUMENT(self->tree.words));
    } else {
        sweep(self, probing);
        if (probing.task == PROBE_RAY)
            sweep(self, (Probing){probing.count, probing.kinds, PROBE_OWNER});
    }
    device_table *result = probing.task == PROBE_LIST ? &self->listed : &self->findings;
    device_download(owner, result->rows, &result->buffer, 0, result->bytes);
    return device_wait(owner, error);
}

throng_status probes_cast(probes *self, const throng_ray *rays, uint32_t count, uint32_t kinds,
                          throng_agent_hit *hits, throng_error *error)
{
    if (count == 0)
        return THRONG_OK;
    if (!rays || !hits)
        return fail(error, THRONG_BAD_INPUT, "the rays or the place for their hits is NULL");
    TRY(GROW_ARRAY(self->walls, self->wall_room, count, error));
    TRY(level_cast_rays(self->level, rays, count, self->walls, error));
    TRY(start_batch(self, count, error));
    for (uint32_t i = 0; i < count; i++) {
        const double way[3] = {rays[i].direction[0], rays[i].direction[1], rays[i].direction[2]};
        const double length = sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
        set_probe(self, i, rays[i].origin, self->walls[i].distance, ABSENT);
        for (uint32_t axis = 0; axis < 3; axis++)
            ((Probe *)self->batch.rows)[i].direction[axis] = (float)(way[axis] / length);
    }
    TRY(run_batch(self, (Probing){count, kinds, PROBE_RAY}, error));
    const Finding *findings = self->findings.rows;
    for (uint32_t i = 0; i < count; i++)
        hits[i] = findings[i].found == ABSENT
                      ? (throng_agent_hit){0, self->walls[i].distance, self->walls[i].part}
                      : (throng_agent_hit){ids_of_slot(&self->agents->ids, findings[i].found),
                                           findings[i].distance, 0};
    return THRONG_OK;
}

static throng_status check_spheres(const throng_sphere *spheres, uint32_t count, throng_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (place_check("centre", spheres[i].centre, error) != THRONG_OK)
            return fail(error, THRONG_BAD_INPUT, "sphere %u: %s", i, error->message);
        if (!(spheres[i].radius >= 0))
            return fail(error, THRONG_BAD_INPUT, "sphere %u: radius: %g is not 0 or more", i,
                        spheres[i].radius);
    }
    return THRONG_OK;
}

/* Turns each finding's count into where its slots go. */
static throng_status place_lists(Finding *findings, uint32_t count, uint32_t *starts, throng_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (findings[i].found > UINT32_MAX - starts[i])
            return fail(error, THRONG_BAD_INPUT,
                        "the spheres hold over %u agents in all; ask for fewer at once", UINT32_MAX);
        starts[i + 1] = starts[i] + findings[i].found;
        findings[i].found = starts[i];
    }
    return THRONG_OK;
}

static void sort_by_insertion(uint32_t *slots, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t moved = slots[i];
        uint32_t place = i;
        for (; place > 0 && slots[place - 1] > moved; place--)
            slots[place] = slots[place - 1];
        slots[place] = moved;
    }
}

static void sort_by_digits(uint32_t *slots, uint32_t count, uint32_t greatest, throng_id *scratch)
{
    for (uint32_t shift = 0; (uint64_t)greatest >> shift; shift += DIGIT_BITS) {
        uint32_t starts[DIGITS + 1] = {0};
        for (uint32_t i = 0; i < count; i++) {
            starts[(slots[i] >> shift) % DIGITS + 1]++;
            scratch[i] = slots[i];
        }
        for (uint32_t digit = 0; digit < DIGITS; digit++)
            starts[digit + 1] += starts[digit];
        for (uint32_t i = 0; i < count; i++)
            slots[starts[(scratch[i] >> shift) % DIGITS]++] = (uint32_t)scratch[i];
    }
}

/* The order of slots is that of ids. */
static void list_in_order(const id_table *table, uint32_t *slots, uint32_t count, throng_id *ids)
{
    if (count <= MOST_SORTED_BY_INSERTION)
        sort_by_insertion(slots, count);
    else
        sort_by_digits(slots, count, table->slots, ids);
    for (uint32_t i = 0; i < count; i++)
        ids[i] = ids_of_slot(table, slots[i]);
}

throng_status probes_find(probes *self, const throng_sphere *spheres, uint32_t count, uint32_t kinds,
                          uint32_t *starts, throng_id *ids, uint32_t capacity, throng_error *error)
{
    if (!starts || (count > 0 && !spheres) || (capacity > 0 && !ids))
        return fail(error, THRONG_BAD_INPUT, "the spheres, the starts or the ids are NULL");
    TRY(check_spheres(spheres, count, error));
    starts[0] = 0;
    if (count == 0)
        return THRONG_OK;
    TRY(start_batch(self, count, error));
    for (uint32_t i = 0; i < count; i++)
        set_probe(self, i, spheres[i].centre, spheres[i].radius, 0);
    TRY(run_batch(self, (Probing){count, kinds, PROBE_COUNT}, error));
    TRY(place_lists(self->findings.rows, count, starts, error));
    if (starts[count] == 0 || starts[count] > capacity)
        return THRONG_OK;
    TRY(table_resize(&self->listed, self->agents->device, starts[count] * sizeof(uint32_t), error));
    TRY(run_batch(self, (Probing){count, kinds, PROBE_LIST}, error));
    for (uint32_t i = 0; i < count; i++)
        list_in_order(&self->agents->ids, (uint32_t *)self->listed.rows + starts[i],
                      starts[i + 1] - starts[i], ids + starts[i]);
    return THRONG_OK;
}
