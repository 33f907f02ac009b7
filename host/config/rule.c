/* Keeps a scene's rule: its code, its parameters and its fields. */
#include "config/rule.h"

#include <stdlib.h>
#include <string.h>

#include "config/knob_path.h"
#include "config/value.h"

const knob rule_number = {.type = THRONG_KNOB_REAL, .unit = "", .least = -1e30, .most = 1e30};

/* Each word has a space on both sides. */
static const char column_names[] = " id x y z vx vy vz position velocity kind tag neighbours ";
static const char keywords[] =
    " auto bool break case char const constant continue default do double else enum extern false float for"
    " global goto half if inline int kernel local long private read_only read_write register restrict return"
    " short signed sizeof static struct switch true typedef uchar uint ulong union unsigned ushort void"
    " volatile while write_only ";

const scene_rule *scene_read_rule(const throng_scene *scene)
{
    return &scene->rule;
}

double scene_parameter(const throng_scene *scene, uint32_t kind, uint32_t parameter)
{
    return layers_resolve(&scene->tables[KIND_TABLE], kind, scene->rule.parameters[parameter].row)
        .value->numbers[0];
}

/* A copy with no byte-order mark and with \n for every line end. NULL if memory runs out. */
static char *plain_lines(const char *text)
{
    static const char mark[] = "\xEF\xBB\xBF";
    if (strncmp(text, mark, strlen(mark)) == 0)
        text += strlen(mark);
    char *copy = calloc(strlen(text) + 1, 1);
    for (char *end = copy; copy && *text; text++)
        if (text[0] != '\r' || text[1] != '\n')
            *end++ = (char)(*text == '\r' ? '\n' : *text);
    return copy;
}

static throng_status check_code(const char *code, throng_error *error)
{
    if (code[strspn(code, " \t\n")] == '\0')
        return fail(error, THRONG_BAD_INPUT, "the rule's code is empty");
    return check_text(code, MAX_RULE_BYTES, error);
}

throng_status rule_put_code(scene_rule *rule, rule_code code, int32_t layer, throng_error *error)
{
    char *text = code.text ? plain_lines(code.text) : NULL;
    char *origin = code.text ? strdup(code.origin) : NULL;
    throng_status status = THRONG_OK;
    if (code.text)
        status = text && origin ? check_code(text, error) : fail_no_memory(error);
    if (status != THRONG_OK) {
        free(text);
        free(origin);
        return status;
    }
    free(rule->code);
    free(rule->origin);
    rule->code = text;
    rule->origin = origin;
    rule->first_line = code.first_line;
    rule->trusted = code.trusted;
    rule->layer = layer;
    return THRONG_OK;
}

static throng_status check_identifier(const char *name, throng_error *error)
{
    const size_t length = strlen(name);
    if (check_name(name, length, NULL) != THRONG_OK || strchr(name, '-') ||
        (name[0] >= '0' && name[0] <= '9'))
        return fail(
            error, THRONG_BAD_INPUT,
            "the name must be a C identifier: at most %d ASCII letters, digits and _, with no digit first",
            NAME_SIZE - 1);
    char word[NAME_SIZE + 2];
    text_format(word, sizeof word, " %s ", name);
    if (strstr(column_names, word))
        return fail(error, THRONG_BAD_INPUT, "every agent already has '%s'; choose another name", name);
    if (strstr(keywords, word))
        return fail(error, THRONG_BAD_INPUT, "'%s' is a keyword of OpenCL C; choose another name", name);
    return THRONG_OK;
}

/* Each gives the count if there is none of that name. */
static uint32_t find_parameter(const scene_rule *rule, const char *name)
{
    uint32_t index = 0;
    while (index < rule->parameter_count && strcmp(rule->parameters[index].name, name) != 0)
        index++;
    return index;
}

static uint32_t find_field(const scene_rule *rule, const char *name)
{
    uint32_t index = 0;
    while (index < rule->field_count && strcmp(rule->fields[index].name, name) != 0)
        index++;
    return index;
}

static throng_status refuse_repeat(const char *what, throng_error *error)
{
    return fail(error, THRONG_BAD_INPUT, "the rule already has a %s of that name", what);
}

parameter_form rule_parameter_form(const throng_scene *scene, const char *name)
{
    const uint32_t index = find_parameter(&scene->rule, name);
    if (index == scene->rule.parameter_count)
        return (parameter_form){0, rule_number.least, rule_number.most, "", "A parameter of the rule"};
    const scene_row *row = &scene->tables[KIND_TABLE].rows[scene->rule.parameters[index].row];
    return (parameter_form){row->fallback->numbers[0], row->knob.least, row->knob.most, row->knob.unit,
                            row->knob.help};
}

static throng_status check_form(parameter_form form, throng_error *error)
{
    double checked[3];
    TRY(blame_field("least", value_from_numbers(&rule_number, &form.least, 1, checked, error), error));
    TRY(blame_field("most", value_from_numbers(&rule_number, &form.most, 1, checked, error), error));
    if (form.least > form.most)
        return fail(error, THRONG_BAD_INPUT, "least is greater than most");
    TRY(blame_field("unit", check_text(form.unit, NAME_SIZE - 1, error), error));
    return blame_field("help", check_text(form.help, MAX_TEXT_BYTES, error), error);
}

/* A new range must hold what the kinds already state. */
static throng_status check_stated(const scene_table *kinds, uint32_t index, const knob *row,
                                  throng_error *error)
{
    static const int32_t tops[] = {LAYER_OVERRIDE - 1, LAYER_OVERRIDE};
    for (uint32_t i = 0; i < kinds->entry_count * COUNT_OF(tops); i++) {
        const scene_entry *kind = &kinds->entries[i / COUNT_OF(tops)];
        const statement *value = layers_stated(kind, index, tops[i % COUNT_OF(tops)]);
        double checked[3];
        if (value)
            TRY(blame_field(kind->name, value_from_numbers(row, value->numbers, 1, checked, error), error));
    }
    return THRONG_OK;
}

throng_status rule_put_parameter(throng_scene *scene, const char *name, parameter_form form, int32_t layer,
                                 throng_error *error)
{
    scene_rule *rule = &scene->rule;
    scene_table *kinds = &scene->tables[KIND_TABLE];
    TRY(check_identifier(name, error));
    const uint32_t index = find_parameter(rule, name);
    const bool is_new = index == rule->parameter_count;
    if (find_field(rule, name) < rule->field_count)
        return refuse_repeat("field", error);
    if (!is_new && rule->parameters[index].layer == layer)
        return refuse_repeat("parameter", error);
    if (index == THRONG_MAX_PARAMETERS)
        return fail(error, THRONG_BAD_INPUT, "a rule is limited to %d parameters", THRONG_MAX_PARAMETERS);
    TRY(check_form(form, error));

    char path[sizeof "parameters." + NAME_SIZE];
    char initial[NUMBER_SIZE];
    text_format(path, sizeof path, "parameters.%s", name);
    print_number(form.initial, initial);
    const knob row = {path,       THRONG_KNOB_REAL, 0,       form.unit,
                      form.least, form.most,        initial, .help = form.help};
    rule_parameter parameter = {.row = is_new ? kinds->row_count : rule->parameters[index].row,
                                .layer = layer};
    text_format(parameter.name, sizeof parameter.name, "%s", name);
    TRY(check_stated(kinds, parameter.row, &row, error));
    TRY(blame_field("default", layers_put_row(scene, kinds, parameter.row, &row, error), error));
    rule->parameters[index] = parameter;
    rule->parameter_count += is_new;
    return THRONG_OK;
}

throng_status rule_put_field(scene_rule *rule, const char *name, double initial, int32_t layer,
                             throng_error *error)
{
    TRY(check_identifier(name, error));
    const uint32_t index = find_field(rule, name);
    const bool is_new = index == rule->field_count;
    if (find_parameter(rule, name) < rule->parameter_count)
        return refuse_repeat("parameter", error);
    if (!is_new && rule->fields[index].layer == layer)
        return refuse_repeat("field", error);
    if (index == THRONG_MAX_FIELDS)
        return fail(error, THRONG_BAD_INPUT, "a rule is limited to %d fields", THRONG_MAX_FIELDS);
    double checked[3];
    TRY(value_from_numbers(&rule_number, &initial, 1, checked, error));
    rule_field field = {.initial = checked[0], .layer = layer};
    text_format(field.name, sizeof field.name, "%s", name);
    rule->fields[index] = field;
    rule->field_count += is_new;
    return THRONG_OK;
}

throng_status throng_scene_set_rule(throng_scene *scene, const char *name, const char *code,
                                    throng_error *error)
{
    if (!scene || (code && !name))
        return fail(error, THRONG_BAD_INPUT, "throng_scene_set_rule: the scene or the name is NULL");
    return rule_put_code(&scene->rule, (rule_code){code, name, 1, .trusted = true}, LAYER_OVERRIDE, error);
}

throng_status throng_scene_add_parameter(throng_scene *scene, const char *name, double initial, double least,
                                         double most, const char *unit, const char *help, throng_error *error)
{
    if (!scene || !name)
        return fail(error, THRONG_BAD_INPUT, "throng_scene_add_parameter: the scene or the name is NULL");
    const parameter_form usual = rule_parameter_form(scene, name);
    const parameter_form form = {initial, least, most, unit ? unit : usual.unit, help ? help : usual.help};
    return blame_field(name, rule_put_parameter(scene, name, form, LAYER_OVERRIDE, error), error);
}

throng_status throng_scene_add_field(throng_scene *scene, const char *name, double initial,
                                     throng_error *error)
{
    if (!scene || !name)
        return fail(error, THRONG_BAD_INPUT, "throng_scene_add_field: the scene or the name is NULL");
    return blame_field(name, rule_put_field(&scene->rule, name, initial, LAYER_OVERRIDE, error), error);
}

const char *throng_scene_untrusted_code(const throng_scene *scene)
{
    return scene && scene->rule.code && !scene->rule.trusted ? scene->rule.origin : NULL;
}
