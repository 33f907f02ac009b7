/* Routes in a snapshot. Searches are saved as they stand, since when they end decides when walkers set off.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "motion/routes.h"

#define WORDS_OF(type) (sizeof(type) / sizeof(uint32_t))

static void save_entries(const route_pool *self, const route *one, byte_writer *out)
{
    const RouteHeader *header = route_header(self, one);
    bytes_put_u32(out, header->bits);
    bytes_put_words(out, self->words.words + header->entries, WORDS_OF(RouteEntry) << header->bits);
}

void routes_save(const route_pool *self, byte_writer *out)
{
    bytes_put_words(out, self->seen_revisions, MOST_NAVMESHES);
    bytes_put_u32(out, self->turn);
    bytes_put_u32(out, routes_living(self));
    for (uint32_t number = 1; number < self->room; number++) {
        const route *one = &self->items[number];
        if (set_has(&self->unused, number))
            continue;
        bytes_put_u32(out, number);
        bytes_put_words(out, &one->facts, WORDS_OF(route_facts));
        bytes_put_u32(out, one->lead_count);
        bytes_put_words(out, one->leads, one->lead_count * WORDS_OF(lead));
        save_entries(self, one, out);
    }
}

/* A table must have free entries, at which a look-up ends. */
static throng_status load_entries(route_pool *self, route *one, byte_reader *in, throng_error *error)
{
    const uint32_t bits = bytes_get_u32(in);
    if (bits < LEAST_TABLE_BITS || bits > MOST_TABLE_BITS)
        return fail(error, THRONG_BAD_INPUT, "a route's table has an impossible size");
    const uint32_t size = 1U << bits;
    byte_reader saved = bytes_take(in, size, sizeof(RouteEntry));
    TRY(bytes_check(in, error));
    TRY(route_make_table(self, one, size / 4 * 3, error));
    RouteEntry *entries = (RouteEntry *)(self->words.words + route_header(self, one)->entries);
    bytes_get_words(&saved, entries, size * WORDS_OF(RouteEntry));
    for (uint32_t i = 0; i < size; i++) {
        one->entry_count += entries[i].key != 0;
        one->wanted_count += (entries[i].next & ENTRY_WANTED) != 0;
    }
    return one->entry_count <= size / 4 * 3 ? THRONG_OK
                                            : fail(error, THRONG_BAD_INPUT, "a route's table is too full");
}

static throng_status load_route(route_pool *self, uint32_t most_number, byte_reader *in, throng_error *error)
{
    const uint32_t number = bytes_get_u32(in);
    route_facts facts;
    bytes_get_words(in, &facts, WORDS_OF(route_facts));
    const uint32_t lead_count = bytes_get_u32(in);
    byte_reader leads = bytes_take(in, lead_count, sizeof(lead));
    TRY(bytes_check(in, error));
    if (number == NO_ROUTE || number > most_number || facts.mesh >= MOST_NAVMESHES || facts.retired > 1)
        return fail(error, THRONG_BAD_INPUT, "route %u is none that a world could have", number);
    TRY(routes_reserve(self, number + 1, error));
    if (!set_has(&self->unused, number))
        return fail(error, THRONG_BAD_INPUT, "route %u comes twice", number);
    TRY(routes_open(self, number, &facts, error));
    route *one = &self->items[number];
    TRY(GROW_ARRAY(one->leads, one->lead_room, lead_count, error));
    bytes_get_words(&leads, one->leads, lead_count * WORDS_OF(lead));
    one->lead_count = lead_count;
    TRY(load_entries(self, one, in, error));
    if (one->wanted_count && !facts.retired)
        set_add(&self->searching, number);
    if (facts.doubted && !facts.retired)
        set_add(&self->doubted, number);
    return THRONG_OK;
}

throng_status routes_load(route_pool *self, uint32_t most_number, byte_reader *in, throng_error *error)
{
    bytes_get_words(in, self->seen_revisions, MOST_NAVMESHES);
    self->turn = bytes_get_u32(in);
    for (uint32_t left = bytes_get_u32(in); left > 0; left--)
        TRY(load_route(self, most_number, in, error));
    return bytes_check(in, error);
}
