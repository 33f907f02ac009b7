/* Adds rows to a tree's tables: terms, which are folded where they can be, and chains of tests. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "minds/compiling.h"
#include "minds/operators.h"
#include "minds/thinker.h"

void state_tree_destroy(state_tree *self)
{
    void *const tables[] = {self->states.rows, self->terms.rows,       self->tests.rows,
                            self->timers.rows, self->transitions.rows, self->tasks.rows,
                            self->points.rows, self->shown.rows,       self->texts.rows};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        free(tables[i]);
    *self = (state_tree){0};
}

throng_status add_row(compiler *self, void *table, size_t row_size, void *added)
{
    TABLE_OF(char) rows;
    memcpy(&rows, table, sizeof rows);
    if (rows.count >= MOST_TERMS)
        return fail(self->error, THRONG_BAD_INPUT,
                    "with its facts and used trees written out, the tree is over the limit of %d terms",
                    MOST_TERMS);
    TRY(grow_array(&rows.rows, &rows.room, rows.count + 1, row_size, self->error));
    void *row = memset(rows.rows + rows.count++ * row_size, 0, row_size);
    memcpy(table, &rows, sizeof rows);
    memcpy(added, &row, sizeof row);
    return THRONG_OK;
}

throng_status add_text(compiler *self, const char *text, uint32_t *place)
{
    state_tree *made = self->made;
    const size_t size = strlen(text) + 1;
    TRY(GROW_ARRAY(made->texts.rows, made->texts.room, made->texts.count + size, self->error));
    *place = made->texts.count;
    memcpy(made->texts.rows + *place, text, size);
    made->texts.count += (uint32_t)size;
    return THRONG_OK;
}

throng_status add_term(compiler *self, term added, uint32_t type, operand *result)
{
    term *row = NULL;
    TRY(ADD_ROW(self, self->made->terms, &row));
    *row = added;
    *result = (operand){(uint16_t)(self->made->terms.count - 1), .type = type};
    return THRONG_OK;
}

throng_status add_constant(compiler *self, float number, uint32_t type, operand *result)
{
    return add_term(self, (term){.constant = number}, type, result);
}

throng_status add_points(compiler *self, knob_points points, uint32_t type, operand *result)
{
    const term added = {.point = read_constant_point,
                        .place = (uint16_t)self->made->points.count,
                        .count = (uint16_t)points.count};
    for (uint32_t i = 0; i < points.count; i++) {
        world_point *row = NULL;
        TRY(ADD_ROW(self, self->made->points, &row));
        memcpy(row->at, points.items[i], sizeof row->at);
    }
    return add_term(self, added, type, result);
}

throng_status take_memory(compiler *self, uint32_t words, uint16_t *place)
{
    span *frame = &self->made->states.rows[self->owner].frame;
    if (frame->end + words > MOST_MEMORY_WORDS)
        return fail(self->error, THRONG_BAD_INPUT,
                    "this state and those round it need more than the limit of %d bytes an agent",
                    4 * MOST_MEMORY_WORDS);
    *place = frame->end;
    frame->end = (uint16_t)(frame->end + words);
    return THRONG_OK;
}

static const term *term_at(const compiler *self, uint32_t index)
{
    return &self->made->terms.rows[index];
}

static throng_status use_elapsed(compiler *self, term *added)
{
    state *owner = &self->made->states.rows[self->owner];
    if (owner->entered == NO_PLACE)
        TRY(take_memory(self, 1, &owner->entered));
    added->place = owner->entered;
    return THRONG_OK;
}

throng_status apply_word(compiler *self, const word *used, const operand *inputs, uint32_t count,
                         operand *result)
{
    if (used == steady_word)
        return add_timer(self, inputs[0], inputs[1], true, result);
    term added = {.word = used, .owner = (uint16_t)self->owner, .drifts = !used->wakes && !used->pure};
    if (used->point)
        added.point = used->point;
    else if (used->agent)
        added.agent = used->agent;
    else
        added.number = used->number;
    bool folds = used->pure;
    for (uint32_t i = 0; i < count; i++) {
        added.inputs[i] = inputs[i].term;
        folds = folds && !term_at(self, inputs[i].term)->number;
    }
    if (used == elapsed_word)
        TRY(use_elapsed(self, &added));
    if (folds)
        added = (term){.constant = used->number(&(thinker){.terms = self->made->terms.rows}, &added)};
    self->made->events |= used->events;
    TRY(add_term(self, added, used->type, result));
    if (used->names)
        result->names = *used->names;
    return THRONG_OK;
}

static bool is_same_set(const name_set *one, const name_set *other)
{
    return one->choices == other->choices && one->collection == other->collection && one->name == other->name;
}

static const char *type_phrase(uint32_t type, const name_set *names, char *text, size_t size)
{
    static const char *const phrases[] = {
        [TYPE_SWITCH] = "a condition", [TYPE_NUMBER] = "a number",        [TYPE_POINT] = "a point",
        [TYPE_AGENT] = "an agent",     [TYPE_ROUTE] = "a list of points",
    };
    if (type != TYPE_NAME)
        return phrases[type];
    text_format(text, size, "the name of one %s", names->noun);
    return text;
}

throng_status convert(compiler *self, const port *wanted, operand *value)
{
    if (value->type == wanted->type &&
        (value->type != TYPE_NAME || is_same_set(&value->names, wanted->names)))
        return THRONG_OK;
    const bool is_agent = value->type == TYPE_AGENT;
    if (wanted->type == TYPE_SWITCH && (is_agent || value->type == TYPE_POINT))
        return apply_word(self, &operators[is_agent ? OPERATOR_IS_SOMEBODY : OPERATOR_IS_SOMEWHERE], value, 1,
                          value);
    if (wanted->type == TYPE_POINT && is_agent)
        return apply_word(self, &operators[OPERATOR_PLACE_OF], value, 1, value);
    char phrases[2][64];
    return fail(self->error, THRONG_BAD_INPUT, "%s is needed, not %s",
                type_phrase(wanted->type, wanted->names, phrases[0], sizeof phrases[0]),
                type_phrase(value->type, &value->names, phrases[1], sizeof phrases[1]));
}

static bool is_operator(const term *use, uint32_t which)
{
    return use->word == &operators[which];
}

/* A comparison with a constant becomes a range for its other side, which saves a call. Any other switch is
 * tested for being 1. */
static test range_test(const compiler *self, uint16_t index, uint16_t no, uint16_t yes)
{
    const term *use = term_at(self, index);
    uint32_t which = OPERATOR_AT_MOST;
    while (which <= OPERATOR_MORE && !is_operator(use, which))
        which++;
    if (which > OPERATOR_MORE || term_at(self, use->inputs[1])->number ||
        !isfinite(term_at(self, use->inputs[1])->constant))
        return (test){1, 1, index, {no, yes}};
    const float bound = term_at(self, use->inputs[1])->constant;
    test made = {-INFINITY, INFINITY, use->inputs[0], {no, yes}};
    if (which != OPERATOR_AT_MOST && which != OPERATOR_LESS)
        made.least = which == OPERATOR_MORE ? nextafterf(bound, INFINITY) : bound;
    if (which != OPERATOR_AT_LEAST && which != OPERATOR_MORE)
        made.most = which == OPERATOR_LESS ? nextafterf(bound, -INFINITY) : bound;
    return which == OPERATOR_UNEQUAL ? (test){bound, bound, made.term, {yes, no}} : made;
}

/* From the end backwards, so that each test knows where both of its results lead. */
static throng_status add_tests(compiler *self, uint16_t index, uint16_t no, uint16_t yes, uint16_t *first)
{
    const term *use = term_at(self, index);
    if (!use->number || no == yes) {
        *first = use->constant != 0 ? yes : no;
        return THRONG_OK;
    }
    if (is_operator(use, OPERATOR_NOT))
        return add_tests(self, use->inputs[0], yes, no, first);
    if (is_operator(use, OPERATOR_AND) || is_operator(use, OPERATOR_OR)) {
        TRY(add_tests(self, use->inputs[1], no, yes, is_operator(use, OPERATOR_AND) ? &yes : &no));
        return add_tests(self, use->inputs[0], no, yes, first);
    }
    test *row = NULL;
    TRY(ADD_ROW(self, self->made->tests, &row));
    *row = range_test(self, index, no, yes);
    *first = (uint16_t)(self->made->tests.count - 1);
    return THRONG_OK;
}

throng_status add_condition(compiler *self, operand value, uint16_t *first)
{
    for (test *unused = NULL; self->made->tests.count < FIRST_TEST;)
        TRY(ADD_ROW(self, self->made->tests, &unused));
    return add_tests(self, value.term, TEST_FAILS, TEST_PASSES, first);
}

throng_status add_timer(compiler *self, operand condition, operand seconds, bool both_ways, operand *result)
{
    timer added = {.seconds = seconds.term, .both_ways = both_ways};
    TRY(add_condition(self, condition, &added.condition));
    TRY(take_memory(self, sizeof(timed_condition) / sizeof(uint32_t), &added.place));
    timer *row = NULL;
    TRY(ADD_ROW(self, self->made->timers, &row));
    *row = added;
    const term reading = {.number = read_timer,
                          .inputs = {condition.term},
                          .place = added.place,
                          .both_ways = both_ways,
                          .owner = (uint16_t)self->owner};
    return add_term(self, reading, TYPE_SWITCH, result);
}
