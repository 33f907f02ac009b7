/* Small facts about drivers: their names, error codes and work-group sizes. */
#include "device/driver.h"

#include <string.h>

bool driver_is_pocl(const char *platform)
{
    return strcmp(platform, "Portable Computing Language") == 0;
}

#define NAME_OF(code)                                                                                        \
    case code:                                                                                               \
        return #code

const char *driver_error_name(cl_int code)
{
    switch (code) {
        NAME_OF(CL_DEVICE_NOT_FOUND);
        NAME_OF(CL_DEVICE_NOT_AVAILABLE);
        NAME_OF(CL_COMPILER_NOT_AVAILABLE);
        NAME_OF(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        NAME_OF(CL_OUT_OF_RESOURCES);
        NAME_OF(CL_OUT_OF_HOST_MEMORY);
        NAME_OF(CL_MEM_COPY_OVERLAP);
        NAME_OF(CL_BUILD_PROGRAM_FAILURE);
        NAME_OF(CL_MAP_FAILURE);
        NAME_OF(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        NAME_OF(CL_DEVICE_PARTITION_FAILED);
        NAME_OF(CL_INVALID_VALUE);
        NAME_OF(CL_INVALID_DEVICE);
        NAME_OF(CL_INVALID_CONTEXT);
        NAME_OF(CL_INVALID_COMMAND_QUEUE);
        NAME_OF(CL_INVALID_MEM_OBJECT);
        NAME_OF(CL_INVALID_BINARY);
        NAME_OF(CL_INVALID_BUILD_OPTIONS);
        NAME_OF(CL_INVALID_PROGRAM_EXECUTABLE);
        NAME_OF(CL_INVALID_KERNEL_NAME);
        NAME_OF(CL_INVALID_ARG_INDEX);
        NAME_OF(CL_INVALID_ARG_VALUE);
        NAME_OF(CL_INVALID_ARG_SIZE);
        NAME_OF(CL_INVALID_KERNEL_ARGS);
        NAME_OF(CL_INVALID_WORK_GROUP_SIZE);
        NAME_OF(CL_INVALID_WORK_ITEM_SIZE);
        NAME_OF(CL_INVALID_OPERATION);
        NAME_OF(CL_INVALID_BUFFER_SIZE);
    default:
        return "a fault";
    }
}

throng_status driver_check(const device *self, cl_int code, const char *verb, throng_error *error)
{
    if (code == CL_SUCCESS)
        return THRONG_OK;
    return fail(error, THRONG_DEVICE_FAILED, "%s cannot %s: the driver reports %s (%d)", self->info.name,
                verb, driver_error_name(code), code);
}

uint32_t driver_group_size(size_t limit)
{
    uint32_t size = 1;
    while (size <= limit / 2)
        size *= 2;
    return size;
}
