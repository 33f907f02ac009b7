/* Opens a snapshot: all the checking that needs no device. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/file.h"
#include "config/scene.h"
#include "world/snapshot.h"

/* Gives the version, and the size that the whole snapshot claims. */
static throng_status read_header(byte_reader *in, uint32_t *version, uint64_t *size, throng_error *error)
{
    const size_t given = in->left;
    if (given == 0)
        return fail(error, THRONG_BAD_INPUT, "is empty");
    if (memcmp(in->next, SNAPSHOT_MAGIC, given < sizeof SNAPSHOT_MAGIC ? given : sizeof SNAPSHOT_MAGIC) != 0)
        return fail(error, THRONG_BAD_INPUT,
                    "is not a Throng snapshot, or is one that was compressed or copied as text");
    bytes_take(in, sizeof SNAPSHOT_MAGIC, 1);
    *version = bytes_get_u32(in);
    *size = bytes_get_u64(in);
    if (in->fault)
        return fail(error, THRONG_BAD_INPUT, "is cut short: it has only %zu bytes", given);
    if (*version > SNAPSHOT_VERSION)
        return fail(error, THRONG_BAD_INPUT,
                    "is of snapshot version %u, and Throng %s reads up to %d; use a newer release", *version,
                    throng_version(), SNAPSHOT_VERSION);
    if (*version == 0 || *size < SNAPSHOT_HEADER_BYTES + SNAPSHOT_CHECKSUM_BYTES)
        return fail(error, THRONG_BAD_INPUT, "is damaged: its header is not valid");
    return THRONG_OK;
}

static throng_status list_sections(throng_snapshot *self, byte_reader in, throng_error *error)
{
    while (in.left > 0) {
        section found;
        bytes_get_name(&in, found.name, sizeof found.name);
        found.content = bytes_take(&in, bytes_get_u64(&in), 1);
        if (in.fault)
            return fail(error, THRONG_BAD_INPUT, "section %u: %s", self->section_count + 1, in.fault);
        if (snapshot_section(self, found.name))
            return fail(error, THRONG_BAD_INPUT, "has the section '%s' twice", found.name);
        if (self->section_count == MOST_SECTIONS)
            return fail(error, THRONG_BAD_INPUT, "has more than the limit of %d sections", MOST_SECTIONS);
        self->sections[self->section_count++] = found;
    }
    return THRONG_OK;
}

static throng_status unpack(throng_snapshot *self, const void *bytes, size_t size, throng_error *error)
{
    byte_reader in = {.next = bytes, .left = size};
    uint64_t claimed = 0;
    TRY(read_header(&in, &self->version, &claimed, error));
    if (size < claimed)
        return fail(error, THRONG_BAD_INPUT, "is cut short: it has %zu of its %" PRIu64 " bytes", size,
                    claimed);
    if (size > claimed)
        return fail(error, THRONG_BAD_INPUT, "is damaged: it goes on past its %" PRIu64 " bytes", claimed);
    const byte_reader sections = bytes_take(&in, in.left - SNAPSHOT_CHECKSUM_BYTES, 1);
    if (bytes_get_u64(&in) != XXH3_64bits(bytes, size - SNAPSHOT_CHECKSUM_BYTES))
        return fail(error, THRONG_BAD_INPUT, "is damaged: its checksum does not match");
    TRY(list_sections(self, sections, error));
    return snapshot_migrate(self, error);
}

static throng_status parse(throng_snapshot *self, const void *bytes, size_t size, throng_error *error)
{
    if (unpack(self, bytes, size, error) != THRONG_OK)
        return fail(error, THRONG_BAD_INPUT, "%s: %s", self->name, error ? error->message : "");
    const byte_reader text = snapshot_section(self, "scene")->content;
    TRY(throng_scene_create(&self->scene, error));
    TRY(scene_from_text(self->scene, self->name, (const char *)text.next, text.left, false, error));
    if (throng_scene_kind_count(self->scene) == 0)
        return fail(error, THRONG_BAD_INPUT, "%s: its scene has no kinds", self->name);
    return THRONG_OK;
}

/* 0 for a bad header, so that a wrong file, however long, is refused from its start. */
static size_t claimed_size(const char *bytes, size_t size)
{
    byte_reader in = {.next = (const unsigned char *)bytes, .left = size};
    uint32_t version = 0;
    uint64_t claimed = 0;
    return read_header(&in, &version, &claimed, NULL) == THRONG_OK ? claimed : 0;
}

/* Opens the file at `path`, or else the bytes. */
static throng_status fill(throng_snapshot *self, const char *path, const void *bytes, size_t size,
                          throng_error *error)
{
    if (!path && !bytes)
        return fail(error, THRONG_BAD_INPUT, "the snapshot's path or memory is NULL");
    self->name = strdup(path ? path : "the snapshot");
    if (!self->name)
        return fail_no_memory(error);
    if (path)
        TRY(file_read_claimed(path, claimed_size, &self->bytes, &size, error));
    return parse(self, path ? self->bytes : bytes, size, error);
}

static throng_status open_snapshot(const char *path, const void *bytes, size_t size,
                                   throng_snapshot **snapshot, throng_error *error)
{
    if (!snapshot)
        return fail(error, THRONG_BAD_INPUT, "the place for the snapshot is NULL");
    *snapshot = calloc(1, sizeof **snapshot);
    const throng_status status =
        *snapshot ? fill(*snapshot, path, bytes, size, error) : fail_no_memory(error);
    if (status != THRONG_OK) {
        throng_snapshot_close(*snapshot);
        *snapshot = NULL;
    }
    return status;
}

throng_status throng_snapshot_open(const char *path, throng_snapshot **snapshot, throng_error *error)
{
    return open_snapshot(path, NULL, 0, snapshot, error);
}

throng_status throng_snapshot_open_memory(const void *bytes, uint64_t size, throng_snapshot **snapshot,
                                          throng_error *error)
{
    return open_snapshot(NULL, bytes, size, snapshot, error);
}

void throng_snapshot_close(throng_snapshot *snapshot)
{
    if (!snapshot)
        return;
    throng_scene_destroy(snapshot->scene);
    free(snapshot->bytes);
    free(snapshot->name);
    free(snapshot);
}

const throng_scene *throng_snapshot_scene(const throng_snapshot *snapshot)
{
    return snapshot ? snapshot->scene : NULL;
}
