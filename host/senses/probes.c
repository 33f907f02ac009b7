/* Carries the caller's rays and spheres to the tree of the agents' bodies. */
#include "senses/probes.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "config/scene.h"
#include "level/queries.h"
#include "store/body_knobs.h"

/* For fewer, looking through a loose tree takes less time than sorting it. */
enum { LEAST_SORTED_FOR = 8, PROBES_PER_GROUP = 64 };

/* m. It reaches across any world, and its square is far from overflowing. */
#define LONGEST_REACH 1e13

void probes_destroy(probes *self)
{
    if (!self->agents)
        return;
    point_tree_destroy(&self->tree, self->agents->device);
    buffer_destroy(self->agents->device, &self->records);
    table_destroy(&self->batch);
    table_destroy(&self->listed);
    free(self->walls);
}

void probes_configure(probes *self, const throng_scene *scene)
{
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        body_settings shape;
        scene_read(scene, &body_knobs, kind, &shape);
        self->shapes.radius[kind] = (float)shape.radius;
        self->shapes.half_height[kind] = shape.type == BODY_WALKER ? (float)(shape.height / 2) : 0;
    }
}

static throng_status build_tree(probes *self, uint32_t queries, throng_error *error)
{
    store *agents = self->agents;
    const size_t bytes = agents->memory.capacity * sizeof(uint32_t);
    TRY(point_kernels_build(self->kernels, agents->device, error));
    TRY(point_tree_reserve(&self->tree, agents->device, agents->memory.capacity, error));
    if (bytes > self->records.bytes) {
        buffer_destroy(agents->device, &self->records);
        TRY(buffer_create(agents->device, bytes, &self->records, error));
    }
    if (!agents->viewed) {
        TRY(bodies_make_room(self->view, agents, error));
        bodies_gather(self->view, agents, NULL);
    }
    point_source source = {NULL,
                           agents->ids.slots,
                           {.body_words = sizeof(body) / sizeof(uint32_t)},
                           &self->view->gathered.backing,
                           &self->records,
                           .sorts = queries >= LEAST_SORTED_FOR};
    for (uint32_t kind = 0; kind < THRONG_MAX_KINDS; kind++) {
        source.filling.lift[kind] = self->shapes.half_height[kind];
        source.filling.strength[kind] = fmaxf(self->shapes.radius[kind], self->shapes.half_height[kind]);
    }
    device_upload(agents->device, &self->records, 0, agents->ids.records,
                  agents->ids.slots * sizeof(uint32_t));
    point_tree_build(&self->tree, agents->device, self->kernels, &source);
    return THRONG_OK;
}

static Probe probe_from(const probes *self, const double point[3], double reach, uint32_t found)
{
    const double *origin = self->agents->origin;
    return (Probe){
        {(float)(point[0] - origin[0]), (float)(point[1] - origin[1]), (float)(point[2] - origin[2])},
        (float)fmin(reach, LONGEST_REACH),
        .found = found};
}

static throng_status fetch(const probes *self, device_table *table, throng_error *error)
{
    device_download(self->agents->device, table->rows, &table->buffer, 0, table->bytes);
    return device_wait(self->agents->device, error);
}

#define PROBE_ARGUMENTS(self)                                                                                \
    VALUE_ARGUMENT((self)->tree.layout), BUFFER_ARGUMENT((self)->tree.words),                                \
        VALUE_ARGUMENT((self)->shapes), BUFFER_ARGUMENT((self)->batch.buffer)

static throng_status start_batch(probes *self, uint32_t count, uint32_t kinds, throng_error *error)
{
    self->shapes.count = count;
    self->shapes.kinds = kinds;
    TRY(table_resize(&self->batch, self->agents->device, count * sizeof(Probe), error));
    return build_tree(self, count, error);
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
    TRY(start_batch(self, count, kinds, error));
    Probe *batch = self->batch.rows;
    for (uint32_t i = 0; i < count; i++) {
        const double way[3] = {rays[i].direction[0], rays[i].direction[1], rays[i].direction[2]};
        const double length = sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
        batch[i] = probe_from(self, rays[i].origin, self->walls[i].distance, ABSENT);
        for (uint32_t axis = 0; axis < 3; axis++)
            batch[i].direction[axis] = (float)(way[axis] / length);
    }
    table_upload(&self->batch);
    LAUNCH(self->agents->device, self->kernels->rays, NULL,
           kernel_groups(self->kernels->rays, count, PROBES_PER_GROUP), PROBE_ARGUMENTS(self));
    TRY(fetch(self, &self->batch, error));
    for (uint32_t i = 0; i < count; i++)
        hits[i] =
            batch[i].found == ABSENT
                ? (throng_agent_hit){0, self->walls[i].distance, self->walls[i].part}
                : (throng_agent_hit){ids_of_slot(&self->agents->ids, batch[i].found), batch[i].reach, 0};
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

static void launch_spheres(probes *self, uint32_t lists)
{
    kernel *launched = self->kernels->spheres;
    self->batch.changed = true;
    table_upload(&self->batch);
    LAUNCH(self->agents->device, launched, NULL,
           kernel_groups(launched, self->shapes.count, PROBES_PER_GROUP), PROBE_ARGUMENTS(self),
           BUFFER_ARGUMENT(*(lists ? &self->listed.buffer : &self->records)), VALUE_ARGUMENT(lists));
}

/* Leaves each probe with where its slots go. */
static throng_status count_found(probes *self, uint32_t *starts, throng_error *error)
{
    Probe *batch = self->batch.rows;
    launch_spheres(self, 0);
    TRY(fetch(self, &self->batch, error));
    for (uint32_t i = 0; i < self->shapes.count; i++) {
        if (batch[i].found > UINT32_MAX - starts[i])
            return fail(error, THRONG_BAD_INPUT,
                        "the spheres hold over %u agents in all; ask for fewer at once", UINT32_MAX);
        starts[i + 1] = starts[i] + batch[i].found;
        batch[i].found = starts[i];
    }
    return THRONG_OK;
}

static int compare_ids(const void *one, const void *other)
{
    const throng_id first = *(const throng_id *)one, second = *(const throng_id *)other;
    return (first > second) - (first < second);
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
    TRY(start_batch(self, count, kinds, error));
    for (uint32_t i = 0; i < count; i++)
        ((Probe *)self->batch.rows)[i] = probe_from(self, spheres[i].centre, spheres[i].radius, 0);
    TRY(count_found(self, starts, error));
    if (starts[count] == 0 || starts[count] > capacity)
        return THRONG_OK;
    TRY(table_resize(&self->listed, self->agents->device, starts[count] * sizeof(uint32_t), error));
    launch_spheres(self, 1);
    TRY(fetch(self, &self->listed, error));
    for (uint32_t i = 0; i < starts[count]; i++)
        ids[i] = ids_of_slot(&self->agents->ids, ((const uint32_t *)self->listed.rows)[i]);
    for (uint32_t i = 0; i < count; i++)
        qsort(ids + starts[i], starts[i + 1] - starts[i], sizeof *ids, compare_ids);
    return THRONG_OK;
}
