/* Finds, describes and ranks the OpenCL devices. A platform or device that does not answer is left out. */
#include "device/listing.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PLATFORMS = 32, MAX_PLATFORM_DEVICES = 64, TEXT_SIZE = 1024 };

#define QUERY(id, what, value) (clGetDeviceInfo(id, what, sizeof(value), &(value), NULL) == CL_SUCCESS)

typedef struct search {
    listing *found;
    bool met_pocl;
    throng_error *error;
} search;

/* Drivers pad their names with spaces. */
static void copy_trimmed(char *to, size_t size, const char *text)
{
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    text_format(to, size, "%.*s", (int)length, text);
}

static bool describe_identity(listed_device *entry)
{
    char name[TEXT_SIZE];
    char driver[TEXT_SIZE];
    char version[TEXT_SIZE];
    cl_bool available = CL_FALSE;
    cl_bool compiles = CL_FALSE;
    if (!QUERY(entry->id, CL_DEVICE_NAME, name) || !QUERY(entry->id, CL_DRIVER_VERSION, driver) ||
        !QUERY(entry->id, CL_DEVICE_VERSION, version) || !QUERY(entry->id, CL_DEVICE_AVAILABLE, available) ||
        !QUERY(entry->id, CL_DEVICE_COMPILER_AVAILABLE, compiles))
        return false;
    copy_trimmed(entry->info.name, sizeof entry->info.name, name);
    copy_trimmed(entry->info.driver, sizeof entry->info.driver, driver);
    /* The loader would call entry points that an older driver does not have. */
    const char oldest[] = "OpenCL 1.2";
    return available && compiles && strncmp(version, oldest, sizeof oldest - 1) >= 0;
}

static bool describe_size(listed_device *entry)
{
    throng_device_info *info = &entry->info;
    size_t item_limits[16] = {0};
    cl_uint megahertz = 0;
    cl_bool shares_memory = CL_FALSE;
    if (!QUERY(entry->id, CL_DEVICE_GLOBAL_MEM_SIZE, info->memory_bytes) ||
        !QUERY(entry->id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, info->buffer_bytes) ||
        !QUERY(entry->id, CL_DEVICE_MAX_COMPUTE_UNITS, info->compute_units) ||
        !QUERY(entry->id, CL_DEVICE_MAX_WORK_GROUP_SIZE, entry->group_limit) ||
        !QUERY(entry->id, CL_DEVICE_MAX_WORK_ITEM_SIZES, item_limits) ||
        !QUERY(entry->id, CL_DEVICE_MAX_CLOCK_FREQUENCY, megahertz))
        return false;
    if (item_limits[0] < entry->group_limit)
        entry->group_limit = item_limits[0];
    entry->power = (uint64_t)info->compute_units * megahertz;
    entry->discrete = QUERY(entry->id, CL_DEVICE_HOST_UNIFIED_MEMORY, shares_memory) && !shares_memory;
    return true;
}

static bool describe_arithmetic(listed_device *entry)
{
    const cl_device_fp_config ieee =
        CL_FP_FMA | CL_FP_DENORM | CL_FP_ROUND_TO_NEAREST | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    cl_device_type type = 0;
    cl_device_fp_config claims = 0;
    cl_uint width = 0;
    if (!QUERY(entry->id, CL_DEVICE_TYPE, type) || !QUERY(entry->id, CL_DEVICE_SINGLE_FP_CONFIG, claims) ||
        !QUERY(entry->id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, width))
        return false;
    throng_device_info *info = &entry->info;
    info->type = THRONG_DEVICE_OTHER;
    info->lanes = 1;
    if (type & CL_DEVICE_TYPE_GPU) {
        info->type = THRONG_DEVICE_GPU;
    } else if (type & CL_DEVICE_TYPE_CPU) {
        info->type = THRONG_DEVICE_CPU;
        info->lanes = width >= 16 ? 16 : 8;
    }
    info->ieee = (claims & ieee) == ieee;
    entry->rounds_division = (claims & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    return true;
}

/* Equal cards are different devices of one platform. An equal device on another platform of the same
 * name is a second copy of the driver. */
static bool is_listed(const listing *found, const listed_device *entry)
{
    for (uint32_t i = 0; i < found->count; i++) {
        const listed_device *other = &found->devices[i];
        const bool alike = strcmp(other->info.name, entry->info.name) == 0 &&
                           strcmp(other->info.platform, entry->info.platform) == 0 &&
                           strcmp(other->info.driver, entry->info.driver) == 0;
        if (alike && (other->id == entry->id || other->platform != entry->platform))
            return true;
    }
    return false;
}

static int rank_of(const listed_device *entry)
{
    if (entry->info.type == THRONG_DEVICE_GPU)
        return entry->discrete ? 3 : 2;
    return entry->info.type == THRONG_DEVICE_CPU;
}

static bool is_better(const listed_device *one, const listed_device *other)
{
    return rank_of(one) != rank_of(other) ? rank_of(one) > rank_of(other) : one->power > other->power;
}

/* Equals keep the drivers' order, so that an index means the same device on every run. */
static throng_status insert_ranked(listing *found, const listed_device *entry, throng_error *error)
{
    listed_device *devices = realloc(found->devices, (found->count + 1) * sizeof *devices);
    if (!devices)
        return fail_no_memory(error);
    found->devices = devices;
    uint32_t place = found->count++;
    for (; place > 0 && is_better(entry, &devices[place - 1]); place--)
        devices[place] = devices[place - 1];
    devices[place] = *entry;
    return THRONG_OK;
}

static throng_status search_platform(search *self, cl_platform_id platform)
{
    char name[TEXT_SIZE];
    cl_device_id ids[MAX_PLATFORM_DEVICES];
    cl_uint count = 0;
    if (clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL) != CL_SUCCESS)
        return THRONG_OK;
    self->met_pocl |= driver_is_pocl(name);
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_PLATFORM_DEVICES, ids, &count) != CL_SUCCESS)
        return THRONG_OK;
    for (cl_uint i = 0; i < count && i < MAX_PLATFORM_DEVICES; i++) {
        listed_device entry = {.platform = platform, .id = ids[i]};
        copy_trimmed(entry.info.platform, sizeof entry.info.platform, name);
        if (describe_identity(&entry) && describe_size(&entry) && describe_arithmetic(&entry) &&
            !is_listed(self->found, &entry))
            TRY(insert_ranked(self->found, &entry, self->error));
    }
    return THRONG_OK;
}

static throng_status search_platforms(void *context)
{
    search *self = context;
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS)
        count = 0;
    for (cl_uint i = 0; i < count && i < MAX_PLATFORMS; i++)
        TRY(search_platform(self, platforms[i]));
    if (self->found->count > 0)
        return THRONG_OK;
    if (self->met_pocl)
        return fail(self->error, THRONG_NO_DEVICE,
                    "PoCL is installed but shows no device, as happens when it cannot write its cache: "
                    "set POCL_CACHE_DIR to a folder that you can write to");
    return fail(self->error, THRONG_NO_DEVICE,
                "%s: install your GPU's OpenCL driver, or PoCL to run on the CPU "
                "(on Debian and Ubuntu: apt install pocl-opencl-icd)",
                count == 0 ? "no OpenCL platform was found"
                           : "no OpenCL platform has a usable OpenCL 1.2 device");
}

throng_status listing_create(listing *created, throng_error *error)
{
    *created = (listing){0};
    TRY(system_start_drivers(search_platforms, &(search){.found = created, .error = error}));
    for (uint32_t i = 0; i < created->count; i++)
        created->devices[i].info.index = i;
    return THRONG_OK;
}

void listing_destroy(listing *self)
{
    free(self->devices);
}

throng_status throng_list_devices(throng_device_info *devices, uint32_t capacity, uint32_t *count,
                                  throng_error *error)
{
    if (!count || (!devices && capacity > 0))
        return fail(error, THRONG_BAD_INPUT, "throng_list_devices: %s is NULL", count ? "devices" : "count");
    listing found;
    const throng_status status = listing_create(&found, error);
    *count = status == THRONG_OK ? found.count : 0;
    for (uint32_t i = 0; i < *count && i < capacity; i++)
        devices[i] = found.devices[i].info;
    listing_destroy(&found);
    return status;
}
