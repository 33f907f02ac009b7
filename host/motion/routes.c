/* The life of routes: finding one to share, their tables' memory, and retiring them. */
#include "motion/routes.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { ENTRY_WORDS = sizeof(RouteEntry) / sizeof(uint32_t), LEAST_ROUTES = 64 };

/* In seconds from a change of the navmesh. The first bounds how often a restless level has a route searched
 * again. A search that is under way gets longer, so that it can end. */
#define RESTING_GRACE 0.25
#define SEARCHING_GRACE 4.0

void routes_destroy(route_pool *self, device *owner)
{
    for (uint32_t number = 0; number < self->room; number++)
        free(self->items[number].leads);
    free(self->items);
    free(self->listed);
    set_destroy(&self->unused);
    set_destroy(&self->searching);
    set_destroy(&self->doubted);
    mirror_destroy(&self->words, owner);
}

uint64_t routes_bytes(const route_pool *self)
{
    uint64_t bytes = (uint64_t)self->words.pages * PAGE_WORDS * sizeof(uint32_t) +
                     self->room * (sizeof *self->items + sizeof *self->listed);
    for (uint32_t number = 0; number < self->room; number++)
        bytes += self->items[number].lead_room * sizeof(lead);
    return bytes;
}

static throng_status take_words(route_pool *self, uint32_t count, uint32_t *first, throng_error *error)
{
    const uint32_t used = self->words_used ? self->words_used : PAGE_WORDS; /* word 0 stands for none */
    TRY(mirror_reserve(&self->words, (uint64_t)used + count, error));
    *first = used;
    self->words_used = used + count;
    return THRONG_OK;
}

static throng_status take_table(route_pool *self, uint32_t bits, uint32_t *first, throng_error *error)
{
    const uint32_t count = (uint32_t)ENTRY_WORDS << bits;
    *first = self->spare_tables[bits];
    if (*first)
        self->spare_tables[bits] = self->words.words[*first];
    else
        TRY(take_words(self, count, first, error));
    memset(mirror_edit(&self->words, *first, count), 0, count * sizeof(uint32_t));
    return THRONG_OK;
}

static void release_table(route_pool *self, RouteHeader header)
{
    self->words.words[header.entries] = self->spare_tables[header.bits];
    self->spare_tables[header.bits] = header.entries;
}

static RouteHeader *edit_header(route_pool *self, const route *one)
{
    return mirror_edit(&self->words, one->header, sizeof(RouteHeader) / sizeof(uint32_t));
}

throng_status route_make_table(route_pool *self, route *one, uint32_t count, throng_error *error)
{
    const RouteHeader old = *route_header(self, one);
    RouteHeader grown = old;
    while (((uint64_t)one->entry_count + count) * 4 > (uint64_t)3 << grown.bits)
        grown.bits++;
    if (grown.bits == old.bits)
        return THRONG_OK;
    if (grown.bits > MOST_TABLE_BITS)
        return fail_no_memory(error);
    TRY(take_table(self, grown.bits, &grown.entries, error));
    *edit_header(self, one) = grown;
    const RouteEntry *entries = (const RouteEntry *)(self->words.words + old.entries);
    for (uint32_t i = 0; i < 1U << old.bits; i++)
        if (entries[i].key)
            *route_entry(self, one, entries[i].key - 1) = entries[i];
    release_table(self, old);
    return THRONG_OK;
}

static uint32_t *chain_for(const route_pool *self, const route_facts *facts)
{
    const uint32_t hash = facts->end.polygon * 0x9E3779B1U + (uint32_t)facts->cell[0] * 0x85EBCA6BU +
                          (uint32_t)facts->cell[1] * 0xC2B2AE35U;
    return &self->listed[(hash ^ hash >> 16) & (self->room - 1)];
}

/* The link that names the route with that end, or the empty one where it belongs. */
static uint32_t *listing_of(const route_pool *self, const route_facts *facts)
{
    uint32_t *link = chain_for(self, facts);
    for (; *link; link = &self->items[*link].next_listed) {
        const route_facts *other = &self->items[*link].facts;
        if (other->end.polygon == facts->end.polygon && other->mesh == facts->mesh &&
            other->cell[0] == facts->cell[0] && other->cell[1] == facts->cell[1])
            break;
    }
    return link;
}

static void list_route(route_pool *self, uint32_t number)
{
    uint32_t *chain = chain_for(self, &self->items[number].facts);
    self->items[number].next_listed = *chain;
    *chain = number;
}

throng_status routes_reserve(route_pool *self, uint32_t end, throng_error *error)
{
    uint32_t room = self->room ? self->room : LEAST_ROUTES;
    while (room < end)
        room *= 2;
    if (room == self->room)
        return THRONG_OK;
    TRY(RESIZE_ARRAY(self->items, room, error));
    TRY(RESIZE_ARRAY(self->listed, room, error));
    TRY(set_reserve(&self->unused, room, error));
    TRY(set_reserve(&self->searching, room, error));
    TRY(set_reserve(&self->doubted, room, error));
    for (uint32_t number = self->room; number < room; number++) {
        self->items[number] = (route){0};
        if (number != NO_ROUTE)
            set_add(&self->unused, number);
    }
    self->room = room;
    memset(self->listed, 0, room * sizeof *self->listed);
    for (uint32_t number = 1; number < room; number++)
        if (!set_has(&self->unused, number) && !self->items[number].facts.retired)
            list_route(self, number);
    return THRONG_OK;
}

throng_status routes_open(route_pool *self, uint32_t number, const route_facts *facts, throng_error *error)
{
    route *one = &self->items[number];
    if (!one->header)
        TRY(take_words(self, PAGE_WORDS, &one->header, error));
    RouteHeader header = {.bits = LEAST_TABLE_BITS,
                          .outdated = facts->retired,
                          .end = {facts->end.point[0], facts->end.point[2]}};
    TRY(GROW_ARRAY(one->leads, one->lead_room, 1, error));
    TRY(take_table(self, header.bits, &header.entries, error));
    *edit_header(self, one) = header;
    one->facts = *facts;
    one->users = one->entry_count = one->wanted_count = one->lead_count = 0;
    set_remove(&self->unused, number);
    if (!facts->retired)
        list_route(self, number);
    return THRONG_OK;
}

static throng_status begin_route(route_pool *self, const route_facts *facts, uint32_t *number,
                                 throng_error *error)
{
    if (self->unused.count == 0)
        TRY(routes_reserve(self, self->room + 1, error));
    const uint32_t fresh = set_next(&self->unused, 0);
    TRY(routes_open(self, fresh, facts, error));
    const float end[2] = {facts->end.point[0], facts->end.point[2]};
    route *one = &self->items[fresh];
    one->leads[one->lead_count++] = (lead){0, facts->end.polygon, NEXT_IS_GOAL, view_from(end, 0)};
    self->searches_begun++;
    *number = fresh;
    return THRONG_OK;
}

throng_status routes_take(route_pool *self, uint32_t mesh, const nav_place *end, uint32_t *number,
                          throng_error *error)
{
    const float x = end->point[0];
    const float z = end->point[2];
    const float side = self->slack / 1.5F; /* so that a cell's diagonal is within the slack */
    const route_facts facts = {
        .mesh = mesh,
        .revision = self->navigation->meshes[mesh].revision,
        .end = *end,
        .cell = {(int32_t)(int64_t)floorf(x / side), (int32_t)(int64_t)floorf(z / side)},
        .covered = {{x, z}, {x, z}}};
    *number = self->room ? *listing_of(self, &facts) : NO_ROUTE;
    if (*number == NO_ROUTE)
        TRY(begin_route(self, &facts, number, error));
    self->items[*number].users++;
    return THRONG_OK;
}

void routes_retire(route_pool *self, uint32_t number)
{
    route *one = &self->items[number];
    if (one->facts.retired)
        return;
    uint32_t *link = chain_for(self, &one->facts);
    while (*link != number)
        link = &self->items[*link].next_listed;
    *link = one->next_listed;
    one->facts.retired = edit_header(self, one)->outdated = 1;
    one->lead_count = 0;
    if (one->lead_room > MOST_KEPT_LEADS) {
        free(one->leads);
        one->leads = NULL;
        one->lead_room = 0;
    }
    set_remove(&self->searching, number);
    set_remove(&self->doubted, number);
}

void routes_leave(route_pool *self, uint32_t *number)
{
    if (*number != NO_ROUTE && --self->items[*number].users == 0) {
        routes_retire(self, *number);
        release_table(self, *route_header(self, &self->items[*number]));
        set_add(&self->unused, *number);
    }
    *number = NO_ROUTE;
}

uint32_t routes_next(const route_pool *self, uint32_t number, uint32_t polygon)
{
    const RouteEntry *entry = route_entry(self, &self->items[number], polygon);
    return entry->key ? entry->next & POLYGON_NUMBER : NEXT_UNKNOWN;
}

throng_status routes_want(route_pool *self, uint32_t number, uint32_t polygon, throng_error *error)
{
    route *one = &self->items[number];
    if (route_entry(self, one, polygon)->next & (ENTRY_SETTLED | ENTRY_WANTED))
        return THRONG_OK;
    TRY(route_make_table(self, one, 1, error));
    const float *centre = navmesh_polygon(&self->navigation->meshes[one->facts.mesh], polygon)->centre;
    if (one->wanted_count == 0) {
        one->facts.wanting = (level_box){{centre[0], centre[2]}, {centre[0], centre[2]}};
        one->facts.wants = 0;
    }
    if (one->facts.wants < FEW_WANTS)
        one->facts.first_wants[one->facts.wants] = polygon;
    one->facts.wants++;
    box_take_in(&one->facts.wanting, centre[0], centre[2]);
    RouteEntry *entry = route_entry(self, one, polygon);
    route_write(self, one, entry, polygon, (entry->key ? entry->next : NEXT_UNKNOWN) | ENTRY_WANTED);
    set_add(&self->searching, number);
    return THRONG_OK;
}

/* Round the tiles that have changed, and a tile more. */
static level_box changed_box(const navmesh *mesh, uint32_t since)
{
    const double side = tile_side(&mesh->recipe);
    level_box extent = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t tile = NO_TILE; navmesh_next_changed_tile(mesh, since, &tile);)
        for (int32_t reach = -1; reach <= 2; reach += 3)
            box_take_in(&extent, (float)((mesh->tiles[tile].place.x + reach) * side - mesh->origin[0]),
                        (float)((mesh->tiles[tile].place.z + reach) * side - mesh->origin[2]));
    return extent;
}

static void doubt_routes(route_pool *self, uint32_t place)
{
    const navmesh *mesh = &self->navigation->meshes[place];
    const level_box changed = changed_box(mesh, self->seen_revisions[place]);
    for (uint32_t number = 1; number < self->room; number++) {
        const route_facts *facts = &self->items[number].facts;
        if (set_has(&self->unused, number) || facts->retired || facts->mesh != place ||
            facts->revision == mesh->revision)
            continue;
        const level_box *own = &facts->covered;
        if (!navmesh_is_in_use(mesh) || facts->revision < mesh->born)
            routes_retire(self, number);
        else if (own->low[0] <= changed.high[0] && own->high[0] >= changed.low[0] &&
                 own->low[1] <= changed.high[1] && own->high[1] >= changed.low[1])
            set_add(&self->doubted, number);
    }
}

void routes_follow_navmesh(route_pool *self, double step_rate)
{
    for (uint32_t place = 0; place < MOST_NAVMESHES; place++) {
        const navmesh *mesh = &self->navigation->meshes[place];
        const uint32_t revision = navmesh_is_in_use(mesh) ? mesh->revision : 0;
        if (revision != self->seen_revisions[place])
            doubt_routes(self, place);
        self->seen_revisions[place] = revision;
    }
    FOR_EACH_NUMBER(number, &self->doubted)
        if (++self->items[number].facts.doubted >
            step_rate * (set_has(&self->searching, number) ? SEARCHING_GRACE : RESTING_GRACE))
            routes_retire(self, number);
}
