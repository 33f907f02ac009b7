/* A mock OpenCL driver. The test program defines the entry points that the library calls, and they pass
 * everything on to the machine's real driver until a test says otherwise here. */
#ifndef TESTS_MOCK_H
#define TESTS_MOCK_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

typedef enum mock_fault {
    FAULT_NONE,
    FAULT_CONTEXT,   /* no context can be made */
    FAULT_COMPILER,  /* no source compiles */
    FAULT_LAUNCH,    /* launches are refused */
    FAULT_EXECUTION, /* commands are accepted, and their events then tell of an error */
    FAULT_FINISH,    /* waiting fails */
    FAULT_BINARY,    /* compiled programs are refused */
    FAULT_MEMORY,    /* buffers are refused, as when other programs hold the memory */
    FAULT_QUERY      /* the device answers no question */
} mock_fault;

/* A disguise for the real device. A field left zero gives the real device's answer. */
typedef struct mock_device {
    const char *name;
    const char *driver;
    cl_device_type type;
    uint64_t memory_bytes;
    uint64_t buffer_bytes;
    cl_device_fp_config arithmetic;
    uint64_t command_nanoseconds; /* how long every command seems to take */
    size_t group_limit;
    uint32_t compute_units;
    uint32_t float_width;
    uint32_t platform; /* 0 or 1; the two have one name */
    mock_fault fault;  /* may change while a world runs */
} mock_device;

typedef struct mock_counts {
    atomic_int compilations;
    atomic_size_t uploaded_bytes;
    atomic_int objects; /* contexts, queues, buffers, programs, kernels and events not yet released */
} mock_counts;

extern mock_counts mock_count;
extern const char *mock_platform_name;

/* From now on these are the machine's devices. They must outlive their use. */
void mock_devices(mock_device *devices, size_t count);

#endif
