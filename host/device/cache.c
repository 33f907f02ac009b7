/* The program cache. An entry is a checksum and then the driver's binary, under a name that hashes all
 * that the binary depends on. Drivers crash on damaged binaries, so none reaches one unchecked. */
#include "device/cache.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/file.h"

enum { CHECKSUM_SIZE = sizeof(uint64_t), LARGEST_ENTRY = 1 << 28 };

cache_entry cache_locate(const device *owner, const char *source, const char *options)
{
    const char *const parts[] = {source, options, owner->info.name, owner->info.platform, owner->info.driver};
    XXH128_hash_t hashes[COUNT_OF(parts)];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        hashes[i] = XXH3_128bits(parts[i], strlen(parts[i]));
    const XXH128_hash_t key = XXH3_128bits(hashes, sizeof hashes);
    cache_entry entry = {.seed = key.low64};
    if (!owner->cache_folder[0] ||
        !text_format(entry.path, sizeof entry.path, "%s/%016" PRIx64 "%016" PRIx64 ".bin",
                     owner->cache_folder, key.high64, key.low64))
        entry.path[0] = '\0';
    return entry;
}

/* Of the content of an entry of `size` bytes, which must be more than the checksum's own. */
static uint64_t checksum_of(const cache_entry *entry, const char *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes + CHECKSUM_SIZE, size - CHECKSUM_SIZE, entry->seed);
}

static cl_program build_entry(const device *owner, const cache_entry *entry, const char *bytes, size_t size,
                              const char *options)
{
    if (size <= CHECKSUM_SIZE)
        return NULL;
    const uint64_t checksum = checksum_of(entry, bytes, size);
    if (memcmp(bytes, &checksum, CHECKSUM_SIZE) != 0)
        return NULL;
    const unsigned char *binary = (const unsigned char *)bytes + CHECKSUM_SIZE;
    const size_t binary_size = size - CHECKSUM_SIZE;
    cl_program loaded =
        clCreateProgramWithBinary(owner->context, 1, &owner->id, &binary_size, &binary, NULL, NULL);
    if (loaded && clBuildProgram(loaded, 0, NULL, options, NULL, NULL) != CL_SUCCESS) {
        clReleaseProgram(loaded);
        return NULL;
    }
    return loaded;
}

cl_program cache_load(const device *owner, const cache_entry *entry, const char *options)
{
    char *bytes = NULL;
    size_t size = 0;
    if (!entry->path[0] || file_read(entry->path, LARGEST_ENTRY, &bytes, &size, NULL) != THRONG_OK)
        return NULL;
    cl_program loaded = build_entry(owner, entry, bytes, size, options);
    free(bytes);
    log_message(&owner->log, THRONG_LOG_DEBUG,
                loaded ? "loaded kernels from %s" : "cannot use the kernels in %s", entry->path);
    return loaded;
}

static throng_status write_entry(const device *owner, const cache_entry *entry, cl_program built,
                                 char **bytes, throng_error *error)
{
    if (!system_make_folder(owner->cache_folder))
        return fail(error, THRONG_FILE_FAILED, "cannot write to %s", owner->cache_folder);
    size_t size = 0;
    if (clGetProgramInfo(built, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) != CL_SUCCESS || size == 0)
        return fail(error, THRONG_DEVICE_FAILED, "the driver gives no binary");
    size += CHECKSUM_SIZE;
    *bytes = malloc(size);
    if (!*bytes)
        return fail_no_memory(error);
    char *binary = *bytes + CHECKSUM_SIZE;
    TRY(driver_check(owner, clGetProgramInfo(built, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL),
                     "give a binary", error));
    const uint64_t checksum = checksum_of(entry, *bytes, size);
    memcpy(*bytes, &checksum, CHECKSUM_SIZE);
    return file_replace(entry->path, *bytes, size, error);
}

void cache_store(const device *owner, const cache_entry *entry, cl_program built)
{
    char *bytes = NULL;
    throng_error error;
    if (entry->path[0] && write_entry(owner, entry, built, &bytes, &error) != THRONG_OK)
        log_message(&owner->log, THRONG_LOG_DEBUG, "the kernels are not cached: %s", error.message);
    free(bytes);
}
