/* What the crowd's timing and its run for quality share. */
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "workload.h"

typedef struct walk {
    throng_id id;
    float position[3];
    float goal[3];
    double exact_goal[3];
} walk;

/* One for each walker, in order of id. The goals are where the first walkers start, and so are random places
 * on the ground. The caller frees the list even if this fails. */
throng_status crowd_list_walks(const workload_size *size, throng_world *world, walk **walks,
                               throng_error *error);
throng_status crowd_send_off(throng_world *world, const walk *walks, throng_error *error);

float crowd_knob(const throng_world *world, const char *path);

/* A crowd_settings and what follows it. The caller checks the stream for errors. */
void crowd_write_peer_input(throng_world *world, const walk *walks, bool quality, FILE *input);

throng_status crowd_measure_quality(const workload_size *size, const char *device, const peer *rival,
                                    figure *figures, throng_error *error);

#endif
