/* The caller's off-mesh links. */
#include <stdlib.h>

#include "base/memory.h"
#include "level/navigation.h"

throng_status link_check(const throng_link *link, uint32_t index, throng_error *error)
{
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!(fabs(link->from[axis]) <= FURTHEST_COORDINATE && fabs(link->to[axis]) <= FURTHEST_COORDINATE))
            return fail(error, THRONG_BAD_INPUT, "link %u: its ends must be numbers within %g m", index,
                        FURTHEST_COORDINATE);
    if (link->type > THRONG_LINK_LADDER)
        return fail(error, THRONG_BAD_INPUT, "link %u: type %u is not THRONG_LINK_JUMP or _LADDER", index,
                    link->type);
    if (link->one_way > 1)
        return fail(error, THRONG_BAD_INPUT, "link %u: one_way is %u, not 0 or 1", index, link->one_way);
    return THRONG_OK;
}

throng_status navigation_add_links(navigation *self, const throng_link *links, uint32_t count,
                                   throng_link_id *ids, throng_error *error)
{
    link_list *own = &self->links;
    if (count && !links)
        return fail(error, THRONG_BAD_INPUT, "the links are NULL");
    if (count > THRONG_MAX_LINKS - own->count || count > UINT32_MAX - self->last_link)
        return fail(error, THRONG_BAD_INPUT, "a world may have %d links at once, and 2^32 - 1 in its life",
                    THRONG_MAX_LINKS);
    for (uint32_t i = 0; i < count; i++)
        TRY(link_check(&links[i], i, error));
    TRY(GROW_ARRAY(own->items, own->room, own->count + count, error));
    TRY(RESIZE_ARRAY(self->link_ids, own->room, error));
    for (uint32_t i = 0; i < count; i++) {
        self->link_ids[own->count] = ++self->last_link;
        own->items[own->count++] = links[i];
        if (ids)
            ids[i] = self->last_link;
    }
    self->edited = true;
    return THRONG_OK;
}

static int compare_ids(const void *one, const void *other)
{
    const throng_link_id a = *(const throng_link_id *)one;
    const throng_link_id b = *(const throng_link_id *)other;
    return (a > b) - (a < b);
}

static throng_status mark_links(const navigation *self, const throng_link_id *ids, uint32_t count,
                                bool *going, throng_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        const throng_link_id *found =
            self->links.count ? bsearch(&ids[i], self->link_ids, self->links.count, sizeof *ids, compare_ids)
                              : NULL;
        if (!found)
            return fail(error, THRONG_STALE_ID, "there is no link %u", ids[i]);
        if (going[found - self->link_ids])
            return fail(error, THRONG_BAD_INPUT, "link %u is named twice", ids[i]);
        going[found - self->link_ids] = true;
    }
    return THRONG_OK;
}

throng_status navigation_remove_links(navigation *self, const throng_link_id *ids, uint32_t count,
                                      throng_error *error)
{
    link_list *own = &self->links;
    if (count && !ids)
        return fail(error, THRONG_BAD_INPUT, "the ids are NULL");
    bool *going = calloc(own->count + 1, sizeof *going);
    if (!going)
        return fail_no_memory(error);
    const throng_status status = mark_links(self, ids, count, going, error);
    if (status == THRONG_OK) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < own->count; i++) {
            own->items[kept] = own->items[i];
            self->link_ids[kept] = self->link_ids[i];
            kept += !going[i];
        }
        own->count = kept;
        self->edited = true;
    }
    free(going);
    return status;
}
