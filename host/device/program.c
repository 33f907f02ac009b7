/* Programs and their kernels. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/file.h"
#include "device/cache.h"
#include "device/source.h"

enum { GROUPS_PER_CORE = 32 };

struct program {
    device *owner;
    cl_program handle;
    kernel *kernels;
    char *source;
    uint32_t users;
    bool kept; /* the device is one of them */
    program *next;
};

static throng_status fail_with_build_log(const program *self, throng_error *error)
{
    const device *owner = self->owner;
    size_t size = 0;
    clGetProgramBuildInfo(self->handle, owner->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (!log)
        return fail_no_memory(error);
    clGetProgramBuildInfo(self->handle, owner->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    error_write(error, "the kernels do not compile on %s:\n%s", owner->info.name, log);
    free(log);
    return THRONG_BAD_INPUT;
}

static throng_status compile(program *self, const char *source, const char *options, throng_error *error)
{
    const device *owner = self->owner;
    log_message(&owner->log, THRONG_LOG_DEBUG, "building kernels for %s", owner->info.name);
    cl_int code = CL_SUCCESS;
    self->handle = clCreateProgramWithSource(owner->context, 1, &source, NULL, &code);
    if (code == CL_SUCCESS)
        code = clBuildProgram(self->handle, 0, NULL, options, NULL, NULL);
    if (code == CL_BUILD_PROGRAM_FAILURE)
        return fail_with_build_log(self, error);
    return driver_check(owner, code, "compile kernels", error);
}

/* For a compiler or a profiler other than the driver's. */
static throng_status save_source(const char *source, throng_error *error)
{
    const char *folder = system_variable("THRONG_SAVE_KERNELS");
    if (!folder)
        return THRONG_OK;
    char path[SYSTEM_PATH_SIZE];
    text_format(path, sizeof path, "%s/%016" PRIx64 ".cl", folder, XXH3_64bits(source, strlen(source)));
    return file_replace(path, source, strlen(source), error);
}

static throng_status load_or_compile(program *self, const char *source, throng_error *error)
{
    const device *owner = self->owner;
    TRY(save_source(source, error));
    /* -w, because compilers inside drivers count their warnings on the process's standard error. A rule's
     * 0.1 would be a double on some devices and a float on others. */
    char options[256];
    text_format(options, sizeof options,
                "-cl-std=CL1.2 -w -cl-single-precision-constant -DLANES=%u -DGROUP_LIMIT=%u%s",
                owner->info.lanes, owner->group_limit,
                owner->rounds_division ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
    const cache_entry entry = cache_locate(owner, source, options);
    self->handle = cache_load(owner, &entry, options);
    if (self->handle)
        return THRONG_OK;
    TRY(compile(self, source, options, error));
    cache_store(owner, &entry, self->handle);
    return THRONG_OK;
}

throng_status program_build(device *self, const char *source, program **built, throng_error *error)
{
    for (*built = self->programs; *built; *built = (*built)->next) {
        if (strcmp((*built)->source, source) == 0) {
            (*built)->users++;
            return THRONG_OK;
        }
    }
    *built = calloc(1, sizeof **built);
    if (!*built)
        return fail_no_memory(error);
    **built = (program){.owner = self, .source = strdup(source), .users = 1, .next = self->programs};
    self->programs = *built;
    char *expanded = NULL;
    throng_status status = (*built)->source ? source_expand(source, &expanded, error) : fail_no_memory(error);
    if (status == THRONG_OK)
        status = load_or_compile(*built, expanded, error);
    free(expanded);
    if (status != THRONG_OK) {
        program_destroy(*built);
        *built = NULL;
    }
    return status;
}

void program_destroy(program *self)
{
    if (!self || --self->users > 0)
        return;
    program **link = &self->owner->programs;
    while (*link != self)
        link = &(*link)->next;
    *link = self->next;
    /* Queued launches point at their kernels' names. A fault sticks, so the next wait still reports it. */
    device_wait(self->owner, NULL);
    while (self->kernels) {
        kernel *first = self->kernels;
        self->kernels = first->next;
        if (first->handle)
            clReleaseKernel(first->handle);
        free(first);
    }
    if (self->handle)
        clReleaseProgram(self->handle);
    free(self->source);
    free(self);
}

static void release_kept(device *self, bool all)
{
    for (program *one = self->programs, *next = NULL; one; one = next) {
        next = one->next;
        if (one->kept && (all || one->users == 1)) {
            one->kept = false;
            program_destroy(one);
        }
    }
}

void device_keep_programs(device *self)
{
    release_kept(self, false);
    for (program *one = self->programs; one; one = one->next) {
        one->users += !one->kept;
        one->kept = true;
    }
}

void device_release_programs(device *self)
{
    release_kept(self, true);
}

throng_status program_kernel(program *self, const char *name, kernel **found, throng_error *error)
{
    char label[sizeof(*found)->name];
    text_format(label, sizeof label, "kernel %s", name);
    for (*found = self->kernels; *found; *found = (*found)->next)
        if ((*found)->group_size > 0 && strcmp((*found)->name, label) == 0)
            return THRONG_OK;
    kernel *made = calloc(1, sizeof *made);
    if (!made)
        return fail_no_memory(error);
    made->owner = self->owner;
    made->next = self->kernels;
    self->kernels = made;
    memcpy(made->name, label, sizeof label);

    const device *owner = self->owner;
    cl_int code = CL_SUCCESS;
    size_t limit = 1;
    made->handle = clCreateKernel(self->handle, name, &code);
    if (code == CL_SUCCESS && owner->info.lanes == 1)
        code = clGetKernelWorkGroupInfo(made->handle, owner->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit,
                                        &limit, NULL);
    char verb[sizeof made->name + 8];
    text_format(verb, sizeof verb, "make %s", made->name);
    TRY(driver_check(owner, code, verb, error));
    made->group_size = driver_group_size(limit < owner->group_limit ? limit : owner->group_limit);
    *found = made;
    return THRONG_OK;
}

uint32_t kernel_group_size(const kernel *self)
{
    return self->group_size;
}

uint32_t kernel_groups(const kernel *self, uint32_t items, uint32_t grain)
{
    const throng_device_info *info = &self->owner->info;
    const uint32_t most = GROUPS_PER_CORE * info->compute_units;
    if (info->lanes == 1)
        return items / self->group_size + (items == 0 || items % self->group_size != 0);
    return items / grain > most ? most : items < grain ? 1 : items / grain;
}
