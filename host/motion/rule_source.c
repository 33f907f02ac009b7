/* Puts a user's text between the declarations that the scene gives it and the engine's kernels. */
#include "motion/rule_source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The members that kernels/rule_types.h puts beside the fields, and that are not columns as well. */
static const char *const taken_names[] = {"removed", "slot",       "step",   "dt",       "radius",
                                          "origin",  "parameters", "offset", "distance", "distance_squared"};

static throng_status check_fields(const scene_rule *rule, throng_error *error)
{
    for (uint32_t i = 0; i < rule->field_count; i++)
        for (size_t taken = 0; taken < COUNT_OF(taken_names); taken++)
            if (strcmp(rule->fields[i].name, taken_names[taken]) == 0)
                return fail(error, THRONG_BAD_INPUT,
                            "rule.fields.%s: an Agent or a Neighbour already has that member",
                            taken_names[taken]);
    return THRONG_OK;
}

static void write_declarations(const throng_scene *scene, const scene_rule *rule, FILE *text)
{
    fputs("#define RULE_IS_GIVEN\n#line 1 \"rule.fields\"\n#define RULE_FIELDS", text);
    for (uint32_t i = 0; i < rule->field_count; i++)
        fprintf(text, " float %s;", rule->fields[i].name);
    fputs("\n#line 1 \"rule.parameters\"\n#define RULE_PARAMETERS", text);
    for (uint32_t i = 0; i < rule->parameter_count; i++)
        fprintf(text, " float %s;", rule->parameters[i].name);
    fprintf(text, "\n#define RULE_FIELD_COUNT %u\n", rule->field_count);
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        fputs("#define KIND_", text);
        for (const char *letter = throng_scene_kind_name(scene, kind); *letter; letter++)
            fputc(*letter == '-' ? '_' : *letter, text);
        fprintf(text, " %uu\n", kind);
    }
}

/* So that a compiler's messages name the user's own file and line. */
static void write_origin(const scene_rule *rule, FILE *text)
{
    fprintf(text, "#line %u \"", rule->first_line);
    for (const unsigned char *byte = (const unsigned char *)rule->origin; *byte; byte++) {
        if (*byte < ' ' || *byte > '~' || strchr("\"\\?", *byte))
            fprintf(text, "\\%03o", *byte);
        else
            fputc(*byte, text);
    }
    fputs("\"\n", text);
}

throng_status rule_source(const throng_scene *scene, char **source, throng_error *error)
{
    const scene_rule *rule = scene_read_rule(scene);
    TRY(check_fields(rule, error));
    size_t size = 0;
    FILE *text = open_memstream(source, &size);
    if (!text)
        return fail_no_memory(error);
    write_declarations(scene, rule, text);
    fputs("#include \"rule_begin.h\"\n", text);
    write_origin(rule, text);
    fputs(rule->code, text);
    fputs("\n\n#include \"rule.cl\"\n", text);
    const bool written = !ferror(text);
    if (fclose(text) == 0 && written)
        return THRONG_OK;
    free(*source);
    *source = NULL;
    return fail_no_memory(error);
}
