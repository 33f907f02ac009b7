/* Puts a user's text between the declarations that the scene gives it and the engine's kernels. */
#include "motion/rule_source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "motion/rule_outline.h"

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

static void write_members(const scene_rule *rule, FILE *text)
{
    fputs("#define RULE_IS_GIVEN\n#line 1 \"rule.fields\"\n#define RULE_FIELDS", text);
    for (uint32_t i = 0; i < rule->field_count; i++)
        fprintf(text, " float %s;", rule->fields[i].name);
    fputs("\n#line 1 \"rule.parameters\"\n#define RULE_PARAMETERS", text);
    for (uint32_t i = 0; i < rule->parameter_count; i++)
        fprintf(text, " float %s;", rule->parameters[i].name);
    fprintf(text, "\n#define RULE_FIELD_COUNT %u\n", rule->field_count);
}

static void write_kind(const char *name, uint32_t kind, FILE *text)
{
    fputs("#define KIND_", text);
    for (; *name; name++)
        fputc(*name == '-' ? '_' : *name, text);
    fprintf(text, " %uu\n", kind);
}

/* A rule that names no kind gets none, so that it is one program whatever kinds its scene has. Names with no
 * dash come last, so that KIND_a_b means a_b beside a-b. */
static void write_kinds(const throng_scene *scene, const scene_rule *rule, FILE *text)
{
    const uint32_t count = strstr(rule->code, "KIND_") ? throng_scene_kind_count(scene) : 0;
    for (int exact = 0; exact <= 1; exact++)
        for (uint32_t kind = 0; kind < count; kind++) {
            const char *name = throng_scene_kind_name(scene, kind);
            if (exact == !strchr(name, '-'))
                write_kind(name, kind, text);
        }
}

/* So that a compiler's messages name the user's own file and line. */
static void write_place(const scene_rule *rule, uint32_t line, FILE *text)
{
    fprintf(text, "#line %u \"", line);
    for (const unsigned char *byte = (const unsigned char *)rule->origin; *byte; byte++) {
        if (*byte < ' ' || *byte > '~' || strchr("\"\\?", *byte))
            fprintf(text, "\\%03o", *byte);
        else
            fputc(*byte, text);
    }
    fputs("\"\n", text);
}

/* Renaming a member would rename it in Agent and Neighbour as well, which are already declared. */
static bool is_renamed(const rule_outline *outline, const rule_name *name)
{
    static const char *const shared[] = {"Agent",  "Neighbour", "Parameters", "Sums",
                                         "Vector", "meet",      "update"};
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        if (name == rule_outline_find(outline, shared[i]))
            return false;
    return !(name->roles & (NAME_MACRO | NAME_MEMBER));
}

/* The user's names get a suffix and the user's macros end with the text, so that neither meets the engine's
 * names or the built-in ones. */
static void write_code(const scene_rule *rule, const rule_outline *outline, FILE *text)
{
    const rule_name *end = outline->names + outline->count;
    for (const rule_name *name = outline->names; name < end; name++) {
        const int length = name->length;
        fprintf(text, "#pragma push_macro(\"%.*s\")\n", length, name->text);
        if (is_renamed(outline, name) || name->roles & NAME_MACRO)
            fprintf(text, "#undef %.*s\n", length, name->text);
        if (is_renamed(outline, name)) {
            write_place(rule, name->line, text);
            fprintf(text, "#define %.*s %.*s_\n", length, name->text, length, name->text);
        }
    }
    if (rule_outline_find(outline, "Sums")->roles & NAME_TAG)
        fputs("typedef struct Sums Sums;\n", text);
    write_place(rule, rule->first_line, text);
    fprintf(text, "%s\n\n", rule->code);
    for (const rule_name *name = outline->names; name < end; name++)
        fprintf(text, "#pragma pop_macro(\"%.*s\")\n", name->length, name->text);
}

/* Each fails to compile, at the user's own line, unless the user's declaration is as the engine needs. */
static void write_checks(const scene_rule *rule, const rule_outline *outline, FILE *text)
{
    static const char *const checks[][2] = {
        {"Sums", "typedef char sums_must_fit_in_32_floats[sizeof(Sums) <= 4 * MOST_SUM_WORDS ? 1 : -1];"},
        {"meet", "void meet(Sums *, const Agent *, const Neighbour *);"},
        {"update", "void update(Agent *, const Sums *);"},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        write_place(rule, rule_outline_find(outline, checks[i][0])->line, text);
        fprintf(text, "%s\n", checks[i][1]);
    }
}

static throng_status write_program(const throng_scene *scene, rule_outline *outline, char **source,
                                   throng_error *error)
{
    const scene_rule *rule = scene_read_rule(scene);
    TRY(check_fields(rule, error));
    TRY(rule_outline_read(rule, outline, error));
    size_t size = 0;
    FILE *text = open_memstream(source, &size);
    if (!text)
        return fail_no_memory(error);
    write_members(rule, text);
    write_kinds(scene, rule, text);
    fputs("#include \"rule_begin.h\"\n", text);
    write_code(rule, outline, text);
    write_checks(rule, outline, text);
    fputs("#include \"rule.cl\"\n", text);
    const bool written = !ferror(text);
    if (fclose(text) == 0 && written)
        return THRONG_OK;
    free(*source);
    *source = NULL;
    return fail_no_memory(error);
}

throng_status rule_source(const throng_scene *scene, char **source, throng_error *error)
{
    rule_outline *outline = calloc(1, sizeof *outline);
    const throng_status status =
        outline ? write_program(scene, outline, source, error) : fail_no_memory(error);
    free(outline);
    return status;
}
