/* Finds what a name in an expression stands for: one of an expected set, a task's output, one of the tree's
 * own facts, a word, or a knob. */
#include <string.h>

#include "base/spelling.h"
#include "config/knob_path.h"
#include "config/layers.h"
#include "minds/compiling.h"
#include "minds/operators.h"

const char *name_in_set(const name_set *set, const throng_scene *scene, uint32_t number)
{
    if (set->collection)
        return throng_scene_entry_name(scene, set->collection->name, number);
    if (set->name)
        return set->name(scene, number);
    for (uint32_t i = 0; i < number; i++)
        if (!set->choices[i])
            return NULL;
    return set->choices[number];
}

bool find_in_set(const name_set *set, const throng_scene *scene, const char *name, uint32_t *number)
{
    const char *other = NULL;
    for (*number = 0; (other = name_in_set(set, scene, *number)); ++*number)
        if (strcmp(other, name) == 0)
            return true;
    return false;
}

/* The tree's own facts: a map, or NULL. */
static const node *own_facts(const compiler *self)
{
    const node *facts = self->home && !self->is_default ? self->home->outlines[TREE_FACTS].root : NULL;
    return facts && facts->type == NODE_MAP ? facts : NULL;
}

static bool can_read(const compiler *self, const named_task *task)
{
    return task->home == self->home && !self->is_default;
}

static const word *word_of(const compiler *self, const named_task *task)
{
    return self->made->terms.rows[task->term].word;
}

typedef struct nearest {
    const char *to;
    size_t distance;
    char name[3 * NAME_SIZE];
} nearest;

static void consider(nearest *best, const char *name)
{
    const size_t distance = spelling_distance(best->to, name, strlen(name));
    if (distance >= best->distance)
        return;
    best->distance = distance;
    text_format(best->name, sizeof best->name, "%s", name);
}

static void consider_data(const compiler *self, nearest *best)
{
    for (uint32_t i = 0; own_facts(self) && i < own_facts(self)->count; i++)
        consider(best, own_facts(self)->entries[i].key->text);
    for (const named_task *task = self->named; task < self->named + self->named_count; task++)
        for (uint32_t i = 0; i < THRONG_MAX_OUTPUTS && word_of(self, task)->outputs[i].name; i++) {
            char name[sizeof best->name];
            text_format(name, sizeof name, "%s.%s", task->name, word_of(self, task)->outputs[i].name);
            if (can_read(self, task))
                consider(best, name);
        }
    for (uint32_t table = WORLD_TABLE; table <= KIND_TABLE; table++)
        for (uint32_t row = 0; row < self->scene->tables[table].row_count; row++) {
            const char *name = self->scene->tables[table].rows[row].knob.name;
            consider(best, inside_section(name, "parameters") ? inside_section(name, "parameters") : name);
        }
}

throng_status refuse_word(const compiler *self, const char *name, bool is_task, const name_set *hint)
{
    if (!hint && vocabulary_find(self->own, name, !is_task))
        return fail(self->error, THRONG_BAD_INPUT, "'%s' is a %s, not a %s", name, is_task ? "fact" : "task",
                    is_task ? "task" : "fact");
    nearest best = {name, .distance = SIZE_MAX};
    if (hint) {
        for (uint32_t i = 0; name_in_set(hint, self->scene, i); i++)
            consider(&best, name_in_set(hint, self->scene, i));
        return fail(self->error, THRONG_BAD_INPUT,
                    best.name[0] ? "there is no %s '%.64s'; the nearest is '%s'"
                                 : "there is no %s '%.64s'; the scene declares none%s",
                    hint->noun, name, best.name);
    }
    const word *known = NULL;
    for (uint32_t i = 0; (known = vocabulary_word(self->own, i)); i++)
        if ((known->type == TYPE_TASK) == is_task)
            consider(&best, known->name);
    if (!is_task)
        consider_data(self, &best);
    return fail(self->error, THRONG_BAD_INPUT, "there is no %s '%.64s'; the nearest is '%s'",
                is_task ? "task" : "fact, knob or earlier task's output", name, best.name);
}

throng_status show_fact(compiler *self, const char *name, operand value)
{
    state_tree *made = self->made;
    for (uint32_t i = 0; i < made->shown.count; i++)
        if (strcmp(tree_text(made, made->shown.rows[i].text), name) == 0)
            return THRONG_OK;
    shown_fact *row = NULL;
    TRY(ADD_ROW(self, made->shown, &row));
    *row = (shown_fact){.type = value.type, .names = value.names, .term = value.term};
    return add_text(self, name, &row->text);
}

static throng_status add_name(compiler *self, const name_set *set, uint32_t number, operand *result)
{
    if (set->name == event_names.name && number < 64)
        self->made->events |= (uint64_t)1 << number;
    TRY(add_constant(self, number == NO_ENTRY ? -1 : (float)number, TYPE_NAME, result));
    result->names = *set;
    return THRONG_OK;
}

static throng_status add_output(compiler *self, const named_task *task, uint32_t output, operand *result)
{
    const term *source = &self->made->terms.rows[task->term];
    return add_term(self, output_term(source, output), source->word->outputs[output].type, result);
}

/* "TASK.OUTPUT", or the task's name alone for its first output. The innermost task of a name counts. */
static const named_task *find_output(const compiler *self, const char *name, uint32_t *output)
{
    for (uint32_t i = self->named_count; i-- > 0;) {
        const named_task *task = &self->named[i];
        const port *outputs = word_of(self, task)->outputs;
        const char *part = strcmp(name, task->name) == 0 ? outputs[0].name : inside_section(name, task->name);
        for (*output = 0; part && *output < THRONG_MAX_OUTPUTS && outputs[*output].name; ++*output)
            if (can_read(self, task) && strcmp(outputs[*output].name, part) == 0)
                return task;
    }
    return NULL;
}

static throng_status add_knob(compiler *self, const scene_table *table, uint32_t row, operand *result)
{
    const knob *about = &table->rows[row].knob;
    const statement *value = table->collection && self->kind == NO_ENTRY
                                 ? table->rows[row].fallback
                                 : layers_resolve(table, table->collection ? self->kind : 0, row).value;
    knob_points points = {&value->numbers, 1};
    switch (about->type) {
    case THRONG_KNOB_REAL:
    case THRONG_KNOB_INTEGER:
    case THRONG_KNOB_SWITCH:
        return add_constant(self, (float)value->numbers[0],
                            about->type == THRONG_KNOB_SWITCH ? TYPE_SWITCH : TYPE_NUMBER, result);
    case THRONG_KNOB_CHOICE:
    case THRONG_KNOB_REFERENCE:
        return add_name(self,
                        &(name_set){about->refers_to ? about->refers_to->noun : "choice", about->choices,
                                    .collection = about->refers_to},
                        (uint32_t)(int64_t)value->numbers[0], result);
    case THRONG_KNOB_POINTS:
        statement_read(value, about, &points);
        return add_points(self, points, TYPE_ROUTE, result);
    case THRONG_KNOB_VECTOR:
        return add_points(self, points, TYPE_POINT, result);
    default:
        return fail(self->error, THRONG_BAD_INPUT, "the knob %s holds text, which a tree cannot use",
                    about->name);
    }
}

/* First letters rule out most of the hundreds of knobs. */
static bool stands_for(const char *name, const char *whole)
{
    static const char section[] = "parameters";
    const char *part = whole[0] == section[0] ? inside_section(whole, section) : NULL;
    return (whole[0] == name[0] && strcmp(whole, name) == 0) || (part && strcmp(part, name) == 0);
}

/* The kind's or the world's. A parameter needs no prefix, and "knobs." reaches one that a fact hides. */
static const scene_table *find_knob(const throng_scene *scene, const char *name, uint32_t *row)
{
    if (inside_section(name, "knobs"))
        name = inside_section(name, "knobs");
    for (const scene_table *table = scene->tables; table <= &scene->tables[KIND_TABLE]; table++)
        for (*row = 0; *row < table->row_count; ++*row)
            if (stands_for(name, table->rows[*row].knob.name))
                return table;
    return NULL;
}

static throng_status add_bare_word(compiler *self, const word *used, operand *result)
{
    operand inputs[THRONG_MAX_INPUTS] = {{0}};
    uint32_t count = 0;
    for (; count < THRONG_MAX_INPUTS && used->inputs[count].name; count++)
        TRY(compile_default(self, used, &used->inputs[count], &inputs[count]));
    TRY(apply_word(self, used, inputs, count, result));
    return used->pure || used == elapsed_word ? THRONG_OK : show_fact(self, used->name, *result);
}

static throng_status add_own_fact(compiler *self, const char *name, const node *source, operand *result)
{
    const bool is_outermost = self->nesting <= 1;
    const throng_status status = compile_node(self, source, NULL, result);
    if (status == THRONG_OK)
        return show_fact(self, name, *result);
    return is_outermost ? document_blame(&self->home->outlines[TREE_FACTS], source, name, status, self->error)
                        : status;
}

throng_status compile_name(compiler *self, const char *name, const name_set *hint, operand *result)
{
    uint32_t number = 0;
    if (hint && find_in_set(hint, self->scene, name, &number))
        return add_name(self, hint, number, result);
    if (hint && hint->collection && strcmp(name, "none") == 0)
        return add_name(self, hint, NO_ENTRY, result);
    const named_task *task = find_output(self, name, &number);
    if (task)
        return add_output(self, task, number, result);
    const node *definition = own_facts(self) ? node_find(own_facts(self), name) : NULL;
    if (definition)
        return add_own_fact(self, name, definition, result);
    const word *used = vocabulary_find(self->own, name, false);
    if (used)
        return add_bare_word(self, used, result);
    const scene_table *table = find_knob(self->scene, name, &number);
    return table ? add_knob(self, table, number, result) : refuse_word(self, name, false, hint);
}
