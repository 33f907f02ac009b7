/* Makes statements of every type from text, YAML and numbers. config/value.c does the numbers. */
#include "config/statement.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "config/outline.h"
#include "config/scene.h"
#include "config/value.h"

/* The items of a list while it is read: points or names. */
typedef struct item_list {
    void *items;
    uint32_t count;
} item_list;

static throng_status make(const statement *head, const void *items, const char *text, statement **made,
                          throng_error *error)
{
    const size_t text_bytes = strlen(text) + 1;
    const size_t size = sizeof *head + head->item_bytes + text_bytes;
    *made = malloc(size);
    if (!*made)
        return fail_no_memory(error);
    **made = *head;
    (*made)->size = size;
    if (items)
        memcpy((*made)->data, items, head->item_bytes);
    memcpy((char *)(*made)->data + head->item_bytes, text, text_bytes);
    return THRONG_OK;
}

statement *statement_copy(const statement *original)
{
    statement *copy = malloc(original->size);
    return copy ? memcpy(copy, original, original->size) : NULL;
}

const char *statement_text(const statement *value)
{
    return (const char *)value->data + value->item_bytes;
}

throng_status check_text(const char *text, size_t limit, throng_error *error)
{
    const size_t length = text_utf8_length(text);
    if (length > limit)
        return fail(error, THRONG_BAD_INPUT, "the text is over the limit of %zu bytes", limit);
    if (text[length] != '\0')
        return fail(error, THRONG_BAD_INPUT, "byte %zu of the text is not UTF-8", length + 1);
    return THRONG_OK;
}

throng_status check_name(const char *name, size_t length, throng_error *error)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    if (length >= NAME_SIZE)
        return fail(error, THRONG_BAD_INPUT, "a name is limited to %d characters", NAME_SIZE - 1);
    if (length == 0 || strspn(name, allowed) < length)
        return fail(error, THRONG_BAD_INPUT, "a name must be made of ASCII letters, digits, _ and -");
    return THRONG_OK;
}

static bool is_numeric(const knob *row)
{
    return row->type <= THRONG_KNOB_SWITCH;
}

static bool is_list(const knob *row)
{
    return row->type == THRONG_KNOB_POINTS || row->type == THRONG_KNOB_NAMES;
}

static throng_status make_numeric(const statement_context *context, const statement *head, statement **made)
{
    char text[VECTOR_SIZE];
    value_to_text(context->row, head->numbers, text, sizeof text);
    return make(head, NULL, text, made, context->error);
}

static throng_status make_text(const statement_context *context, const char *text, statement **made)
{
    TRY(check_text(text, MAX_TEXT_BYTES, context->error));
    return make(&(statement){0}, NULL, text, made, context->error);
}

/* Absolute from the start, so that a later change of the working folder does not move it. */
static throng_status make_path(const statement_context *context, const char *text, statement **made)
{
    char *joined = path_join(context->folder ? context->folder : "", context->folder_length, text);
    char *path = joined ? path_absolute(joined) : NULL;
    const throng_status status = path ? make_text(context, path, made) : fail_no_memory(context->error);
    free(joined);
    free(path);
    return status;
}

static throng_status make_reference(const statement_context *context, uint32_t entry, statement **made)
{
    if (entry == NO_ENTRY)
        return make(&(statement){.numbers = {-1}}, NULL, "none", made, context->error);
    return make(&(statement){.numbers = {entry}}, NULL,
                scene_entry_name(context->scene, context->row->refers_to, entry), made, context->error);
}

/* The row that each item of a list is read against. */
static knob item_row(const knob *row)
{
    knob item = *row;
    item.type = row->type == THRONG_KNOB_POINTS ? THRONG_KNOB_VECTOR : THRONG_KNOB_CHOICE;
    item.least = row->type == THRONG_KNOB_POINTS ? row->least : 0;
    item.most = row->type == THRONG_KNOB_POINTS ? row->most : UINT32_MAX;
    return item;
}

static size_t item_size(const knob *row)
{
    return row->type == THRONG_KNOB_POINTS ? sizeof(double[3]) : sizeof(knob_name);
}

/* The caller frees the items. */
static throng_status open_list(const statement_context *context, uint32_t count, item_list *list)
{
    if (count > MAX_LIST_ITEMS)
        return fail(context->error, THRONG_BAD_INPUT, "the list is over the limit of %d items",
                    MAX_LIST_ITEMS);
    *list = (item_list){calloc(count + 1, item_size(context->row)), count};
    return list->items ? THRONG_OK : fail_no_memory(context->error);
}

static throng_status make_list(const statement_context *context, item_list list, statement **made)
{
    char *text = malloc(list.count * (VECTOR_SIZE + strlen(", ")) + sizeof "[]");
    if (!text)
        return fail_no_memory(context->error);
    const knob item = item_row(context->row);
    char *end = stpcpy(text, "[");
    for (size_t i = 0; i < list.count; i++) {
        end = stpcpy(end, i ? ", " : "");
        if (context->row->type == THRONG_KNOB_POINTS)
            value_to_text(&item, (const double *)list.items + 3 * i, end, VECTOR_SIZE);
        else
            stpcpy(end, ((const knob_name *)list.items)[i].text);
        end += strlen(end);
    }
    stpcpy(end, "]");
    const statement head = {.count = list.count, .item_bytes = list.count * item_size(context->row)};
    const throng_status status = make(&head, list.items, text, made, context->error);
    free(text);
    return status;
}

static throng_status read_point(const statement_context *context, const node *source, double point[3])
{
    if (source->type != NODE_LIST)
        return fail(context->error, THRONG_BAD_INPUT,
                    "is not a point; write a list of them, as in [[1, 2.5, 3]]");
    const knob item = item_row(context->row);
    return value_from_node(&item, source, point, context->error);
}

static throng_status read_name(const statement_context *context, const node *source, knob_name *name)
{
    const char *text = source->text;
    TRY(check_name(text, strlen(text), context->error));
    name->index = NO_ENTRY;
    if (context->row->refers_to) {
        TRY(scene_find_entry(context->scene, context->row->refers_to, text, &name->index, context->error));
    } else if (context->row->choices) {
        const knob item = item_row(context->row);
        double choice[3];
        TRY(value_from_text(&item, text, choice, context->error));
        name->index = (uint32_t)choice[0];
        text = item.choices[name->index];
    }
    text_format(name->text, sizeof name->text, "%s", text);
    return THRONG_OK;
}

/* Passes `status` on. If that is bad input, first names the item before its cause. */
static throng_status blame_item(size_t index, throng_status status, throng_error *error)
{
    if (status != THRONG_BAD_INPUT || !error)
        return status;
    return fail(error, status, "item %zu: %s", index + 1, error->message);
}

static throng_status read_items(const statement_context *context, const node_entry *entries, item_list list,
                                statement **made)
{
    for (size_t i = 0; i < list.count; i++)
        TRY(blame_item(i,
                       context->row->type == THRONG_KNOB_POINTS
                           ? read_point(context, entries[i].value, (double *)list.items + 3 * i)
                           : read_name(context, entries[i].value, (knob_name *)list.items + i),
                       context->error));
    return make_list(context, list, made);
}

static throng_status list_from_node(const statement_context *context, const node *source, statement **made)
{
    if (source->type == NODE_MAP)
        return fail(context->error, THRONG_BAD_INPUT, "takes a list, not a map");
    const node_entry alone = {.value = source}; /* one name needs no brackets */
    const bool bare = source->type != NODE_LIST;
    item_list list;
    TRY(open_list(context, bare ? 1 : source->count, &list));
    const throng_status status = read_items(context, bare ? &alone : source->entries, list, made);
    free(list.items);
    return status;
}

/* "[a, b]" or "a,b". */
static throng_status list_from_text(const statement_context *context, const char *text, statement **made)
{
    const size_t size = strlen(text) + sizeof "[]";
    char *yaml = malloc(size);
    if (!yaml)
        return fail_no_memory(context->error);
    text_format(yaml, size, text[strspn(text, " \t\r\n")] == '[' ? "%s" : "[%s]", text);
    document list;
    throng_status status = document_parse(&list, "the list", yaml, strlen(yaml), context->error);
    if (status == THRONG_OK)
        status = list_from_node(context, list.root, made);
    document_destroy(&list);
    free(yaml);
    return status;
}

static throng_status check_points(const statement_context *context, const double *numbers, item_list list,
                                  statement **made)
{
    const knob item = item_row(context->row);
    for (size_t i = 0; i < list.count; i++)
        TRY(blame_item(
            i, value_from_numbers(&item, numbers + 3 * i, 3, (double *)list.items + 3 * i, context->error),
            context->error));
    return make_list(context, list, made);
}

static throng_status points_from_numbers(const statement_context *context, const double *numbers,
                                         uint32_t count, statement **made)
{
    if (count % 3 != 0)
        return fail(context->error, THRONG_BAD_INPUT, "takes three numbers for each point, not %u in all",
                    count);
    item_list list;
    TRY(open_list(context, count / 3, &list));
    const throng_status status = check_points(context, numbers, list, made);
    free(list.items);
    return status;
}

throng_status statement_from_text(const statement_context *context, const char *text, statement **made)
{
    const knob *row = context->row;
    if (is_numeric(row)) {
        statement head = {0};
        TRY(value_from_text(row, text, head.numbers, context->error));
        return make_numeric(context, &head, made);
    }
    if (is_list(row))
        return list_from_text(context, text, made);
    if (row->type == THRONG_KNOB_OUTLINE)
        return outline_from_text(text, made, context->error);
    if (row->type == THRONG_KNOB_REFERENCE) {
        uint32_t entry = NO_ENTRY;
        if (strcmp(text, "none") != 0)
            TRY(scene_find_entry(context->scene, row->refers_to, text, &entry, context->error));
        return make_reference(context, entry, made);
    }
    return row->type == THRONG_KNOB_PATH && text[0] ? make_path(context, text, made)
                                                    : make_text(context, text, made);
}

throng_status statement_from_node(const statement_context *context, const node *source, statement **made)
{
    if (context->row->type == THRONG_KNOB_OUTLINE)
        return outline_from_node(source, made, context->error);
    if (is_list(context->row) && source->type != NODE_EMPTY)
        return list_from_node(context, source, made);
    if (source->type == NODE_TEXT)
        return statement_from_text(context, source->text, made);
    statement head = {0};
    TRY(value_from_node(context->row, source, head.numbers, context->error)); /* passes only a vector */
    return make_numeric(context, &head, made);
}

throng_status statement_from_numbers(const statement_context *context, const double *numbers, uint32_t count,
                                     statement **made)
{
    const knob *row = context->row;
    statement head = {0};
    if (row->type == THRONG_KNOB_POINTS)
        return points_from_numbers(context, numbers, count, made);
    if (row->type == THRONG_KNOB_REFERENCE) {
        const knob entries = {.type = THRONG_KNOB_INTEGER,
                              .unit = "",
                              .least = -1,
                              .most = scene_entry_count(context->scene, row->refers_to) - 1.0};
        TRY(value_from_numbers(&entries, numbers, count, head.numbers, context->error));
        return make_reference(context, head.numbers[0] < 0 ? NO_ENTRY : (uint32_t)head.numbers[0], made);
    }
    if (!is_numeric(row))
        return fail(context->error, THRONG_BAD_INPUT, "takes text, not numbers");
    TRY(value_from_numbers(row, numbers, count, head.numbers, context->error));
    return make_numeric(context, &head, made);
}

void statement_read(const statement *value, const knob *row, void *field)
{
    const void *items = value->data;
    switch (row->type) {
    case THRONG_KNOB_REAL:
        *(double *)field = value->numbers[0];
        break;
    case THRONG_KNOB_VECTOR:
        memcpy(field, value->numbers, sizeof value->numbers);
        break;
    case THRONG_KNOB_TEXT:
    case THRONG_KNOB_PATH:
        *(const char **)field = statement_text(value);
        break;
    case THRONG_KNOB_POINTS:
        *(knob_points *)field = (knob_points){(const double(*)[3])value->data, value->count};
        break;
    case THRONG_KNOB_NAMES:
        *(knob_names *)field = (knob_names){items, value->count};
        break;
    case THRONG_KNOB_OUTLINE:
        *(const statement **)field = value;
        break;
    default:
        *(uint32_t *)field = (uint32_t)(int64_t)value->numbers[0]; /* -1 becomes NO_ENTRY */
    }
}
