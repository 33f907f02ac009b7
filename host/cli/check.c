/* throng check: whether a device gives the bits that are on record, and where it first does not. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/check_trace.h"
#include "cli/output_file.h"
#include "cli/scene_options.h"
#include "cli/summary.h"

enum { MOST_SCENES = 64, LONGEST_RECORD = 1 << 20 };

/* From records/: a scene's name and then its record, for each, and then NULL. */
extern const char *const builtin_records[];

static struct {
    char *device, *record, *against;
    int quick, json;
    scene_options scene;
} typed;

static struct poptOption options[] = {
    OPTION_DEVICE(&typed.device),
    OPTION_FLAG("quick", &typed.quick, "Take only the first two steps of the small run"),
    OPTION_TEXT("record", &typed.record, "FOLDER", "Write records there instead of comparing"),
    OPTION_TEXT("against", &typed.against, "FOLDER", "Compare with the records there"),
    OPTION_JSON(&typed.json),
    POPT_TABLEEND,
};

typedef struct verdict {
    const char *scene;
    bool differs;
    trace_difference difference;
} verdict;

typedef struct checking {
    throng_device_info device;
    uint32_t count, differing;
    verdict verdicts[MOST_SCENES];
    char record[LONGEST_RECORD]; /* of the scene in hand, under --against */
} checking;

/* A scene file's record is named after the file, without its folder or ending. */
static void record_path(const char *folder, const char *scene, char path[PATH_MAX])
{
    const char *name = strrchr(scene, '/') ? strrchr(scene, '/') + 1 : scene;
    const size_t length = strrchr(name, '.') ? (size_t)(strrchr(name, '.') - name) : strlen(name);
    snprintf(path, PATH_MAX, "%s/%.*s.txt", folder, (int)length, name);
}

static throng_status read_record(checking *job, const char *scene, throng_error *error)
{
    char path[PATH_MAX];
    record_path(typed.against, scene, path);
    FILE *file = fopen(path, "r");
    if (!file)
        return refuse(error, "cannot read %s: %s; --record writes it", path, strerror(errno));
    job->record[fread(job->record, 1, sizeof job->record - 1, file)] = '\0';
    const bool whole = feof(file);
    fclose(file);
    if (!whole || !strstr(job->record, " 0 spawn state "))
        return refuse(error, "%s is not a record; --record writes one", path);
    return THRONG_OK;
}

static throng_status find_record(checking *job, const char *scene, const char **record, throng_error *error)
{
    *record = job->record;
    if (typed.against)
        return read_record(job, scene, error);
    for (const char *const *entry = builtin_records; *entry; entry += 2) {
        *record = entry[1];
        if (strcmp(entry[0], scene) == 0)
            return THRONG_OK;
    }
    return refuse(error,
                  "%s has no record: write one with --record and name it with --against, or for a built-in "
                  "scene run './dev record' in the source folder",
                  scene);
}

static throng_status write_record(const char *scene, const char *trace, throng_error *error)
{
    char path[PATH_MAX];
    record_path(typed.record, scene, path);
    return output_replace(path, trace, &scene, 1, error);
}

static throng_status check_scene(checking *job, const char *scene, throng_error *error)
{
    scene_setup setup = {0};
    const char *record = NULL;
    char *trace = NULL;
    verdict *result = &job->verdicts[job->count++];
    result->scene = scene;
    throng_status status = scene_setup_load(&setup, scene, &typed.scene, error);
    if (status == THRONG_OK && !typed.record)
        status = find_record(job, scene, &record, error);
    if (status == THRONG_OK)
        status = trace_scene(setup.scene, typed.device, typed.quick, &trace, &job->device, error);
    if (status == THRONG_OK && record)
        result->differs = trace_differs(trace, record, typed.quick, &result->difference);
    else if (status == THRONG_OK)
        status = write_record(scene, trace, error);
    job->differing += result->differs;
    free(trace);
    scene_setup_free(&setup);
    return status;
}

static void print_verdict(const verdict *result)
{
    const trace_difference *found = &result->difference;
    printf("  %-12s ", result->scene);
    if (!result->differs) {
        puts(typed.record ? "recorded" : "identical");
        return;
    }
    if (strcmp(found->stage, "any") == 0)
        printf("DIFFERS after %u steps of %u agents\n", found->step, found->agents);
    else
        printf("DIFFERS first in stage '%s' of step %u, with %u agents\n", found->stage, found->step,
               found->agents);
    for (const column_difference *column = found->columns; column < found->columns + found->column_count;
         column++) {
        if (isnan(column->size))
            printf("  %-12s   %s\n", "", column->name);
        else
            printf("  %-12s   %s, by about %.1e (root mean square)\n", "", column->name, column->size);
    }
}

static void write_verdict(json *out, const verdict *result)
{
    const trace_difference *found = &result->difference;
    json_open(out, NULL, '{');
    json_text(out, "name", result->scene);
    json_flag(out, "identical", !result->differs);
    if (result->differs) {
        json_whole(out, "agents", found->agents);
        json_whole(out, "step", found->step);
        json_text(out, "stage", found->stage);
        json_open(out, "columns", '{');
        for (uint32_t i = 0; i < found->column_count; i++)
            json_real(out, found->columns[i].name, found->columns[i].size);
        json_close(out, '}');
    }
    json_close(out, '}');
}

static void write_verdicts(const checking *job)
{
    json out = {0};
    json_open(&out, NULL, '{');
    json_text(&out, "device", job->device.name);
    json_text(&out, "platform", job->device.platform);
    json_text(&out, "driver", job->device.driver);
    json_whole(&out, "lanes", job->device.lanes);
    json_flag(&out, "ieee", job->device.ieee);
    json_flag(&out, "identical", job->differing == 0);
    json_open(&out, "scenes", '[');
    for (uint32_t i = 0; i < job->count; i++)
        write_verdict(&out, &job->verdicts[i]);
    json_close(&out, ']');
    json_close(&out, '}');
}

static throng_status check_scenes(checking *job, const char *only, throng_error *error)
{
    for (uint32_t i = 0; only ? i == 0 : i < MOST_SCENES && throng_builtin_scene(i); i++) {
        TRY(check_scene(job, only ? only : throng_builtin_scene(i), error));
        if (i == 0)
            summary_announce(&job->device);
        if (!typed.json)
            print_verdict(&job->verdicts[i]);
        fflush(stdout);
    }
    if (typed.json)
        write_verdicts(job);
    if (job->differing)
        return fail(error, COMMAND_FAILED, "%s is not bit-identical with the records%s", job->device.name,
                    job->device.ieee ? "" : "; its driver does not claim IEEE arithmetic");
    if (!typed.json && !typed.record)
        printf("%s is bit-identical with the records.\n", job->device.name);
    return THRONG_OK;
}

static throng_status run_check(const char *only, throng_error *error)
{
    if (typed.record && (typed.against || typed.quick || typed.json))
        return refuse(error, "--record compares nothing, and takes none of --against, --quick and --json");
    checking *job = calloc(1, sizeof *job);
    const throng_status status = job ? check_scenes(job, only, error) : fail_no_memory(error);
    free(job);
    return status;
}

const command check_command = {
    .name = "check",
    .operand = "[SCENE]",
    .summary = "Say whether a device gives the recorded bits, or where it first differs",
    .details = "Without a SCENE, it runs each built-in one briefly. The exit status is 1 if any differs.\n\n"
               "To compare two devices on a scene of your own:\n"
               "  throng check mine.yaml --device cpu --record .\n"
               "  throng check mine.yaml --device gpu --against .\n",
    .options = options,
    .run = run_check,
};
