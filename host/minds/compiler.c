/* Compiles trees in two passes: first the states' places, so that any transition can name any of them, and
 * then their contents, from the root down. */
#include "minds/compiler.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include <throng/minds.h>

#include "config/outline.h"
#include "config/scene.h"
#include "minds/compiling.h"
#include "minds/records.h"

static const char *const state_keys[] = {"when",  "while",    "firm",   "do",    "meanwhile", "states",
                                         "use",   "select",   "weight", "score", "margin",    "transitions",
                                         "retry", "cooldown", "mode",   NULL};

static state *state_at(const compiler *self, uint32_t index)
{
    return &self->made->states.rows[index];
}

static cited part_of(const tree_source *source, uint32_t part)
{
    return source ? (cited){&source->outlines[part], source->outlines[part].root} : (cited){0};
}

/* Adds a state under the owner, or the root if there is none yet. */
static throng_status add_state(compiler *self, state_source source)
{
    const uint32_t index = self->made->states.count;
    state made = {.when = TEST_PASSES, .stays = TEST_PASSES, .entered = NO_PLACE};
    char label[(MOST_DEPTH + 1) * NAME_SIZE];
    text_format(label, sizeof label, "%s", source.name);
    memset(made.path, 0xFF, sizeof made.path);
    if (index > 0) {
        const state *parent = state_at(self, self->owner);
        if (index == MOST_STATES || parent->depth + 1 == MOST_DEPTH)
            return fail(self->error, THRONG_BAD_INPUT,
                        "a tree, with those that it uses, is limited to %d states and %d levels, and may not "
                        "use itself",
                        MOST_STATES - 1, MOST_DEPTH - 1);
        TRY(check_name(source.name, strlen(source.name), self->error));
        memcpy(made.path, parent->path, sizeof made.path);
        made.depth = (uint8_t)(parent->depth + 1);
        text_format(label, sizeof label, "%s.%s", tree_text(self->made, parent->label), source.name);
    }
    made.path[made.depth] = (uint16_t)index;
    TRY(add_text(self, label, &made.label));
    state *row = NULL;
    TRY(ADD_ROW(self, self->made->states, &row));
    *row = made;
    self->states[index] = source;
    return THRONG_OK;
}

static throng_status find_used_tree(compiler *self, state_source *source)
{
    const cited use = cited_key(source->keys, "use");
    if (!use.at)
        return THRONG_OK;
    if (cited_key(source->keys, "states").at || cited_key(source->keys, "select").at)
        return refuse(self, use, "use", "the used tree gives the states and how to select; drop those keys");
    uint32_t entry = 0;
    TRY(blame_key(self, use, "use",
                  scene_find_entry(self->scene, &tree_collection, use.at->text, &entry, self->error)));
    source->used = &self->sources[entry];
    return THRONG_OK;
}

/* The first pass, for the owner. */
static throng_status place_children(compiler *self)
{
    state_source *source = &self->states[self->owner];
    self->blamed = self->owner;
    TRY(check_keys(self, source->keys, state_keys));
    TRY(find_used_tree(self, source));
    const cited states =
        source->used ? part_of(source->used, TREE_STATES) : cited_key(source->keys, "states");
    if (is_given(states) && states.at->type != NODE_MAP)
        return refuse(self, states, "states", "must be a map from each state's name to its keys");
    const uint16_t first = (uint16_t)self->made->states.count;
    for (uint32_t i = 0; is_given(states) && i < states.at->count; i++) {
        const node_entry pair = states.at->entries[i];
        const state_source child = {pair.key->text,
                                    {states.file, pair.key},
                                    {states.file, pair.value},
                                    .home = source->used ? source->used : source->home};
        TRY(blame_key(self, child.key, child.name, add_state(self, child)));
    }
    state_at(self, self->owner)->children = (span){first, (uint16_t)self->made->states.count};
    return THRONG_OK;
}

static bool is_continuous(selector select)
{
    return select == SELECT_LADDER || select == SELECT_UTILITY;
}

/* What is asked of a child before it is entered belongs to its parent, the owner, which is active then. */
static throng_status compile_entry(compiler *self, uint32_t index)
{
    const selector select = state_at(self, self->owner)->select;
    state *child = state_at(self, index);
    const cited keys = self->states[index].keys;
    self->blamed = index;
    if (select != SELECT_RANDOM && cited_key(keys, "weight").at)
        return refuse(self, cited_key(keys, "weight"), "weight", "counts only under 'select: random'");
    if (select != SELECT_UTILITY && cited_key(keys, "score").at)
        return refuse(self, cited_key(keys, "score"), "score", "counts only under 'select: utility'");
    TRY(compile_condition(self, keys, "when", &child->when, &child->when_text));
    if (is_continuous(select)) {
        child->stays = child->when;
        child->stays_text = child->when_text;
    }
    const bool is_random = select == SELECT_RANDOM;
    return compile_key(self, keys, is_random ? "weight" : "score",
                       &(port){.type = TYPE_NUMBER, .default_text = is_random ? "1" : "0"}, &child->score);
}

/* The state's own keys are in its home's names, and what a used tree adds is in that tree's. */
static throng_status compile_work(compiler *self, state *own, const state_source *source)
{
    const state_tree *made = self->made;
    own->meanwhile.first = (uint16_t)made->tasks.count;
    TRY(compile_tasks(self, cited_key(source->keys, "meanwhile"), "meanwhile"));
    self->home = source->used;
    TRY(compile_tasks(self, part_of(source->used, TREE_MEANWHILE), "meanwhile"));
    own->meanwhile.end = own->steps.first = (uint16_t)made->tasks.count;
    own->transitions.first = (uint16_t)made->transitions.count;
    TRY(compile_transitions(self, part_of(source->used, TREE_TRANSITIONS)));
    self->home = source->home;
    TRY(compile_tasks(self, cited_key(source->keys, "do"), "do"));
    TRY(compile_transitions(self, cited_key(source->keys, "transitions")));
    own->steps.end = (uint16_t)made->tasks.count;
    own->transitions.end = (uint16_t)made->transitions.count;
    return THRONG_OK;
}

static throng_status compile_manner(compiler *self, state *own, const state_source *source)
{
    const cited keys = source->keys;
    uint32_t select = source->used ? source->used->select : SELECT_LADDER;
    TRY(compile_choice(self, keys, "select", selector_names, &select));
    own->select = (selector)select;
    TRY(compile_choice(self, keys, "mode", mode_names, &own->mode));
    TRY(compile_condition(self, keys, "while", &own->stays, &own->stays_text));
    TRY(compile_condition(self, keys, "firm", &own->firm, NULL));
    TRY(compile_key(self, keys, "margin", &(port){.type = TYPE_NUMBER, .default_text = "0"}, &own->margin));
    TRY(compile_key(self, keys, "retry", &(port){.type = TYPE_NUMBER, .default_text = "1"}, &own->retry));
    return compile_key(self, keys, "cooldown", &(port){.type = TYPE_NUMBER}, &own->cooldown);
}

/* The second pass. A frame is whole before the children's, which overlap each other, are put after it. */
static throng_status compile_state(compiler *self, uint32_t index)
{
    state *own = state_at(self, index);
    const state_source *source = &self->states[index];
    const uint32_t named = self->named_count;
    self->owner = self->blamed = index;
    self->home = source->home;
    own->timers.first = (uint16_t)self->made->timers.count;
    TRY(compile_work(self, own, source));
    TRY(compile_manner(self, own, source));
    self->home = source->used ? source->used : source->home;
    FOR_EACH_IN(child, own->children)
        TRY(compile_entry(self, child));
    own->timers.end = (uint16_t)self->made->timers.count;
    own->needs_child = own->children.end > own->children.first && own->steps.end == own->steps.first &&
                       self->named_count == named;
    if (own->frame.end > self->made->bars)
        self->made->bars = own->frame.end;
    FOR_EACH_IN(child, own->children) {
        state_at(self, child)->frame = (span){own->frame.end, own->frame.end};
        state_at(self, child)->mode = own->mode;
        TRY(compile_state(self, child));
    }
    self->named_count = named;
    return THRONG_OK;
}

static uint64_t mix_text(uint64_t hash, const char *text)
{
    return XXH3_64bits_withSeed(text, strlen(text), hash);
}

static uint64_t shape_of(const state_tree *made)
{
    uint64_t hash = 1;
    for (const state *own = made->states.rows; own < made->states.rows + made->states.count; own++) {
        const span spans[] = {own->frame, own->timers, own->transitions, own->meanwhile, own->steps};
        hash = XXH3_64bits_withSeed(spans, sizeof spans,
                                    mix_text(hash + own->entered, tree_text(made, own->label)));
    }
    for (uint32_t i = 0; i < made->tasks.count; i++) {
        const term *task = &made->terms.rows[made->tasks.rows[i]];
        hash = mix_text(hash + task->place, task->word->name);
    }
    return hash;
}

static uint64_t content_of(const state_tree *made)
{
    uint64_t hash = XXH3_64bits(made->points.rows, made->points.count * sizeof(world_point));
    for (const term *use = made->terms.rows; use < made->terms.rows + made->terms.count; use++) {
        hash = XXH3_64bits_withSeed(use->inputs, sizeof use->inputs, hash + use->place);
        hash = XXH3_64bits_withSeed(&use->constant, sizeof use->constant, hash);
        hash = mix_text(hash, use->word ? use->word->name : "");
    }
    for (uint32_t i = 0; i < made->states.count; i++)
        hash = hash * 31 + made->states.rows[i].select;
    for (const transition *way = made->transitions.rows;
         way < made->transitions.rows + made->transitions.count; way++)
        hash = (hash * 31 + way->target) * 31 + way->trigger;
    return hash;
}

static throng_status start_tree(compiler *self, uint32_t kind, const tree_source *source, state_tree *made)
{
    self->kind = kind;
    self->made = made;
    self->owner = self->blamed = 0;
    uint32_t no_text = 0;
    TRY(add_text(self, "", &no_text));
    return add_state(self, (state_source){source ? source->name : "", .used = source});
}

static throng_status check_facts(compiler *self, const tree_source *source)
{
    const cited facts = part_of(source, TREE_FACTS);
    if (is_given(facts) && facts.at->type != NODE_MAP)
        return refuse(self, facts, "facts", "must be a map from each name to its expression");
    for (uint32_t i = 0; is_given(facts) && i < facts.at->count; i++) {
        const cited key = {facts.file, facts.at->entries[i].key};
        TRY(blame_key(self, key, "facts", check_name(key.at->text, strlen(key.at->text), self->error)));
        if (vocabulary_find(self->own, key.at->text, false))
            return refuse(self, key, "facts", "'%s' is a fact already; choose another name", key.at->text);
    }
    return THRONG_OK;
}

static throng_status compile_tree(compiler *self, uint32_t kind, const tree_source *source, state_tree *made)
{
    TRY(start_tree(self, kind, source, made));
    TRY(check_facts(self, source));
    for (; self->owner < made->states.count; self->owner++)
        TRY(place_children(self));
    TRY(compile_state(self, 0));
    made->shape = shape_of(made);
    made->content = content_of(made);
    return THRONG_OK;
}

static throng_status open_sources(const throng_scene *scene, tree_source *sources, throng_error *error)
{
    for (uint32_t entry = 0; entry < scene_entry_count(scene, &tree_collection); entry++) {
        tree_settings settings;
        scene_read(scene, &tree_knobs, entry, &settings);
        sources[entry].name = scene_entry_name(scene, &tree_collection, entry);
        sources[entry].select = (selector)settings.select;
        for (uint32_t part = 0; part < TREE_OUTLINES; part++)
            TRY(outline_open(scene, settings.outlines[part], &sources[entry].outlines[part], error));
    }
    return THRONG_OK;
}

static throng_status check_signals(const throng_scene *scene, throng_error *error)
{
    signal_settings signals;
    scene_read(scene, &signal_knobs, 0, &signals);
    if (signals.names.count > MOST_SIGNALS)
        return fail(error, THRONG_BAD_INPUT, "signals: the list is over the limit of %d", MOST_SIGNALS);
    for (uint32_t i = 0, number = 0; i < signals.names.count; i++)
        if (find_in_set(&event_names, scene, signals.names.items[i].text, &number))
            return fail(error, THRONG_BAD_INPUT, "signals: '%s' is a built-in event; choose another name",
                        signals.names.items[i].text);
    return THRONG_OK;
}

static throng_status compile_all(compiler *self, state_tree *trees)
{
    bool compiled[MOST_TREES] = {0};
    for (uint32_t kind = 0; kind < throng_scene_kind_count(self->scene); kind++) {
        mind_settings settings;
        scene_read(self->scene, &mind_knobs, kind, &settings);
        if (settings.tree == NO_ENTRY)
            continue;
        TRY(compile_tree(self, kind, &self->sources[settings.tree], &trees[kind]));
        compiled[settings.tree] = true;
    }
    for (uint32_t entry = 0; entry < scene_entry_count(self->scene, &tree_collection); entry++) {
        state_tree unused = {0};
        const throng_status status =
            compiled[entry] ? THRONG_OK : compile_tree(self, NO_ENTRY, &self->sources[entry], &unused);
        state_tree_destroy(&unused);
        TRY(status);
    }
    return THRONG_OK;
}

throng_status trees_compile(const throng_scene *scene, const throng_vocabulary *own,
                            state_tree trees[THRONG_MAX_KINDS], throng_error *error)
{
    TRY(check_signals(scene, error));
    if (scene_entry_count(scene, &tree_collection) == 0)
        return THRONG_OK;
    tree_source sources[MOST_TREES] = {{0}};
    throng_status status = open_sources(scene, sources, error);
    if (status == THRONG_OK)
        status = compile_all(&(compiler){scene, own, sources, .error = error}, trees);
    for (uint32_t entry = 0; entry < MOST_TREES; entry++)
        for (uint32_t part = 0; part < TREE_OUTLINES; part++)
            document_destroy(&sources[entry].outlines[part]);
    return status;
}

throng_status trees_compile_question(const throng_scene *scene, const throng_vocabulary *own, uint32_t kind,
                                     const char *expression, state_tree *question, throng_error *error)
{
    compiler build = {scene, own, .error = error};
    operand answer;
    TRY(start_tree(&build, kind, NULL, question));
    TRY(compile_text(&build, expression, NULL, &answer));
    if (state_at(&build, 0)->frame.end > 0 || answer.type == TYPE_ROUTE)
        return fail(error, THRONG_BAD_INPUT, "only a tree can use for, steady, elapsed or a list of points");
    return show_fact(&build, "", answer);
}

throng_status throng_vocabulary_check(const throng_vocabulary *vocabulary, const throng_scene *scene,
                                      throng_error *error)
{
    if (!scene)
        return fail(error, THRONG_BAD_INPUT, "throng_vocabulary_check: the scene is NULL");
    state_tree trees[THRONG_MAX_KINDS] = {0};
    const throng_status status = trees_compile(scene, vocabulary, trees, error);
    for (uint32_t kind = 0; kind < THRONG_MAX_KINDS; kind++)
        state_tree_destroy(&trees[kind]);
    return status;
}
