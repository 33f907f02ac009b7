/* Turns a document's nodes into an outline's statement, and back. */
#include "config/outline.h"

#include <stdlib.h>
#include <string.h>

#include "config/layers.h"

typedef struct outline_place {
    uint32_t line;
    uint32_t column;
} outline_place;

/* With no room for its text and places, it only measures them. */
typedef struct flattener {
    char *text;
    outline_place *places;
    size_t length;
    uint32_t nodes;
    throng_error *error;
} flattener;

static void put_letters(flattener *out, const char *letters, size_t count)
{
    if (out->text)
        memcpy(out->text + out->length, letters, count);
    out->length += count;
}

static void put(flattener *out, const char *text)
{
    put_letters(out, text, strlen(text));
}

static throng_status put_scalar(flattener *out, const node *source)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    const char *text = source->text;
    const char *quote = text[strspn(text, plain)] != '\0' || spells_null(text) ? "\"" : "";
    put(out, quote);
    for (; *text; text++) {
        const bool is_space = *text == '\n' || *text == '\t';
        if (!is_space && (*text < ' ' || *text > '~'))
            return fail(out->error, THRONG_BAD_INPUT, "line %u has a character that is not plain ASCII",
                        source->line);
        put(out, *text == '"' || *text == '\\' ? "\\" : "");
        put_letters(out, is_space ? " " : text, 1);
    }
    put(out, quote);
    return THRONG_OK;
}

static void note_place(flattener *out, const node *source)
{
    if (out->places)
        out->places[out->nodes] = (outline_place){source->line, source->column};
    out->nodes++;
}

static throng_status put_key(flattener *out, const node *key)
{
    if (strlen(key->text) > MAX_OUTLINE_KEY)
        return fail(out->error, THRONG_BAD_INPUT, "the key on line %u is over the limit of %d bytes",
                    key->line, MAX_OUTLINE_KEY);
    note_place(out, key);
    TRY(put_scalar(out, key));
    put(out, ": ");
    return THRONG_OK;
}

static throng_status flatten(flattener *out, const node *source, uint32_t depth)
{
    if (depth > MAX_OUTLINE_DEPTH)
        return fail(out->error, THRONG_BAD_INPUT, "on line %u, the nesting is over the limit of %d levels",
                    source->line, MAX_OUTLINE_DEPTH);
    note_place(out, source);
    if (source->type == NODE_EMPTY) {
        put(out, "null");
    } else if (source->type == NODE_TEXT) {
        TRY(put_scalar(out, source));
    } else {
        put(out, source->type == NODE_MAP ? "{" : "[");
        for (uint32_t i = 0; i < source->count; i++) {
            put(out, i ? ", " : "");
            if (source->entries[i].key)
                TRY(put_key(out, source->entries[i].key));
            TRY(flatten(out, source->entries[i].value, depth + 1));
        }
        put(out, source->type == NODE_MAP ? "}" : "]");
    }
    if (out->length > MAX_OUTLINE_BYTES)
        return fail(out->error, THRONG_BAD_INPUT, "is over the limit of %d bytes", MAX_OUTLINE_BYTES);
    return THRONG_OK;
}

throng_status outline_from_node(const node *source, statement **made, throng_error *error)
{
    flattener measured = {.error = error};
    TRY(flatten(&measured, source, 0));
    const size_t item_bytes = measured.nodes * sizeof(outline_place);
    const size_t size = sizeof **made + item_bytes + measured.length + 1;
    statement *value = *made = calloc(1, size);
    if (!value)
        return fail_no_memory(error);
    value->item_bytes = item_bytes;
    value->size = size;
    return flatten(&(flattener){.text = (char *)value->data + item_bytes, (outline_place *)value->data},
                   source, 0);
}

throng_status outline_from_text(const char *text, statement **made, throng_error *error)
{
    document file;
    throng_status status = document_parse(&file, "the value", text, strlen(text), error);
    if (status == THRONG_OK)
        status = outline_from_node(file.root ? file.root : &(node){NODE_EMPTY, 1, .column = 1}, made, error);
    document_destroy(&file);
    return status;
}

/* The text has no alias, so its nodes were made in the order that they were flattened. */
throng_status outline_open(const throng_scene *scene, const statement *value, document *file,
                           throng_error *error)
{
    const char *text = statement_text(value);
    TRY(document_parse(file, layers_name(scene, value->layer), text, strlen(text), error));
    const outline_place *places = (const outline_place *)value->data;
    size_t left = value->item_bytes / sizeof *places;
    for (node *made = file->newest; made && left-- > 0; made = made->older) {
        made->line = places[left].line;
        made->column = places[left].column;
    }
    return THRONG_OK;
}
