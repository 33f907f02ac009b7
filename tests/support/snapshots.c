/* Snapshots for tests. */
#include "snapshots.h"

#include <xxhash.h>

saved save_world(throng_world *world)
{
    uint64_t size = 0;
    ASSERT_WORLD_OK(world, throng_world_save_memory(world, NULL, 0, &size));
    const saved made = {test_memory(size), size};
    ASSERT_WORLD_OK(world, throng_world_save_memory(world, made.bytes, made.size, &size));
    ck_assert_uint_eq(size, made.size);
    return made;
}

saved copy_saved(saved original)
{
    return (saved){memcpy(test_memory(original.size), original.bytes, original.size), original.size};
}

void assert_same_bytes(saved one, saved other)
{
    size_t same = 0;
    while (same < one.size && same < other.size && one.bytes[same] == other.bytes[same])
        same++;
    ck_assert_msg(same == one.size && same == other.size, "snapshots of %zu and %zu bytes differ at %zu",
                  one.size, other.size, same);
}

throng_status try_load(throng_world *world, saved from, throng_error *error)
{
    throng_snapshot *snapshot = NULL;
    throng_status status = throng_snapshot_open_memory(from.bytes, from.size, &snapshot, error);
    if (status != THRONG_OK)
        return status;
    status = throng_world_load(world, snapshot);
    memcpy(error->message, throng_world_error(world), strlen(throng_world_error(world)) + 1);
    throng_snapshot_close(snapshot);
    return status;
}

void load_world(throng_world *world, saved from)
{
    throng_error error;
    ASSERT_OK(try_load(world, from, &error), error.message);
}

uint64_t little_endian(const unsigned char *place, size_t bytes)
{
    uint64_t value = 0;
    while (bytes-- > 0)
        value = value << 8 | place[bytes];
    return value;
}

void put_little_endian(unsigned char *place, uint64_t value, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        place[i] = (unsigned char)(value >> 8 * i);
}

size_t section_start(saved from, const char *name)
{
    for (size_t at = AT_SECTIONS;;) {
        ck_assert_msg(at < from.size - CHECKSUM_BYTES, "there is no section '%s'", name);
        const size_t length = little_endian(from.bytes + at, 4);
        const size_t start = at + 4 + length + 8;
        if (length == strlen(name) && memcmp(from.bytes + at + 4, name, length) == 0)
            return start;
        at = start + little_endian(from.bytes + start - 8, 8);
    }
}

void reseal(saved edited)
{
    const size_t end = edited.size - CHECKSUM_BYTES;
    put_little_endian(edited.bytes + AT_SIZE, edited.size, 8);
    put_little_endian(edited.bytes + end, XXH3_64bits(edited.bytes, end), CHECKSUM_BYTES);
}

saved splice(saved from, const char *section, size_t at, size_t removed, const void *bytes, size_t size)
{
    const saved made = {test_memory(from.size + size), from.size + size - removed};
    memcpy(made.bytes, from.bytes, at);
    memcpy(made.bytes + at, bytes, size);
    memcpy(made.bytes + at + size, from.bytes + at + removed, from.size - at - removed);
    unsigned char *section_size = made.bytes + section_start(from, section) - 8;
    put_little_endian(section_size, little_endian(section_size, 8) + size - removed, 8);
    reseal(made);
    return made;
}
