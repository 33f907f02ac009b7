/* Device memory, kept within the device's limits. */
#include "device/driver.h"

#include <inttypes.h>

enum { LARGE_PAGES_FROM = 32 << 20 };

/* Drivers accept more than they have, and fail later or swap, so the limits are kept here. */
static throng_status check_room(const device *self, size_t bytes, throng_error *error)
{
    const throng_device_info *info = &self->info;
    if (bytes > info->buffer_bytes)
        return fail(error, THRONG_NO_MEMORY, "one buffer needs %zu bytes, and %s allows %" PRIu64, bytes,
                    info->name, info->buffer_bytes);
    if (bytes > info->memory_bytes - self->bytes_in_use)
        return fail(error, THRONG_NO_MEMORY, "the world needs %" PRIu64 " bytes, and %s allows %" PRIu64,
                    self->bytes_in_use + bytes, info->name, info->memory_bytes);
    return THRONG_OK;
}

static throng_status check_allocation(const device *self, cl_int code, size_t bytes, throng_error *error)
{
    if (code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY ||
        code == CL_OUT_OF_RESOURCES)
        return fail(error, THRONG_NO_MEMORY,
                    "the world needs %zu bytes beyond its %" PRIu64 ", and %s has too few of its %" PRIu64
                    " free (%s)",
                    bytes, self->bytes_in_use, self->info.name, self->info.memory_bytes,
                    driver_error_name(code));
    return driver_check(self, code, "make a buffer", error);
}

/* Drivers allocate at first use. Asking for that now makes a shortage a refusal, where in a step it
 * would be the end of the world. With `mapped`, the buffer is host memory, and that is its address. */
static cl_int claim(device *self, cl_mem handle, size_t bytes, void **mapped)
{
    if (!mapped)
        return clEnqueueMigrateMemObjects(self->queue, 1, &handle, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0,
                                          NULL, NULL);
    cl_int code = CL_SUCCESS;
    *mapped = clEnqueueMapBuffer(self->queue, handle, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL,
                                 NULL, &code);
    return code;
}

/* A CPU's buffer is host memory. A search streams through some sixty places in it at once, and at ten million
 * agents small pages cost it a sixth of its speed. */
static void use_large_pages(device *self, cl_mem handle, size_t bytes)
{
    if (self->info.type != THRONG_DEVICE_CPU || bytes < LARGE_PAGES_FROM)
        return;
    void *memory = clEnqueueMapBuffer(self->queue, handle, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, bytes,
                                      0, NULL, NULL, NULL);
    if (!memory)
        return;
    system_prefer_large_pages(memory, bytes);
    clEnqueueUnmapMemObject(self->queue, handle, memory, 0, NULL, NULL);
}

static throng_status allocate(device *self, size_t bytes, buffer *created, void **mapped, throng_error *error)
{
    if (bytes == 0)
        return THRONG_OK;
    TRY(check_room(self, bytes, error));
    const cl_mem_flags flags = CL_MEM_READ_WRITE | (mapped ? CL_MEM_ALLOC_HOST_PTR : 0);
    cl_int code = CL_SUCCESS;
    cl_mem handle = clCreateBuffer(self->context, flags, bytes, NULL, &code);
    TRY(check_allocation(self, code, bytes, error));
    code = claim(self, handle, bytes, mapped);
    if (code != CL_SUCCESS) {
        clReleaseMemObject(handle);
        return check_allocation(self, code, bytes, error);
    }
    if (!mapped)
        use_large_pages(self, handle, bytes);
    *created = (buffer){handle, bytes};
    self->bytes_in_use += bytes;
    return THRONG_OK;
}

throng_status buffer_create(device *self, size_t bytes, buffer *created, throng_error *error)
{
    *created = (buffer){0};
    return allocate(self, bytes, created, NULL, error);
}

void buffer_destroy(device *self, buffer *destroyed)
{
    if (!destroyed->handle)
        return;
    clReleaseMemObject(destroyed->handle);
    self->bytes_in_use -= destroyed->bytes;
    *destroyed = (buffer){0};
}

throng_status staging_create(device *self, size_t bytes, staging *created, throng_error *error)
{
    *created = (staging){0};
    return allocate(self, bytes, &created->backing, &created->data, error);
}

void staging_destroy(device *self, staging *destroyed)
{
    /* The unmapping queues behind any transfer that still uses the memory. */
    if (destroyed->data)
        clEnqueueUnmapMemObject(self->queue, destroyed->backing.handle, destroyed->data, 0, NULL, NULL);
    buffer_destroy(self, &destroyed->backing);
    destroyed->data = NULL;
}

/* One lane stands for a GPU, on any device. */
bool device_shares_memory(const device *self)
{
    return self->info.type == THRONG_DEVICE_CPU && self->info.lanes > 1;
}

throng_status window_create(device *self, size_t bytes, window *created, throng_error *error)
{
    *created = (window){0};
    if (!device_shares_memory(self))
        TRY(staging_create(self, bytes, &created->copy, error));
    return buffer_create(self, bytes, &created->backing, error);
}

void window_shut(device *self, window *shut)
{
    if (shut->mapped)
        clEnqueueUnmapMemObject(self->queue, shut->backing.handle, shut->mapped, 0, NULL, NULL);
    shut->mapped = NULL;
}

void window_destroy(device *self, window *destroyed)
{
    window_shut(self, destroyed);
    buffer_destroy(self, &destroyed->backing);
    staging_destroy(self, &destroyed->copy);
}

uint64_t device_bytes_in_use(const device *self)
{
    return self->bytes_in_use;
}
