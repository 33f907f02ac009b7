/* An entry is a header, the polygons and the details, in a file named after the tile's key. */
#include "level/tile_cache.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/file.h"
#include "base/system.h"

enum { LARGEST_ENTRY = 1 << 28 };

typedef struct header {
    uint64_t checksum; /* of all that follows, seeded with the key */
    uint32_t polygon_count;
    uint32_t detail_count;
} header;

static bool entry_path(const tile_source *source, uint64_t key, char path[SYSTEM_PATH_SIZE])
{
    return source->cache_folder[0] &&
           text_format(path, SYSTEM_PATH_SIZE, "%s/%016" PRIx64 ".tile", source->cache_folder, key);
}

static uint64_t checksum_of(const char *bytes, size_t size, uint64_t key)
{
    return XXH3_64bits_withSeed(bytes + sizeof(uint64_t), size - sizeof(uint64_t), key);
}

static bool decode(const char *bytes, size_t size, uint64_t key, tile_plan *plan)
{
    header start;
    if (size < sizeof start)
        return false;
    memcpy(&start, bytes, sizeof start);
    const size_t polygons = start.polygon_count * sizeof(plan_polygon);
    const size_t details = start.detail_count * sizeof(NavDetail);
    if (size != sizeof start + polygons + details || start.checksum != checksum_of(bytes, size, key))
        return false;
    *plan = (tile_plan){malloc(polygons + 1), malloc(details + 1), start.polygon_count, start.detail_count};
    if (!plan->polygons || !plan->details)
        return false;
    memcpy(plan->polygons, bytes + sizeof start, polygons);
    memcpy(plan->details, bytes + sizeof start + polygons, details);
    return true;
}

bool tile_cache_load(const tile_source *source, uint64_t key, tile_plan *plan)
{
    char path[SYSTEM_PATH_SIZE];
    char *bytes = NULL;
    size_t size = 0;
    if (!entry_path(source, key, path) || file_read(path, LARGEST_ENTRY, &bytes, &size, NULL) != THRONG_OK)
        return false;
    const bool loaded = decode(bytes, size, key, plan) && tile_plan_is_sound(plan, source->recipe);
    free(bytes);
    if (!loaded)
        tile_plan_destroy(plan);
    return loaded;
}

void tile_cache_store(const tile_source *source, uint64_t key, const tile_plan *plan)
{
    char path[SYSTEM_PATH_SIZE];
    if (!entry_path(source, key, path) || !system_make_folder(source->cache_folder))
        return;
    const header start = {0, plan->polygon_count, plan->detail_count};
    const size_t polygons = plan->polygon_count * sizeof(plan_polygon);
    const size_t details = plan->detail_count * sizeof(NavDetail);
    const size_t size = sizeof start + polygons + details;
    char *bytes = malloc(size);
    if (!bytes)
        return;
    memcpy(bytes, &start, sizeof start);
    if (polygons)
        memcpy(bytes + sizeof start, plan->polygons, polygons);
    if (details)
        memcpy(bytes + sizeof start + polygons, plan->details, details);
    const uint64_t checksum = checksum_of(bytes, size, key);
    memcpy(bytes, &checksum, sizeof checksum);
    file_draft draft;
    if (file_draft_open(&draft, path, NULL) == THRONG_OK) {
        draft.hasty = true;
        file_draft_add(&draft, bytes, size);
        file_draft_finish(&draft, THRONG_OK, NULL);
    }
    free(bytes);
}
