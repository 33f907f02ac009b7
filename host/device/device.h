/* One open OpenCL device: its buffers, kernels and in-order queue. No OpenCL type leaves this folder.
 *
 * Calls that queue work return nothing. The first fault sticks, later work is skipped, and the next
 * call that waits reports it, so that a step reads as a plain list of launches. */
#ifndef DEVICE_DEVICE_H
#define DEVICE_DEVICE_H

#include <throng/world.h>

#include "base/status.h"

typedef struct device device;
typedef struct program program;
typedef struct kernel kernel;

/* Zeroed, it is an absent buffer, which a kernel receives as a null pointer. */
typedef struct buffer {
    void *handle;
    size_t bytes;
} buffer;

/* Host memory that the device reaches quickly: pinned, where the driver can. */
typedef struct staging {
    buffer backing;
    void *data;
} staging;

/* A buffer that kernels write and the host then reads: in place where the two share memory, and else through
 * a copy. Kernels may go on reading it meanwhile. */
typedef struct window {
    buffer backing;
    staging copy; /* empty if it is read in place */
    void *mapped;
} window;

/* A kernel's argument, which is copied at the launch. */
typedef struct argument {
    const void *value;
    size_t size;
} argument;

#define BUFFER_ARGUMENT(buffer) ((argument){&(buffer).handle, sizeof(void *)})
#define VALUE_ARGUMENT(value) ((argument){&(value), sizeof(value)})

typedef struct launch {
    const char *stage; /* the static name that its time is counted under; NULL is not timed */
    uint32_t groups;   /* work-groups, each of kernel_group_size() work-items */
    const argument *arguments;
    uint32_t argument_count;
} launch;

/* Queues a kernel with the arguments listed. With one lane a long launch goes in pieces, so a kernel finds
 * its place in it through kernels/groups.h. */
#define LAUNCH(device, kernel, stage, groups, ...)                                                           \
    device_launch(device, kernel,                                                                            \
                  &(launch){stage, groups, (const argument[]){__VA_ARGS__},                                  \
                            (uint32_t)COUNT_OF(((const argument[]){__VA_ARGS__}))})

/* Uses the def's device, cache_path, log, lanes, max_cores and max_work_group. Where the def names no
 * device, takes the best, skipping the first `skip`, so that the caller can go on to the next when one
 * fails; `more` says whether there is one. */
throng_status device_open(const throng_world_def *def, uint32_t skip, device **opened, bool *more,
                          throng_error *error);
void device_close(device *self);

/* Its `lanes` is the width in use, and its `compute_units` obeys max_cores. */
const throng_device_info *device_info(const device *self);

/* Builds `source`, or loads it from the cache. A line `#include "name"` brings in the embedded kernel
 * file of that name, once, with messages still pointing at each file's own lines. LANES is defined, and
 * so is GROUP_LIMIT, the most work-items in any group. A source that does not compile is
 * THRONG_BAD_INPUT, with the build log in the message. A living program of the same source is shared, so
 * modules that replace others, as at the loading of a snapshot, compile nothing. */
throng_status program_build(device *self, const char *source, program **built, throng_error *error);
void program_destroy(program *self);

/* Keeps the living programs for modules that will ask for them later, as at their first step. One that only
 * the device still holds at the next call is let go then. */
void device_keep_programs(device *self);

/* The kernel lives as long as its program. */
throng_status program_kernel(program *self, const char *name, kernel **found, throng_error *error);

/* 1 with several lanes. With one, the largest power of two, up to GROUP_LIMIT, that the kernel allows. */
uint32_t kernel_group_size(const kernel *self);

/* How many groups to spread `items` over, at least 1. With one lane that is a work-item for each. With more,
 * a group gets at least `grain` of them, and each core several groups, so that none ends long after the rest.
 */
uint32_t kernel_groups(const kernel *self, uint32_t items, uint32_t grain);

/* The content starts undefined. Fails with THRONG_NO_MEMORY and the bytes needed and allowed. */
throng_status buffer_create(device *self, size_t bytes, buffer *created, throng_error *error);
void buffer_destroy(device *self, buffer *destroyed);
throng_status staging_create(device *self, size_t bytes, staging *created, throng_error *error);
void staging_destroy(device *self, staging *destroyed);
throng_status window_create(device *self, size_t bytes, window *created, throng_error *error);
void window_destroy(device *self, window *destroyed);

/* Whether any buffer can be read in place, as the `backing` of a window with no copy. */
bool device_shares_memory(const device *self);

/* The bytes in living buffers, stagings included. */
uint64_t device_bytes_in_use(const device *self);

/* Queued work. Host memory must stay valid, and untouched, until the next device_wait. */
void device_launch(device *self, kernel *launched, const launch *how);
void device_upload(device *self, const buffer *to, size_t offset, const void *from, size_t bytes);
void device_download(device *self, void *to, const buffer *from, size_t offset, size_t bytes);

/* Shut a window before a kernel writes it. Opening gives where its first bytes are from the next wait on. */
void window_shut(device *self, window *shut);
const void *window_open(device *self, window *opened, size_t bytes);
void device_copy(device *self, const buffer *to, size_t to_offset, const buffer *from, size_t from_offset,
                 size_t bytes);
void device_fill(device *self, const buffer *to, size_t offset, size_t bytes, uint32_t word);

/* Starts the queued work without waiting. */
void device_flush(device *self);

/* Waits for all queued work. After a fault, fails with THRONG_DEVICE_FAILED for good. */
throng_status device_wait(device *self, throng_error *error);

/* The second waits only for the work that was queued before the first, so that the host can use its results
 * while the device goes on. */
void device_mark(device *self);
throng_status device_wait_for_mark(device *self, throng_error *error);

/* Reports a fault that is already known, and otherwise does not wait. */
throng_status device_check(device *self, throng_error *error);

/* Zeroes each stage's `last_ms` and the count of launches. A wait adds to them. */
void device_restart_timing(device *self);
void device_forget_timing(device *self); /* as if no stage had run */
uint32_t device_launch_count(const device *self);
uint32_t device_stage_times(const device *self, throng_stage_time *stages, uint32_t capacity);

/* Hears a stage's name once its last launch is queued, before the next stage's first. It may wait. */
typedef struct stage_listener {
    void (*stage_ended)(void *context, const char *stage);
    void *context;
} stage_listener;

/* Ends the open stage, and changes the listener. A zeroed one hears nothing. */
void device_listen(device *self, stage_listener listener);

#endif
