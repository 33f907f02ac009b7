/* What walkers do until they are given an order: follow their kind's target, or roam between shared places.
 */
#include <math.h>

#include "motion/walkers.h"

/* Each walker is looked at this often, in seconds. */
#define ERRAND_INTERVAL 0.25

static void send_to(walkers *self, uint32_t slot, const double place[3], float radius)
{
    float point[3];
    navmesh_from_world(orders_mesh_of(self->orders, slot), place, point);
    orders_send(self->orders, slot, point, radius, point);
}

/* The first place is the walker's by its slot, so that all get an equal share, and each later one is another
 * at random. */
static throng_status roam_on(walkers *self, uint32_t slot, const errand_plan *own, throng_error *error)
{
    order_row *row = order_row_of(self->orders, slot);
    const uint32_t seed = self->space->seed;
    random_stream stream = random_keyed(seed, RANDOM_ROAMER, (uint64_t)row->errands << 32 | slot);
    const uint64_t onward = own->places > 1 ? 1 + random_next(&stream) % (own->places - 1) : 0;
    row->place = (uint32_t)((row->errands++ ? row->place + onward : slot) % own->places);
    row->rested = 0;
    double place[3];
    stream = random_keyed(seed, RANDOM_ROAMED_PLACE, row->place);
    TRY(walkers_draw_place(self, orders_mesh_of(self->orders, slot),
                           &(drawing_area){self->space->centre, self->space->size, .main_island = true},
                           &stream, place, error));
    send_to(self, slot, place, own->radius);
    return THRONG_OK;
}

static throng_status run_errand(walkers *self, uint32_t slot, uint64_t step, float seconds,
                                throng_error *error)
{
    const uint32_t kind = ids_kind(&self->orders->agents->ids, slot);
    order_row *row = order_row_of(self->orders, slot);
    if (!(self->errand_kinds >> kind & 1) || row->flags & (ROW_COMMANDED | ROW_FROZEN))
        return THRONG_OK;
    const errand_plan *own = &self->errands[kind];
    if (own->target != NO_ENTRY) {
        double place[3];
        targets_locate(self->targets, own->target, step, place);
        send_to(self, slot, place, own->radius);
        return THRONG_OK;
    }
    const bool rests = row->status == ROUTE_ARRIVED || row->status == ROUTE_UNREACHABLE;
    if (rests)
        row->rested += seconds;
    return row->status == ROUTE_NONE || (rests && row->rested > own->rest) ? roam_on(self, slot, own, error)
                                                                           : THRONG_OK;
}

throng_status walkers_run_errands(walkers *self, uint64_t step, throng_error *error)
{
    if (!self->errand_kinds)
        return THRONG_OK;
    const orders *book = self->orders;
    FOR_EACH_NUMBER(slot, &book->due)
        if (order_row_of(book, slot)->status == ROUTE_NONE)
            TRY(run_errand(self, slot, step, 0, error));
    const id_table *ids = &book->agents->ids;
    const uint64_t turns = (uint64_t)ceil(ERRAND_INTERVAL * self->space->step_rate);
    const uint32_t end = (uint32_t)(ids->slots * (step % turns + 1) / turns);
    for (uint32_t slot = (uint32_t)(ids->slots * (step % turns) / turns); slot < end; slot++)
        if (ids->records[slot] & RECORD_ALIVE)
            TRY(run_errand(self, slot, step, (float)((double)turns / self->space->step_rate), error));
    return THRONG_OK;
}
