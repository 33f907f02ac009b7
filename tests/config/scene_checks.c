/* What the tests of scenes share. */
#include "scene_checks.h"

#include <stdio.h>

throng_scene *parse_scene(const char *yaml)
{
    throng_scene *scene = NULL;
    throng_error error;
    ASSERT_OK(throng_scene_parse("s.yaml", yaml, &scene, &error), error.message);
    return scene;
}

throng_scene *load_scene(const char *source)
{
    throng_scene *scene = NULL;
    throng_error error;
    ASSERT_OK(throng_scene_load(source, &scene, &error), error.message);
    return scene;
}

const char *parse_error(const char *yaml)
{
    throng_scene *scene = NULL;
    throng_error error = {""};
    ASSERT_STATUS(throng_scene_parse("s.yaml", yaml, &scene, &error), THRONG_BAD_INPUT, yaml);
    ASSERT_STATUS(throng_scene_parse("s.yaml", yaml, &scene, NULL), THRONG_BAD_INPUT, yaml);
    ck_assert_ptr_null(scene);
    return format_text("%s", error.message);
}

const char *load_error(const char *source)
{
    throng_scene *scene = NULL;
    throng_error error = {""};
    ASSERT_STATUS(throng_scene_load(source, &scene, &error), THRONG_BAD_INPUT, source);
    ASSERT_STATUS(throng_scene_load(source, &scene, NULL), THRONG_BAD_INPUT, source);
    ck_assert_ptr_null(scene);
    return format_text("%s", error.message);
}

void assert_refused(refusal expected)
{
    const char *message = parse_error(expected.yaml);
    ck_assert_msg(strncmp(message, expected.message, strlen(expected.message)) == 0,
                  "\"%s\" does not start: %s", expected.message, message);
}

void set_knob(throng_scene *scene, const char *path, const char *value)
{
    throng_error error;
    ASSERT_OK(throng_scene_set(scene, path, value, &error), error.message);
}

throng_knob_value get_knob(const throng_scene *scene, const char *path)
{
    throng_knob_value value = {0};
    throng_error error;
    if (throng_scene_get(scene, path, &value, &error) != THRONG_OK)
        ck_abort_msg("%s", error.message);
    return value;
}

const char *knob_origin(const throng_scene *scene, const char *path)
{
    const throng_knob_value value = get_knob(scene, path);
    return format_text("%s from %s:%u %s", value.text, value.layer, value.line,
                       value.kind ? value.kind : "-");
}

const char *scene_values(const throng_scene *scene)
{
    char *lines = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&lines, &size);
    throng_knob_info info;
    for (uint32_t row = 0; throng_scene_knob(scene, row, &info, NULL) == THRONG_OK; row++) {
        for (uint32_t i = 0; i < (info.collection ? throng_scene_entry_count(scene, info.collection) : 1);
             i++) {
            char path[256];
            if (info.collection)
                snprintf(path, sizeof path, "%s.%s.%s", info.collection,
                         throng_scene_entry_name(scene, info.collection, i), info.name);
            else
                snprintf(path, sizeof path, "%s", info.name);
            const char *text = get_knob(scene, path).text;
            fprintf(stream, "%s: %s\n", path, text[0] ? text : "''");
        }
    }
    fclose(stream);
    const char *values = memcpy(test_memory(size + 1), lines, size);
    free(lines);
    return values;
}

const char *scene_yaml(const throng_scene *scene, uint32_t part)
{
    uint32_t size = 0;
    throng_error error;
    ASSERT_OK(throng_scene_write(scene, part, NULL, 0, &size, &error), error.message);
    char *yaml = test_memory(size);
    ASSERT_OK(throng_scene_write(scene, part, yaml, size, &size, &error), error.message);
    return yaml;
}

throng_knob_info find_row(const throng_scene *scene, const char *name)
{
    throng_knob_info info = {0};
    for (uint32_t row = 0; !info.name || strcmp(info.name, name) != 0; row++)
        ASSERT_OK(throng_scene_knob(scene, row, &info, NULL), name);
    return info;
}
