/* What this folder's files share: OpenCL itself, and the inside of a device. */
#ifndef DEVICE_DRIVER_H
#define DEVICE_DRIVER_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "base/log.h"
#include "base/system.h"
#include "device/device.h"

enum { MAX_STAGES = 64 };

/* A command in the queue. */
typedef struct pending {
    cl_event event;
    const char *doing;        /* for a message */
    throng_stage_time *stage; /* NULL if it is not timed */
    kernel *launched;         /* NULL unless it is a piece of a launch with one lane */
    uint32_t groups;
} pending;

struct device {
    throng_device_info info;
    logger log;
    char cache_folder[SYSTEM_PATH_SIZE]; /* empty if there is no cache */
    uint32_t group_limit;
    bool rounds_division; /* it offers correctly rounded division and square roots */

    cl_device_id id; /* a part of the listed device, under a limit on cores */
    cl_context context;
    cl_command_queue queue;
    program *programs; /* the living ones */
    uint64_t bytes_in_use;

    pending *commands; /* since the last wait */
    size_t command_count;
    size_t command_room;
    size_t marked; /* how many of them come before the mark */
    bool waits_are_short;
    cl_int fault;
    char fault_doing[96];

    throng_stage_time stages[MAX_STAGES];
    uint32_t stage_count;
    uint32_t launch_count;

    stage_listener listener;
    const char *open_stage; /* the one that the listener has yet to hear of */
};

struct kernel {
    const device *owner;
    kernel *next; /* in its program */
    cl_kernel handle;
    uint32_t group_size;
    uint32_t piece_groups; /* the most in one piece of a launch; 0 before the first */
    char name[64];
};

bool driver_is_pocl(const char *platform);

/* An OpenCL error code's name. */
const char *driver_error_name(cl_int code);

/* Passes CL_SUCCESS. Any other code is THRONG_DEVICE_FAILED: "DEVICE cannot `verb`". */
throng_status driver_check(const device *self, cl_int code, const char *verb, throng_error *error);

/* The largest power of two that is at most `limit`, and at least 1. */
uint32_t driver_group_size(size_t limit);

/* Lets go of all that device_keep_programs kept. */
void device_release_programs(device *self);

#endif
