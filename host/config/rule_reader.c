/* Reads the section `rule` of a scene file. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/spelling.h"
#include "config/knob_path.h"
#include "config/reader.h"
#include "config/rule.h"
#include "config/value.h"

static bool is_at_or_inside(const char *path, const char *section)
{
    return strcmp(path, section) == 0 || inside_section(path, section);
}

bool is_rule_key(const char *path)
{
    return strcmp(path, "rule.code") == 0 || strcmp(path, "rule.file") == 0 ||
           is_at_or_inside(path, "parameters") || is_at_or_inside(path, "rule.parameters") ||
           is_at_or_inside(path, "rule.fields");
}

static throng_status check_encoding(const char *path, const char *bytes, size_t size, throng_error *error)
{
    const size_t length = text_utf8_length(bytes);
    if (length == size)
        return THRONG_OK;
    uint32_t line = 1;
    for (size_t i = 0; i < length; i++)
        line += bytes[i] == '\n';
    return fail(error, THRONG_BAD_INPUT, "%s:%u: this is not UTF-8; save the file as plain UTF-8 text", path,
                line);
}

static throng_status read_code_file(const reader *read, const char *name)
{
    if (read->origin->sealed)
        return fail(read->error, THRONG_BAD_INPUT, "a saved world must hold its rule's code itself");
    char *path = path_join(read->origin->name, read->origin->folder_length, name);
    char *bytes = NULL;
    size_t size = 0;
    throng_status status =
        path ? file_read(path, MAX_RULE_BYTES, &bytes, &size, read->error) : fail_no_memory(read->error);
    if (status == THRONG_OK)
        status = check_encoding(path, bytes, size, read->error);
    if (status == THRONG_OK)
        status = rule_put_code(&read->scene->rule, (rule_code){bytes, path, 1, .trusted = false}, read->layer,
                               read->error);
    free(bytes);
    free(path);
    return status;
}

static throng_status read_code(const reader *read, const node *value, bool is_file)
{
    scene_rule *rule = &read->scene->rule;
    if (rule->layer == read->layer)
        return fail(read->error, THRONG_BAD_INPUT, "a scene has one rule; give its code or its file, once");
    if (is_file)
        return value->type == NODE_TEXT ? read_code_file(read, value->text)
                                        : fail(read->error, THRONG_BAD_INPUT, "takes one file's path");
    if (value->type == NODE_LIST || value->type == NODE_MAP)
        return fail(read->error, THRONG_BAD_INPUT,
                    "takes text; write 'code: |' and indent the lines under it");
    const rule_code code = {value->type == NODE_TEXT ? value->text : NULL, read->origin->name,
                            value->line + value->is_block, read->origin->trusted};
    return rule_put_code(rule, code, read->layer, read->error);
}

static throng_status read_number(const node *value, double *number, throng_error *error)
{
    double numbers[3];
    TRY(value_from_node(&rule_number, value, numbers, error));
    *number = numbers[0];
    return THRONG_OK;
}

static throng_status read_property(node_entry pair, parameter_form *form, throng_error *error)
{
    static const char *const keys[] = {"default", "least", "most", "unit", "help"};
    double *const numbers[] = {&form->initial, &form->least, &form->most};
    const char **const texts[] = {&form->unit, &form->help};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (strcmp(pair.key->text, keys[i]) != 0)
            continue;
        if (i < COUNT_OF(numbers))
            return read_number(pair.value, numbers[i], error);
        *texts[i - COUNT_OF(numbers)] = pair.value->text;
        return pair.value->type == NODE_TEXT ? THRONG_OK : fail(error, THRONG_BAD_INPUT, "takes text");
    }
    return fail(error, THRONG_BAD_INPUT,
                "is not one of default, least, most, unit, help; the nearest is '%s'",
                nearest_name(pair.key->text, keys, COUNT_OF(keys)));
}

static throng_status read_parameter(const reader *read, const char *path, const char *name, node_entry pair)
{
    parameter_form form = rule_parameter_form(read->scene, name);
    if (pair.value->type != NODE_MAP)
        TRY(reader_blame(read, pair.value, path, read_number(pair.value, &form.initial, read->error)));
    for (uint32_t i = 0; i < pair.value->count; i++) {
        const node_entry property = pair.value->entries[i];
        TRY(reader_blame(
            read, property.key, path,
            blame_field(property.key->text, read_property(property, &form, read->error), read->error)));
    }
    return reader_blame(read, pair.key, path,
                        rule_put_parameter(read->scene, name, form, read->layer, read->error));
}

static throng_status read_field(const reader *read, const char *path, const char *name, node_entry pair)
{
    double initial = 0;
    TRY(reader_blame(read, pair.value, path, read_number(pair.value, &initial, read->error)));
    return reader_blame(read, pair.key, path,
                        rule_put_field(&read->scene->rule, name, initial, read->layer, read->error));
}

throng_status read_rule_key(const reader *read, const char *path, node_entry pair)
{
    const bool is_file = strcmp(path, "rule.file") == 0;
    if (is_file || strcmp(path, "rule.code") == 0)
        return reader_blame(read, pair.value, path, read_code(read, pair.value, is_file));
    const char *parameter =
        inside_section(path, inside_section(path, "rule") ? "rule.parameters" : "parameters");
    const char *field = inside_section(path, "rule.fields");
    if (parameter || field)
        return parameter ? read_parameter(read, path, parameter, pair) : read_field(read, path, field, pair);
    if (!holds_keys(pair.value))
        return fail_at(read->file, pair.value, path, read->error,
                       "must be a map from each name to its number, as in {energy: 1}");
    return visit_pairs(read, path, pair.value, read_rule_key);
}
