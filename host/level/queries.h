/* Batches of questions to the level from the host, as include/throng/level.h describes them. Each waits for
 * its answers, and an empty level gives them without the device. */
#ifndef LEVEL_QUERIES_H
#define LEVEL_QUERIES_H

#include "level/level.h"
#include "store/store.h"

throng_status level_cast_rays(level *self, const throng_ray *rays, uint32_t count, throng_hit *hits,
                              throng_error *error);
throng_status level_lines_of_sight(level *self, const throng_line *lines, uint32_t count, uint8_t *clear,
                                   throng_error *error);
throng_status level_nearest_surfaces(level *self, const throng_sphere *spheres, uint32_t count,
                                     throng_hit *hits, throng_error *error);

/* Fills in the agents and the stride of `looking`. The level must have a part. */
throng_status level_look_ahead(level *self, store *agents, Looking looking, throng_way *ways,
                               throng_error *error);

#endif
