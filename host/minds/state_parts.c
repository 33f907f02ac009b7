/* Compiles what a state lists: its keys' expressions, its tasks and its transitions. */
#include <math.h>
#include <string.h>

#include "base/spelling.h"
#include "config/knob_path.h"
#include "config/value.h"
#include "minds/compiling.h"

enum { TEXT_SIZE = 160 };

throng_status blame_key(const compiler *self, cited place, const char *key, throng_status status)
{
    if (status == THRONG_OK)
        return status;
    char field[200];
    text_format(field, sizeof field, "%s%s%.64s",
                tree_text(self->made, self->made->states.rows[self->blamed].label), key[0] ? ": " : "", key);
    return document_blame(place.file, place.at, field, status, self->error);
}

/* Its place among the names, which end with NULL; else their count. */
static uint32_t place_among(const char *const *names, const char *name)
{
    uint32_t place = 0;
    while (names[place] && strcmp(names[place], name) != 0)
        place++;
    return place;
}

throng_status check_keys(const compiler *self, cited map, const char *const *keys)
{
    char list[256] = "";
    for (const char *const *key = keys; *key; key++)
        text_add_to_list(list, sizeof list, *key);
    if (is_given(map) && map.at->type != NODE_MAP)
        return refuse(self, map, "", "must be a map, with keys among %s", list);
    for (uint32_t i = 0; is_given(map) && i < map.at->count; i++) {
        const node_entry pair = map.at->entries[i];
        const uint32_t place = place_among(keys, pair.key->text);
        if (!keys[place])
            return refuse(
                self, ((cited){map.file, pair.key}), pair.key->text,
                "is not one of %s; the nearest is '%s'%s", list, nearest_name(pair.key->text, keys, place),
                pair.value->type == NODE_EMPTY ? ". Inside { }, quote an expression that has a comma" : "");
    }
    return THRONG_OK;
}

throng_status compile_key(compiler *self, cited map, const char *key, const port *wanted, uint16_t *made)
{
    const cited source = cited_key(map, key);
    operand value = {.term = NO_TERM};
    if (source.at)
        TRY(blame_key(self, source, key, compile_node(self, source.at, wanted, &value)));
    else if (wanted->default_text)
        TRY(compile_text(self, wanted->default_text, wanted, &value));
    *made = value.term;
    return THRONG_OK;
}

/* Leaves both as they are if the key is absent. */
throng_status compile_condition(compiler *self, cited map, const char *key, uint16_t *first, uint32_t *text)
{
    const cited source = cited_key(map, key);
    if (!source.at)
        return THRONG_OK;
    operand value = {.type = TYPE_SWITCH};
    TRY(compile_key(self, map, key, &(port){.type = TYPE_SWITCH}, &value.term));
    TRY(blame_key(self, source, key, add_condition(self, value, first)));
    char joined[TEXT_SIZE] = "";
    for (uint32_t i = 0; i < item_count(source); i++)
        text_add_to_list(joined, sizeof joined, cited_item(source, i).at->text);
    return text ? add_text(self, joined, text) : THRONG_OK;
}

/* Leaves the choice as it is if the key is absent. */
throng_status compile_choice(const compiler *self, cited map, const char *key, const char *const *choices,
                             uint32_t *choice)
{
    const cited source = cited_key(map, key);
    const knob row = {.type = THRONG_KNOB_CHOICE, .unit = "", .most = UINT32_MAX, .choices = choices};
    double value[3] = {*choice};
    if (source.at)
        TRY(blame_key(self, source, key, value_from_node(&row, source.at, value, self->error)));
    *choice = (uint32_t)value[0];
    return THRONG_OK;
}

/* `given` is a map of the inputs, the first one's value, or nothing. */
static throng_status compile_inputs(compiler *self, const word *task, cited place, cited given, term *use)
{
    const char *names[THRONG_MAX_INPUTS + 2] = {0};
    uint32_t count = 0;
    for (; count < THRONG_MAX_INPUTS && task->inputs[count].name; count++)
        names[count] = task->inputs[count].name;
    names[count] = "as";
    const bool is_short = is_given(given) && given.at->type != NODE_MAP;
    if (is_short && count == 0)
        return refuse(self, given, task->name, "takes no input");
    if (!is_short)
        TRY(check_keys(self, given, names));
    for (uint32_t i = 0; i < count; i++) {
        const port *input = &task->inputs[i];
        const cited source = is_short && i == 0 ? given : cited_key(given, input->name);
        operand value = {0};
        TRY(source.at ? blame_key(self, source, input->name, compile_node(self, source.at, input, &value))
                      : blame_key(self, place, input->name, compile_default(self, task, input, &value)));
        use->inputs[i] = value.term;
    }
    return THRONG_OK;
}

static throng_status name_task(compiler *self, const word *task, const char *name, uint16_t use)
{
    if (!task->outputs[0].name)
        return fail(self->error, THRONG_BAD_INPUT, "%s has no output to name", task->name);
    TRY(check_name(name, strlen(name), self->error));
    if (vocabulary_find(self->own, name, false))
        return fail(self->error, THRONG_BAD_INPUT, "'%s' is a fact already; choose another name", name);
    if (self->named_count == MOST_NAMED_TASKS)
        return fail(self->error, THRONG_BAD_INPUT, "a state and those round it may name at most %d tasks",
                    MOST_NAMED_TASKS);
    self->named[self->named_count++] = (named_task){name, self->home, use};
    return THRONG_OK;
}

static throng_status add_task(compiler *self, term use, uint16_t *made)
{
    const uint32_t own_words = (use.word->memory + 3) / 4;
    TRY(take_memory(self, output_place(&use, THRONG_MAX_OUTPUTS) + own_words, &use.place));
    use.own = (uint16_t)output_place(&use, THRONG_MAX_OUTPUTS);
    operand added;
    TRY(add_term(self, use, TYPE_TASK, &added));
    uint16_t *row = NULL;
    TRY(ADD_ROW(self, self->made->tasks, &row));
    *made = *row = added.term;
    self->made->events |= use.word->events;
    return THRONG_OK;
}

static throng_status compile_task(compiler *self, cited item, const char *key)
{
    const bool is_pair = item.at->type == NODE_MAP && item.at->count == 1;
    if (!is_pair && item.at->type != NODE_TEXT)
        return refuse(
            self, item, key,
            "a task is a name, or one name with its inputs, as in {wait: 2}; put several in a list");
    const cited name = {item.file, is_pair ? item.at->entries[0].key : item.at};
    const cited given = {item.file, is_pair ? item.at->entries[0].value : NULL};
    const word *task = vocabulary_find(self->own, name.at->text, true);
    if (!task)
        return blame_key(self, name, key, refuse_word(self, name.at->text, true, NULL));
    term use = {.word = task, .owner = (uint16_t)self->owner, .drifts = !task->wakes};
    uint16_t made = 0;
    TRY(compile_inputs(self, task, name, given, &use));
    TRY(blame_key(self, name, key, add_task(self, use, &made)));
    const cited alias = cited_key(given, "as");
    return alias.at ? blame_key(self, alias, "as", name_task(self, task, alias.at->text, made)) : THRONG_OK;
}

throng_status compile_tasks(compiler *self, cited list, const char *key)
{
    for (uint32_t i = 0; i < item_count(list); i++)
        TRY(compile_task(self, cited_item(list, i), key));
    return THRONG_OK;
}

static throng_status read_trigger(compiler *self, const char *name, transition *made)
{
    static const char *const plain[] = {
        [ON_TICK] = "tick", [ON_SUCCESS] = "success", [ON_FAILURE] = "failure", NULL};
    made->trigger = (trigger)place_among(plain, name);
    if (made->trigger < ON_EVENT)
        return THRONG_OK;
    if (find_in_set(&event_names, self->scene, name, &made->detail)) {
        self->made->events |= (uint64_t)1 << made->detail;
        return THRONG_OK;
    }
    made->trigger = ON_SIGNAL;
    if (find_in_set(&signal_names, self->scene, name, &made->detail))
        return THRONG_OK;
    const char *names[3 + 64 + MOST_SIGNALS] = {plain[0], plain[1], plain[2]};
    size_t count = 3;
    const name_set *const sets[] = {&event_names, &signal_names};
    for (size_t set = 0; set < COUNT_OF(sets); set++)
        for (uint32_t i = 0; name_in_set(sets[set], self->scene, i); i++)
            names[count++] = name_in_set(sets[set], self->scene, i);
    return fail(
        self->error, THRONG_BAD_INPUT,
        "'%.64s' is not tick, success, failure, an event or one of the scene's signals; the nearest is "
        "'%s'",
        name, nearest_name(name, names, count));
}

/* Follows dotted names down from a state's children, staying in the tree that the transition is written in.
 */
static uint32_t find_below(const compiler *self, uint32_t parent, const char *path)
{
    FOR_EACH_IN(child, self->made->states.rows[parent].children) {
        const state_source *source = &self->states[child];
        if (source->home == self->home && strcmp(path, source->name) == 0)
            return child;
        if (source->home == self->home && inside_section(path, source->name))
            return find_below(self, child, inside_section(path, source->name));
    }
    return NO_STATE;
}

/* Among the owner's children, then its siblings, and so on outwards. */
static throng_status find_target(const compiler *self, const char *path, uint16_t *target)
{
    const state *states = self->made->states.rows;
    const state *owner = &states[self->owner];
    const char *names[MOST_STATES];
    size_t count = 0;
    for (uint32_t depth = owner->depth + 1U; depth-- > 0;) {
        *target = (uint16_t)find_below(self, owner->path[depth], path);
        if (*target != NO_STATE)
            return THRONG_OK;
        FOR_EACH_IN(child, states[owner->path[depth]].children)
            if (self->states[child].home == self->home)
                names[count++] = self->states[child].name;
    }
    return fail(self->error, THRONG_BAD_INPUT,
                "there is no state '%.64s' here; the nearest is '%s'. Reach into another branch with a path, "
                "as in fight.chase",
                path, count ? nearest_name(path, names, count) : "");
}

/* A state's steps come before its children, which may rely on their outputs. */
static throng_status check_way_in(const compiler *self, uint32_t target)
{
    const state *from = &self->made->states.rows[self->owner], *to = &self->made->states.rows[target];
    for (uint32_t depth = 1; depth < to->depth; depth++) {
        const state_source *passed = &self->states[to->path[depth]];
        if (from->path[depth] != to->path[depth] && is_given(cited_key(passed->keys, "do")))
            return fail(self->error, THRONG_BAD_INPUT,
                        "this would skip what '%s' does first; go to that state", passed->name);
    }
    return THRONG_OK;
}

static throng_status compile_destination(compiler *self, cited item, transition *made)
{
    static const char *const endings[] = {"success", "failure", NULL};
    const cited to = cited_key(item, "to"), end = cited_key(item, "end");
    if (!to.at == !end.at)
        return refuse(self, item, "transitions",
                      "each takes either 'to: STATE' or 'end: success' or failure");
    if (to.at) {
        TRY(blame_key(self, to, "to", find_target(self, to.at->text, &made->target)));
        return blame_key(self, to, "to", check_way_in(self, made->target));
    }
    uint32_t ending = 0;
    TRY(compile_choice(self, item, "end", endings, &ending));
    made->ends = ending ? OUTCOME_FAILURE : OUTCOME_SUCCESS;
    if (made->trigger == ON_SUCCESS || made->trigger == ON_FAILURE)
        return refuse(self, end, "end", "the state has ended by then; use 'to'");
    return THRONG_OK;
}

static throng_status compile_priority(compiler *self, cited item, float *priority)
{
    uint16_t made = 0;
    TRY(compile_key(self, item, "priority", &(port){.type = TYPE_NUMBER, .default_text = "0"}, &made));
    const term *value = &self->made->terms.rows[made];
    *priority = value->constant;
    if (value->number || !isfinite(*priority))
        return refuse(self, cited_key(item, "priority"), "priority", "takes a number or a knob, not a fact");
    return THRONG_OK;
}

static throng_status compile_transition(compiler *self, cited item)
{
    static const char *const keys[] = {"on", "when", "to", "end", "priority", "delay", NULL};
    TRY(check_keys(self, item, keys));
    transition made = {.owner = (uint16_t)self->owner, .target = NO_STATE, .condition = TEST_PASSES};
    const cited on = cited_key(item, "on");
    if (on.at)
        TRY(blame_key(self, on, "on", read_trigger(self, on.at->text, &made)));
    TRY(compile_destination(self, item, &made));
    TRY(compile_condition(self, item, "when", &made.condition, &made.text));
    TRY(compile_priority(self, item, &made.priority));
    TRY(compile_key(self, item, "delay", &(port){.type = TYPE_NUMBER}, &made.delay));
    if (made.delay != NO_TERM)
        TRY(blame_key(self, item, "delay", take_memory(self, 1, &made.place)));
    transition *row = NULL;
    TRY(blame_key(self, item, "transitions", ADD_ROW(self, self->made->transitions, &row)));
    *row = made;
    return THRONG_OK;
}

throng_status compile_transitions(compiler *self, cited list)
{
    for (uint32_t i = 0; i < item_count(list); i++)
        TRY(compile_transition(self, cited_item(list, i)));
    return THRONG_OK;
}
