/* Opens and closes a device. */
#include "device/choice.h"

#include <stdlib.h>

static throng_status set_cache_folder(device *self, const char *path, throng_error *error)
{
    if (path && !text_format(self->cache_folder, sizeof self->cache_folder, "%s", path))
        return fail(error, THRONG_BAD_INPUT, "cache_path is over the limit of %d bytes",
                    SYSTEM_PATH_SIZE - 1);
    /* PoCL keeps its own cache, and to give us a binary it compiles every kernel a second time, in a
     * general form that never runs. */
    if (!path && (driver_is_pocl(self->info.platform) || !system_cache_folder("throng", self->cache_folder)))
        self->cache_folder[0] = '\0';
    return THRONG_OK;
}

static throng_status limit_cores(device *self, int32_t max_cores, throng_error *error)
{
    if (max_cores == THRONG_AUTO || self->info.type != THRONG_DEVICE_CPU ||
        self->info.compute_units <= (uint32_t)max_cores)
        return THRONG_OK;
    const cl_device_partition_property partition[] = {CL_DEVICE_PARTITION_BY_COUNTS, max_cores,
                                                      CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
    cl_device_id part = NULL;
    TRY(driver_check(self, clCreateSubDevices(self->id, partition, 1, &part, NULL), "keep to max_cores",
                     error));
    self->id = part;
    self->info.compute_units = (uint32_t)max_cores;
    return THRONG_OK;
}

static throng_status start(device *self, const throng_world_def *def, cl_platform_id platform,
                           throng_error *error)
{
    TRY(set_cache_folder(self, def->cache_path, error));
    TRY(limit_cores(self, def->max_cores, error));
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    cl_int code = CL_SUCCESS;
    self->context = clCreateContext(properties, 1, &self->id, NULL, NULL, &code);
    TRY(driver_check(self, code, "make a context", error));
    self->queue = clCreateCommandQueue(self->context, self->id, CL_QUEUE_PROFILING_ENABLE, &code);
    return driver_check(self, code, "make a queue", error);
}

throng_status device_open(const throng_world_def *def, uint32_t skip, device **opened, bool *more,
                          throng_error *error)
{
    *opened = NULL;
    listed_device chosen = {0};
    TRY(choose_device(def, skip, &chosen, more, error));
    device *self = calloc(1, sizeof *self);
    if (!self)
        return fail_no_memory(error);
    self->info = chosen.info;
    self->id = chosen.id;
    self->rounds_division = chosen.rounds_division;
    self->group_limit = driver_group_size(chosen.group_limit);
    self->log = (logger){def->log, def->log_context};
    const throng_status status = start(self, def, chosen.platform, error);
    if (status == THRONG_OK)
        *opened = self;
    else
        device_close(self);
    return status;
}

void device_close(device *self)
{
    if (!self)
        return;
    device_release_programs(self);
    if (self->queue) {
        device_wait(self, NULL);
        clReleaseCommandQueue(self->queue);
    }
    if (self->context)
        clReleaseContext(self->context);
    clReleaseDevice(self->id); /* does nothing to a whole device */
    free(self->commands);
    free(self);
}

const throng_device_info *device_info(const device *self)
{
    return &self->info;
}
