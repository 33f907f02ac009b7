/* Tiles' plans on disk. Nothing here fails: without an entry, the caller builds the tile. */
#ifndef LEVEL_TILE_CACHE_H
#define LEVEL_TILE_CACHE_H

#include "level/tile_plan.h"

/* Fills an empty plan, and leaves it empty if the entry is missing or damaged. */
bool tile_cache_load(const tile_source *source, uint64_t key, tile_plan *plan);
void tile_cache_store(const tile_source *source, uint64_t key, const tile_plan *plan);

#endif
