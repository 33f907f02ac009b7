/* The lists of built-in words, and vocabularies of a caller's own. */
#include <stdlib.h>
#include <string.h>

#include "config/statement.h"
#include "minds/minds.h"
#include "minds/words.h"

/* In the order that they are shown. */
static const word_list *const built_in[] = {
    &own_fact_words, &sense_words,    &ability_words, &function_words, &basic_tasks,
    &moving_tasks,   &roaming_tasks,  &query_tasks,   &approach_tasks, &pack_words,
    &squad_words,    &circling_tasks, &band_words,
};

/* Each word has a block of its own, since it points into itself. */
struct throng_vocabulary {
    caller_word *words[THRONG_MAX_WORDS];
    uint32_t count;
};

const word *vocabulary_word(const throng_vocabulary *own, uint32_t index)
{
    for (size_t list = 0; list < COUNT_OF(built_in); list++) {
        if (index < built_in[list]->count)
            return &built_in[list]->words[index];
        index -= (uint32_t)built_in[list]->count;
    }
    return own && index < own->count ? &own->words[index]->row : NULL;
}

/* Every edit of a knob looks up all the trees' words, and most differ in their first letter. */
static bool is_named(const word *row, const char *name, bool is_task)
{
    return row->name[0] == name[0] && (row->type == TYPE_TASK) == is_task && strcmp(row->name, name) == 0;
}

/* A caller's word comes first, so that a later release's new word cannot break a program. */
const word *vocabulary_find(const throng_vocabulary *own, const char *name, bool is_task)
{
    for (uint32_t i = 0; own && i < own->count; i++)
        if (is_named(&own->words[i]->row, name, is_task))
            return &own->words[i]->row;
    for (size_t list = 0; list < COUNT_OF(built_in); list++)
        for (size_t i = 0; i < built_in[list]->count; i++)
            if (is_named(&built_in[list]->words[i], name, is_task))
                return &built_in[list]->words[i];
    return NULL;
}

const char *throng_type_name(uint32_t type)
{
    static const char *const names[] = {"switch", "number", "point", "agent", "task", "name", "points"};
    return type < COUNT_OF(names) ? names[type] : NULL;
}

void throng_word_init(throng_word *described, uint32_t size)
{
    if (!described || size < sizeof described->size)
        return;
    memset(described, 0, size);
    described->size = size;
}

throng_status throng_vocabulary_create(throng_vocabulary **vocabulary, throng_error *error)
{
    if (!vocabulary)
        return fail(error, THRONG_BAD_INPUT, "the place for the vocabulary is NULL");
    *vocabulary = calloc(1, sizeof **vocabulary);
    return *vocabulary ? THRONG_OK : fail_no_memory(error);
}

void throng_vocabulary_destroy(throng_vocabulary *vocabulary)
{
    for (uint32_t i = 0; vocabulary && i < vocabulary->count; i++)
        free(vocabulary->words[i]);
    free(vocabulary);
}

static throng_status keep_name(const char *name, char kept[NAME_SIZE], throng_error *error)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    static const char *const reserved[] = {"and", "or", "not", "for", "as"};
    bool is_valid = name && text_format(kept, NAME_SIZE, "%s", name) && strspn(name, letters) > 0;
    for (const char *at = name; is_valid && *at; at++)
        is_valid = strchr(letters, *at) || strchr("0123456789_.", *at);
    for (size_t i = 0; is_valid && i < COUNT_OF(reserved); i++)
        is_valid = strcmp(name, reserved[i]) != 0;
    if (!is_valid)
        return fail(
            error, THRONG_BAD_INPUT,
            "'%.64s' is not a name: use at most %d ASCII letters, digits, _ and dots, with a letter first, "
            "and none of and, or, not, for, as",
            name ? name : "", NAME_SIZE - 1);
    return THRONG_OK;
}

static throng_status keep_ports(const throng_port *given, uint32_t most, port *rows, char (*names)[NAME_SIZE],
                                throng_error *error)
{
    for (uint32_t i = 0; i < most && given[i].name; i++) {
        TRY(keep_name(given[i].name, names[i], error));
        if (given[i].type > TYPE_AGENT)
            return fail(error, THRONG_BAD_INPUT, "%s: a port is a switch, a number, a point or an agent",
                        names[i]);
        for (uint32_t other = 0; other < i; other++)
            if (strcmp(names[other], names[i]) == 0)
                return fail(error, THRONG_BAD_INPUT, "%s: two ports have that name", names[i]);
        rows[i] = (port){names[i], .type = given[i].type};
    }
    return THRONG_OK;
}

static throng_status keep_word(const throng_word *given, caller_word *kept, throng_error *error)
{
    TRY(keep_name(given->name, kept->name, error));
    if (given->type > TYPE_TASK || !given->run)
        return fail(error, THRONG_BAD_INPUT,
                    "%s: a word needs a function, and is a switch, a number, a point, an agent or a task",
                    kept->name);
    if (given->memory > THRONG_MAX_TASK_MEMORY ||
        (given->type != TYPE_TASK && (given->memory || given->outputs[0].name)))
        return fail(error, THRONG_BAD_INPUT, "%s: only a task has outputs and memory, and at most %d bytes",
                    kept->name, THRONG_MAX_TASK_MEMORY);
    word *row = &kept->row;
    *row = (word){kept->name, given->type, given->help ? given->help : "", .memory = given->memory,
                  .wakes = given->wakes};
    TRY(keep_ports(given->inputs, THRONG_MAX_INPUTS, row->inputs, kept->port_names, error));
    TRY(keep_ports(given->outputs, THRONG_MAX_OUTPUTS, row->outputs, kept->port_names + THRONG_MAX_INPUTS,
                   error));
    for (uint32_t i = 0; i < THRONG_MAX_INPUTS && given->inputs[i].name; i++) {
        const char *text = given->inputs[i].default_text;
        if (text && !text_format(kept->defaults[i], sizeof kept->defaults[i], "%s", text))
            return fail(error, THRONG_BAD_INPUT, "%s: a default is limited to %zu bytes", kept->name,
                        sizeof kept->defaults[i] - 1);
        row->inputs[i].default_text = text ? kept->defaults[i] : NULL;
    }
    kept->run = given->run;
    kept->context = given->context;
    caller_word_connect(row);
    return THRONG_OK;
}

static throng_status add_word(throng_vocabulary *self, const throng_word *given, caller_word *kept,
                              throng_error *error)
{
    TRY(keep_word(given, kept, error));
    for (uint32_t i = 0; i < self->count; i++)
        if (is_named(&self->words[i]->row, kept->name, given->type == TYPE_TASK))
            return fail(error, THRONG_BAD_INPUT, "%s: the vocabulary has that word already", kept->name);
    if (self->count == THRONG_MAX_WORDS)
        return fail(error, THRONG_BAD_INPUT, "a vocabulary is limited to %d words of your own",
                    THRONG_MAX_WORDS);
    self->words[self->count++] = kept;
    return THRONG_OK;
}

throng_status throng_vocabulary_add(throng_vocabulary *vocabulary, const throng_word *added,
                                    throng_error *error)
{
    if (!vocabulary || !added || added->size != sizeof *added)
        return fail(error, THRONG_BAD_INPUT,
                    "throng_vocabulary_add: an argument is NULL, or the word is not from throng_word_init");
    caller_word *kept = calloc(1, sizeof *kept);
    const throng_status status = kept ? add_word(vocabulary, added, kept, error) : fail_no_memory(error);
    if (status != THRONG_OK)
        free(kept);
    return status;
}

static void describe_ports(const port *rows, uint32_t most, throng_port *described)
{
    for (uint32_t i = 0; i < most; i++)
        described[i] = (throng_port){rows[i].name, rows[i].default_text,
                                     rows[i].names ? rows[i].names->noun : NULL, .type = rows[i].type};
}

static void describe_word(const word *row, throng_word *described)
{
    *described = (throng_word){sizeof *described,
                               row->type,
                               row->name,
                               row->help,
                               row->names ? row->names->noun : NULL,
                               .memory = row->memory,
                               .wakes = row->wakes || row->pure};
    describe_ports(row->inputs, THRONG_MAX_INPUTS, described->inputs);
    describe_ports(row->outputs, THRONG_MAX_OUTPUTS, described->outputs);
}

uint32_t throng_vocabulary_word(const throng_vocabulary *vocabulary, uint32_t index, throng_word *described)
{
    const word *row = vocabulary_word(vocabulary, index);
    if (!row || !described || described->size < sizeof *described)
        return 0;
    describe_word(row, described);
    return 1;
}

throng_status vocabulary_copy(const throng_vocabulary *original, throng_vocabulary **copy,
                              throng_error *error)
{
    *copy = NULL;
    if (original)
        TRY(throng_vocabulary_create(copy, error));
    for (uint32_t i = 0; original && i < original->count; i++) {
        throng_word described;
        describe_word(&original->words[i]->row, &described);
        described.run = original->words[i]->run;
        described.context = original->words[i]->context;
        TRY(throng_vocabulary_add(*copy, &described, error));
    }
    return THRONG_OK;
}
