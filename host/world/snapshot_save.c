/* Saves a world. The sections are counted first, so that every size comes before its bytes and the whole
 * can be streamed. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/file.h"
#include "world/snapshot.h"
#include "world/world.h"

typedef struct saving {
    throng_world *world;
    uint64_t section_sizes[MOST_SECTIONS];
    uint64_t size;
    throng_sink_fn *sink;
    void *context;
    XXH3_state_t *checksum;
} saving;

static void put_heading(byte_writer *out, const char *name, uint64_t size)
{
    bytes_put_name(out, name);
    bytes_put_u64(out, size);
}

static throng_status measure(saving *job, throng_world *world)
{
    TRY(world_enter_with_team(world));
    *job = (saving){.world = world, .size = SNAPSHOT_HEADER_BYTES + SNAPSHOT_CHECKSUM_BYTES};
    for (uint32_t i = 0; section_types[i].name; i++) {
        byte_writer counter = {0};
        TRY(section_types[i].save(world, &counter));
        job->section_sizes[i] = counter.size;
        if (counter.size > 0)
            put_heading(&counter, section_types[i].name, counter.size);
        job->size += counter.size;
    }
    return THRONG_OK;
}

static throng_status hash_and_send(void *context, const void *bytes, uint64_t size)
{
    const saving *job = context;
    if (!team_leads(&job->world->team))
        return THRONG_OK;
    XXH3_64bits_update(job->checksum, bytes, size);
    return job->sink(job->context, bytes, size);
}

static throng_status put_snapshot(const saving *job, byte_writer *out)
{
    XXH3_64bits_reset(job->checksum);
    bytes_put(out, SNAPSHOT_MAGIC, sizeof SNAPSHOT_MAGIC);
    bytes_put_u32(out, SNAPSHOT_VERSION);
    bytes_put_u64(out, job->size);
    for (uint32_t i = 0; section_types[i].name; i++) {
        if (job->section_sizes[i] == 0)
            continue;
        put_heading(out, section_types[i].name, job->section_sizes[i]);
        TRY(section_types[i].save(job->world, out));
    }
    bytes_flush(out);
    bytes_put_u64(out, XXH3_64bits_digest(job->checksum));
    if (bytes_flush(out) != THRONG_OK)
        return fail(&job->world->error, out->status, "the snapshot's sink failed with status %d",
                    out->status);
    return THRONG_OK;
}

static throng_status send_to(saving *job, throng_sink_fn *sink, void *context)
{
    job->sink = sink;
    job->context = context;
    job->checksum = XXH3_createState();
    byte_writer out = {.sink = hash_and_send, .context = job, .block = malloc(WRITER_BLOCK)};
    const throng_status status =
        job->checksum && out.block ? put_snapshot(job, &out) : fail_no_memory(&job->world->error);
    free(out.block);
    XXH3_freeState(job->checksum);
    return status;
}

throng_status throng_world_save_stream(throng_world *world, throng_sink_fn *sink, void *context)
{
    saving job;
    TRY(measure(&job, world));
    return sink ? send_to(&job, sink, context) : fail(&world->error, THRONG_BAD_INPUT, "the sink is NULL");
}

static throng_status copy_to_memory(void *context, const void *bytes, uint64_t size)
{
    char **next = context;
    memcpy(*next, bytes, size);
    *next += size;
    return THRONG_OK;
}

throng_status throng_world_save_memory(throng_world *world, void *bytes, uint64_t capacity, uint64_t *size)
{
    saving job;
    TRY(measure(&job, world));
    if (!size)
        return fail(&world->error, THRONG_BAD_INPUT, "the place for the size is NULL");
    *size = job.size;
    if (!bytes)
        return THRONG_OK;
    if (capacity < job.size)
        return fail(&world->error, THRONG_BAD_INPUT,
                    "the snapshot needs %" PRIu64 " bytes, and the capacity is %" PRIu64, job.size, capacity);
    char *next = bytes;
    return send_to(&job, copy_to_memory, (void *)&next);
}

static throng_status add_to_draft(void *draft, const void *bytes, uint64_t size)
{
    return file_draft_add(draft, bytes, size) ? THRONG_OK : THRONG_FILE_FAILED;
}

throng_status throng_world_save(throng_world *world, const char *path)
{
    saving job;
    TRY(measure(&job, world));
    if (!path)
        return fail(&world->error, THRONG_BAD_INPUT, "the path is NULL");
    if (!team_leads(&world->team))
        return send_to(&job, NULL, NULL);
    file_draft draft;
    TRY(file_draft_open(&draft, path, &world->error));
    return file_draft_finish(&draft, send_to(&job, add_to_draft, &draft), &world->error);
}
