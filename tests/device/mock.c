/* The mock driver's entry points, which take the place of the loader's in this program. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for RTLD_NEXT */
#include "mock.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

#define REAL(function) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, #function))

mock_counts mock_count;
const char *mock_platform_name = "Mock";

static mock_device *disguises;
static size_t disguise_count;
static cl_device_id real_device;
static const mock_device *in_use; /* of the latest context */
static char platforms_made_up[2];

void mock_devices(mock_device *devices, size_t count)
{
    cl_platform_id platforms[8];
    cl_uint platform_count = 0;
    REAL(clGetPlatformIDs)(8, platforms, &platform_count);
    for (cl_uint i = 0; i < platform_count && i < 8 && !real_device; i++)
        REAL(clGetDeviceIDs)(platforms[i], CL_DEVICE_TYPE_ALL, 1, &real_device, NULL);
    disguises = devices;
    disguise_count = count;
}

static cl_device_id real(cl_device_id device)
{
    return disguises ? real_device : device;
}

static bool fails(mock_fault fault)
{
    return in_use && in_use->fault == fault;
}

static void *refuse(cl_int *code, cl_int cause)
{
    if (code)
        *code = cause;
    return NULL;
}

static void *counted(void *object)
{
    mock_count.objects += object != NULL;
    return object;
}

static cl_int queued(cl_int code, const cl_event *event)
{
    mock_count.objects += code == CL_SUCCESS && event;
    return code;
}

static cl_int answer(void *to, size_t room, const void *value, size_t size)
{
    if (size > room)
        return CL_INVALID_VALUE;
    memcpy(to, value, size);
    return CL_SUCCESS;
}

/* The parameters have shorter names than in the OpenCL headers.
 * NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    if (!disguises)
        return REAL(clGetPlatformIDs)(room, platforms, count);
    *count = sizeof platforms_made_up;
    for (cl_uint i = 0; i < *count && i < room; i++)
        platforms[i] = (cl_platform_id)&platforms_made_up[i];
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t room, void *to, size_t *size)
{
    if (!disguises)
        return REAL(clGetPlatformInfo)(platform, what, room, to, size);
    return answer(to, room, mock_platform_name, strlen(mock_platform_name) + 1);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *devices,
                      cl_uint *count)
{
    if (!disguises)
        return REAL(clGetDeviceIDs)(platform, type, room, devices, count);
    *count = 0;
    for (size_t i = 0; i < disguise_count && *count < room; i++)
        if (platform == (cl_platform_id)&platforms_made_up[disguises[i].platform])
            devices[(*count)++] = (cl_device_id)&disguises[i];
    return *count > 0 ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

#define DISGUISE(query, field)                                                                               \
    if (what == (query) && mock->field)                                                                      \
    return answer(to, room, &mock->field, sizeof mock->field)

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void *to, size_t *size)
{
    const mock_device *mock = disguises ? (const mock_device *)device : &(mock_device){0};
    if (mock->fault == FAULT_QUERY)
        return CL_OUT_OF_RESOURCES;
    const char *text = what == CL_DEVICE_NAME ? mock->name : what == CL_DRIVER_VERSION ? mock->driver : NULL;
    if (text)
        return answer(to, room, text, strlen(text) + 1);
    DISGUISE(CL_DEVICE_TYPE, type);
    DISGUISE(CL_DEVICE_GLOBAL_MEM_SIZE, memory_bytes);
    DISGUISE(CL_DEVICE_MAX_MEM_ALLOC_SIZE, buffer_bytes);
    DISGUISE(CL_DEVICE_SINGLE_FP_CONFIG, arithmetic);
    DISGUISE(CL_DEVICE_MAX_WORK_GROUP_SIZE, group_limit);
    DISGUISE(CL_DEVICE_MAX_COMPUTE_UNITS, compute_units);
    DISGUISE(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, float_width);
    return REAL(clGetDeviceInfo)(real(device), what, room, to, size);
}

cl_int clReleaseDevice(cl_device_id device)
{
    return REAL(clReleaseDevice)(real(device));
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count,
                           const cl_device_id *devices,
                           void (*notify)(const char *, const void *, size_t, void *), void *context,
                           cl_int *code)
{
    if (!disguises)
        return counted(REAL(clCreateContext)(properties, count, devices, notify, context, code));
    in_use = (const mock_device *)devices[0];
    if (fails(FAULT_CONTEXT))
        return refuse(code, CL_DEVICE_NOT_AVAILABLE);
    return counted(REAL(clCreateContext)(NULL, 1, &real_device, notify, context, code));
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties how, cl_int *code)
{
    return counted(REAL(clCreateCommandQueue)(context, real(device), how, code));
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host, cl_int *code)
{
    if (fails(FAULT_MEMORY))
        return refuse(code, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    return counted(REAL(clCreateBuffer)(context, flags, bytes, host, code));
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *lengths, cl_int *code)
{
    mock_count.compilations++;
    const char *broken = "#error the mock compiler objects\n";
    return counted(REAL(clCreateProgramWithSource)(context, count, fails(FAULT_COMPILER) ? &broken : texts,
                                                   lengths, code));
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *sizes, const unsigned char **binaries, cl_int *states,
                                     cl_int *code)
{
    if (fails(FAULT_BINARY) || fails(FAULT_COMPILER))
        return refuse(code, CL_INVALID_BINARY);
    cl_device_id device = real(devices[0]);
    return counted(REAL(clCreateProgramWithBinary)(context, count, &device, sizes, binaries, states, code));
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info what, size_t room,
                             void *to, size_t *size)
{
    return REAL(clGetProgramBuildInfo)(program, real(device), what, room, to, size);
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *code)
{
    return counted(REAL(clCreateKernel)(program, name, code));
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what,
                                size_t room, void *to, size_t *size)
{
    return REAL(clGetKernelWorkGroupInfo)(kernel, real(device), what, room, to, size);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *items, const size_t *group,
                              cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    if (fails(FAULT_LAUNCH))
        return CL_OUT_OF_RESOURCES;
    if (in_use && in_use->group_limit && group[0] > in_use->group_limit)
        return CL_INVALID_WORK_GROUP_SIZE;
    return queued(REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, items, group, wait_count,
                                               waits, event),
                  event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem from, cl_bool blocks, size_t offset, size_t bytes,
                           void *to, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    return queued(REAL(clEnqueueReadBuffer)(queue, from, blocks, offset, bytes, to, wait_count, waits, event),
                  event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem to, cl_bool blocks, size_t offset, size_t bytes,
                            const void *from, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    mock_count.uploaded_bytes += bytes;
    return queued(
        REAL(clEnqueueWriteBuffer)(queue, to, blocks, offset, bytes, from, wait_count, waits, event), event);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                           size_t to_offset, size_t bytes, cl_uint wait_count, const cl_event *waits,
                           cl_event *event)
{
    return queued(
        REAL(clEnqueueCopyBuffer)(queue, from, to, from_offset, to_offset, bytes, wait_count, waits, event),
        event);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem to, const void *pattern, size_t pattern_size,
                           size_t offset, size_t bytes, cl_uint wait_count, const cl_event *waits,
                           cl_event *event)
{
    return queued(
        REAL(clEnqueueFillBuffer)(queue, to, pattern, pattern_size, offset, bytes, wait_count, waits, event),
        event);
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem from, cl_bool blocks, cl_map_flags flags,
                         size_t offset, size_t bytes, cl_uint wait_count, const cl_event *waits,
                         cl_event *event, cl_int *code)
{
    void *mapped =
        REAL(clEnqueueMapBuffer)(queue, from, blocks, flags, offset, bytes, wait_count, waits, event, code);
    mock_count.objects += mapped && event;
    return mapped;
}

cl_int clFinish(cl_command_queue queue)
{
    const cl_int code = REAL(clFinish)(queue);
    return fails(FAULT_FINISH) ? CL_INVALID_COMMAND_QUEUE : code;
}

cl_int clGetEventInfo(cl_event event, cl_event_info what, size_t room, void *to, size_t *size)
{
    if (fails(FAULT_EXECUTION) && what == CL_EVENT_COMMAND_EXECUTION_STATUS)
        return answer(to, room, &(cl_int){CL_OUT_OF_RESOURCES}, sizeof(cl_int));
    return REAL(clGetEventInfo)(event, what, room, to, size);
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info what, size_t room, void *to, size_t *size)
{
    if (!in_use || !in_use->command_nanoseconds)
        return REAL(clGetEventProfilingInfo)(event, what, room, to, size);
    const cl_ulong time = what == CL_PROFILING_COMMAND_END ? in_use->command_nanoseconds : 0;
    return answer(to, room, &time, sizeof time);
}

#define COUNTED_RELEASE(function, type)                                                                      \
    cl_int function(type object)                                                                             \
    {                                                                                                        \
        mock_count.objects--;                                                                                \
        return REAL(function)(object);                                                                       \
    }

COUNTED_RELEASE(clReleaseContext, cl_context)
COUNTED_RELEASE(clReleaseCommandQueue, cl_command_queue)
COUNTED_RELEASE(clReleaseMemObject, cl_mem)
COUNTED_RELEASE(clReleaseProgram, cl_program)
COUNTED_RELEASE(clReleaseKernel, cl_kernel)
COUNTED_RELEASE(clReleaseEvent, cl_event)

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
