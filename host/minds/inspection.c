/* A mind in words, and callers' questions about agents. */
#include <inttypes.h>

#include "minds/abilities.h"
#include "minds/compiler.h"
#include "minds/thinker.h"

enum { LINE_SIZE = 512 };

void name_figure(const actor_list *actors, const throng_scene *scene, throng_id id, char *name, size_t size)
{
    const actor *one = actors_get(actors, id);
    const id_table *ids = &actors->agents->ids;
    if (one && one->name[0])
        text_format(name, size, "%s", one->name);
    else if (one)
        text_format(name, size, "%s %u", one->def.clue ? "clue" : "actor", slot_of_id(id));
    else if (!is_actor(id) && ids_is_living(ids, id))
        text_format(name, size, "%s %" PRIu64, throng_scene_kind_name(scene, ids_kind(ids, slot_of_id(id))),
                    id);
    else
        text_format(name, size, "%s", id ? "one that is gone" : "nobody");
}

static void describe_fact(thinker *mind, const throng_scene *scene, const shown_fact *fact, description *text)
{
    if (fact->type == TYPE_ROUTE)
        return;
    char name[2 * NAME_SIZE];
    text_format(name, sizeof name, "fact %s", tree_text(mind->tree, fact->text));
    const throng_value value = value_of(mind, &mind->terms[fact->term], fact->type);
    char who[2 * NAME_SIZE];
    name_figure(mind->around->actors, scene, fact->type == TYPE_AGENT ? value.agent : 0, who, sizeof who);
    if (fact->type == TYPE_SWITCH)
        describe(text, name, "%s", value.number != 0 ? "true" : "false");
    else if (fact->type == TYPE_NUMBER)
        describe(text, name, "%.3g", value.number);
    else if (fact->type == TYPE_NAME)
        describe(text, name, "%s",
                 value.number < 0 ? "none" : name_in_set(&fact->names, scene, (uint32_t)value.number));
    else if (fact->type == TYPE_POINT && !isnan(value.point[0]))
        describe(text, name, "%.2f, %.2f, %.2f m", value.point[0], value.point[1], value.point[2]);
    else
        describe(text, name, "%s", fact->type == TYPE_POINT ? "nowhere" : who);
}

static void describe_tasks(const thinker *mind, description *text)
{
    char list[LINE_SIZE] = "";
    for (uint32_t depth = 0; depth <= mind->leaf->depth; depth++) {
        const state *one = &mind->tree->states.rows[mind->leaf->path[depth]];
        for (uint32_t index = one->meanwhile.first; index < one->steps.end; index++) {
            const term *task = &mind->terms[mind->tree->tasks.rows[index]];
            if (mind->memory[task->place] == TASK_UNDER_WAY)
                text_add_to_list(list, sizeof list, task->word->name);
        }
    }
    describe(text, "tasks", "%s", list[0] ? list : "none");
}

static void explain_transition(const state_tree *tree, const throng_scene *scene, const transition *way,
                               char why[LINE_SIZE])
{
    static const char *const plain[] = {
        [ON_TICK] = "tick", [ON_SUCCESS] = "success", [ON_FAILURE] = "failure"};
    const char *on =
        way->trigger < ON_EVENT
            ? plain[way->trigger]
            : name_in_set(way->trigger == ON_EVENT ? &event_names : &signal_names, scene, way->detail);
    text_format(why, LINE_SIZE, "%s has a transition on %s%s%s",
                tree_text(tree, tree->states.rows[way->owner].label), on, way->text ? " when " : "",
                tree_text(tree, way->text));
}

static void explain(const thinker *mind, const throng_scene *scene, char why[LINE_SIZE])
{
    const state_tree *tree = mind->tree;
    const uint32_t because = mind->row->cause & 0xFF, concerned = mind->row->cause >> 8;
    if (because == REASON_TRANSITION && concerned < tree->transitions.count) {
        explain_transition(tree, scene, &tree->transitions.rows[concerned], why);
        return;
    }
    const state *one = &tree->states.rows[concerned < tree->states.count ? concerned : 0];
    const char *label = tree_text(tree, one->label);
    if (because == REASON_OUTRANKED)
        text_format(why, LINE_SIZE, "%s came first%s%s", label, one->when_text ? ", with " : "",
                    tree_text(tree, one->when_text));
    else if (because == REASON_ENDED + OUTCOME_LAPSE)
        text_format(why, LINE_SIZE, "%s no longer applied%s%s", label,
                    one->stays_text ? ", for want of " : "", tree_text(tree, one->stays_text));
    else if (because > REASON_ENDED)
        text_format(why, LINE_SIZE, "%s %s", label,
                    because == REASON_ENDED + OUTCOME_SUCCESS ? "succeeded" : "failed");
    else
        text_format(why, LINE_SIZE, "it was the first choice");
}

void minds_describe(minds *self, const throng_scene *scene, uint32_t slot, description *text)
{
    thinker mind;
    thinker_start(&mind, self, &self->tables.trees[ids_kind(&self->around->agents->ids, slot)], slot);
    if (!mind.leaf)
        return;
    describe(text, "mode", "%s", throng_mode_name(mind.leaf->mode));
    describe_tasks(&mind, text);
    const uint32_t ability = abilities_current(self->around->abilities, slot);
    if (ability != NO_ENTRY)
        describe(text, "ability", "%s, %s", throng_scene_entry_name(scene, ability_collection.name, ability),
                 abilities_use_of(self->around->abilities, slot)->phase == USE_WINDING_UP ? "winding up"
                                                                                          : "recovering");
    char why[LINE_SIZE];
    explain(&mind, scene, why);
    describe(text, "last change", "%.2f s ago, from %s", (double)seconds_since(&mind, mind.row->changed_at),
             self->tables.labels[mind.row->left]);
    describe(text, "because", "%s", why);
    for (uint32_t i = 0; i < mind.tree->shown.count; i++)
        describe_fact(&mind, scene, &mind.tree->shown.rows[i], text);
}

static throng_status answer(minds *self, const throng_scene *scene, const throng_id *ids, uint32_t count,
                            const char *expression, state_tree *questions, throng_value *answers,
                            throng_error *error)
{
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++)
        TRY(trees_compile_question(scene, self->own, kind, expression, &questions[kind], error));
    id_cursor cursor = ids_cursor(ids);
    for (uint32_t i = 0, slot = 0; i < count; i++) {
        ids_next_slots(&self->around->agents->ids, &cursor, &slot, 1);
        const state_tree *question = &questions[ids_kind(&self->around->agents->ids, slot)];
        const shown_fact *asked = &question->shown.rows[question->shown.count - 1];
        thinker mind;
        thinker_start(&mind, self, question, slot);
        answers[i] = value_of(&mind, &mind.terms[asked->term], asked->type);
    }
    return THRONG_OK;
}

throng_status minds_ask(minds *self, const throng_scene *scene, const throng_id *ids, uint32_t count,
                        const char *expression, throng_value *answers, throng_error *error)
{
    state_tree questions[THRONG_MAX_KINDS] = {0};
    const throng_status status = answer(self, scene, ids, count, expression, questions, answers, error);
    for (uint32_t kind = 0; kind < THRONG_MAX_KINDS; kind++)
        state_tree_destroy(&questions[kind]);
    return status;
}
