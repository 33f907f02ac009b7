/* The task that runs a spatial query. */
#include "minds/thinker.h"

enum { QUERY, TARGET, ANCHOR, GROUP, CURRENT, VARY };

typedef struct asking {
    uint32_t round; /* which sets its random numbers apart */
    moment next;
    spot pick;
    uint32_t has_pick;
} asking;

static void give(spatial_request *request, uint32_t context, spot place)
{
    request->given |= (uint32_t)is_somewhere(place) << context;
    if (is_somewhere(place))
        memcpy(request->contexts[context].position, place.at, sizeof place.at);
}

static void give_contexts(thinker *self, const term *use, const asking *kept, spatial_request *request)
{
    const uint32_t needs = spatial_needs(self->around->spatial, request->query);
    give(request, THRONG_CONTEXT_SELF, spot_at(self->body->position));
    figure_heading(self->around, own_id(self), request->contexts[THRONG_CONTEXT_SELF].facing);
    if (needs >> THRONG_CONTEXT_TARGET & 1) {
        give(request, THRONG_CONTEXT_TARGET, input_point(self, use, TARGET));
        if (target_of(self) && figure_is_alive(self->around->actors, self->target.target))
            figure_heading(self->around, self->target.target,
                           request->contexts[THRONG_CONTEXT_TARGET].facing);
    }
    if (needs >> THRONG_CONTEXT_ANCHOR & 1)
        give(request, THRONG_CONTEXT_ANCHOR, input_point(self, use, ANCHOR));
    if (needs >> THRONG_CONTEXT_GROUP & 1)
        give(request, THRONG_CONTEXT_GROUP, input_point(self, use, GROUP));
    if (needs >> THRONG_CONTEXT_CURRENT & 1)
        give(request, THRONG_CONTEXT_CURRENT, kept->has_pick ? kept->pick : input_point(self, use, CURRENT));
}

static task_status query(thinker *self, const term *use, void *memory)
{
    asking *kept = memory;
    if (waits_for(self, kept->next))
        return TASK_RUNNING;
    if ((self->starting || kept->next) && input_switch(self, use, VARY))
        kept->round = self->now;
    kept->next = 0;
    spatial_request request = {own_id(self), own_id(self) ^ (uint64_t)kept->round << 32,
                               input_name(self, use, QUERY), self->kind, .count = 1};
    if (request.query == NO_ENTRY)
        return TASK_FAILED;
    give_contexts(self, use, kept, &request);
    const spatial_answer answer = spatial_ask(self->around->spatial, &request);
    if (answer.status == THRONG_QUERY_WAITING) {
        self->holds_up = !kept->has_pick;
        waits_for(self, moment_of(self->now + 1));
        return TASK_RUNNING;
    }
    if (answer.count == 0)
        return TASK_FAILED;
    kept->pick = spot_at(answer.picks[0].point);
    kept->has_pick = 1;
    output_point(self, use, 0, kept->pick);
    output_number(self, use, 1, answer.picks[0].score);
    output_number(self, use, 2, truth(answer.status == THRONG_QUERY_KEPT));
    if (!self->alongside)
        return TASK_SUCCEEDED;
    kept->next = moment_after(self, (float)task_settings_of(self)->query_interval);
    waits_for(self, kept->next);
    self->decides_again = true;
    return TASK_RUNNING;
}

const name_set query_names = {"query", .collection = &query_collection};

static const word tasks[] = {
    {"query", TYPE_TASK,
     "Runs a spatial query, and fails if no point passes. With `vary`, each run draws afresh. Under "
     "`meanwhile` it runs every `task.query_interval`, with its last pick as the current one, and later "
     "tasks "
     "wait for the first",
     .run = query,
     .inputs = {[QUERY] = {"name", TYPE_NAME, .names = &query_names},
                [TARGET] = {"target", TYPE_POINT, .default_text = "target.position"},
                [ANCHOR] = {"anchor", TYPE_POINT, .default_text = "home"},
                [GROUP] = {"group", TYPE_POINT, .default_text = "nowhere"},
                [CURRENT] = {"current", TYPE_POINT, .default_text = "nowhere"},
                [VARY] = {"vary", TYPE_SWITCH, .default_text = "false"}},
     .outputs = {{"point", .type = TYPE_POINT},
                 {"score", .type = TYPE_NUMBER},
                 {"kept", .type = TYPE_SWITCH}},
     .memory = sizeof(asking), .wakes = true},
};

const word_list query_tasks = {tasks, COUNT_OF(tasks)};
