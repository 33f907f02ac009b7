/* Rays and spheres that find agents, as include/throng/combat.h describes them, and actors' attacks. */
#ifndef SENSES_PROBES_H
#define SENSES_PROBES_H

#include "device/table.h"
#include "level/level.h"
#include "senses/point_tree.h"
#include "store/health.h"

/* Starts zeroed, but for the first four. Nothing is compiled or allocated before the first query. */
typedef struct probes {
    store *agents;
    body_view *view;
    level *level;
    point_kernels *kernels;
    Shape shapes[THRONG_MAX_KINDS];
    device_table shape_table;
    point_tree tree;
    buffer records;
    device_table batch;
    device_table findings;
    device_table listed;
    throng_hit *walls;
    uint32_t wall_room;
} probes;

void probes_destroy(probes *self);
void probes_configure(probes *self, const throng_scene *scene);

/* Both wait for their answers. No step may be in flight. */
throng_status probes_cast(probes *self, const throng_ray *rays, uint32_t count, uint32_t kinds,
                          throng_agent_hit *hits, throng_error *error);
throng_status probes_find(probes *self, const throng_sphere *spheres, uint32_t count, uint32_t kinds,
                          uint32_t *starts, throng_id *ids, uint32_t capacity, throng_error *error);

/* Queues a blow and a noise for each actor that attacks in this step. It goes by the view of the bodies, and
 * may wait for the device. */
throng_status probes_attack(probes *self, health *wounds, throng_error *error);

#endif
