/* The loop of frames. */
#ifndef VIZ_LOOP_H
#define VIZ_LOOP_H

#include "viewer.h"

enum { TIMED_FRAMES = 1024 };

/* The costs of the last frames, in a ring. It starts zeroed. */
typedef struct frame_times {
    uint64_t count;
    double whole_ms[TIMED_FRAMES], packing_ms[TIMED_FRAMES];
} frame_times;

typedef struct loop_def {
    uint32_t every;          /* steps to a frame; 0 follows the clock */
    bool waits_for_pixels;   /* so that a frame's time includes OpenGL's own work */
    output_file *screenshot; /* for the last frame, or NULL */
} loop_def;

/* Until the window closes, the steps run out, or Ctrl-C. */
throng_status loop_run(viewer *app, const loop_def *def, frame_times *times, throng_error *error);

#endif
