/* When the world steps, and what its last steps cost. A step's length never depends on the frame rate. */
#ifndef VIZ_PLAYBACK_H
#define VIZ_PLAYBACK_H

#include "cli/timing.h"
#include "driver.h"

enum { HISTORY_STEPS = 120, MOST_EVENT_TYPES = 64, RECENT_EVENTS = 8 };

#define SLOWEST_SPEED (1.0 / 32)
#define FASTEST_SPEED 32.0

/* The last steps, in a ring. The row after the last stage is the host's time. */
typedef struct stage_history {
    const char *names[TIMING_STAGES];
    uint32_t stage_count;
    float ms[HISTORY_STEPS][TIMING_STAGES + 1];
    uint64_t steps;
} stage_history;

typedef struct dated_event {
    uint64_t step;
    uint32_t type;
} dated_event;

typedef struct event_tally {
    uint64_t totals[MOST_EVENT_TYPES];
    throng_id agent; /* whose events `recent` holds, the newest first */
    dated_event recent[RECENT_EVENTS];
    uint32_t recent_count;
} event_tally;

typedef struct playback {
    bool paused;
    double speed;        /* simulated seconds for each real one, as asked */
    double pace;         /* and as reached */
    uint32_t requested;  /* single steps that wait to be taken */
    uint64_t steps_left; /* before the viewer ends */
    double owed_steps;
    double last_ms;
    driver steering;
    timing times;
    stage_history history;
    event_tally events;
} playback;

/* Takes the steps that the clock calls for, but spends little more than `budget_ms` on them. */
throng_status playback_follow_clock(playback *self, throng_world *world, double budget_ms,
                                    throng_error *error);

/* Takes `count` steps whatever the clock says, or while paused those that were requested. */
throng_status playback_step(playback *self, throng_world *world, uint32_t count, throng_error *error);

/* Forgets the history of a world that has been replaced. */
void playback_forget(playback *self);

uint64_t world_step_number(const throng_world *world);

#endif
