/* Takes a sweep's measures, and writes them as CSV. A row is always one line. */
#include "cli/sweep_rows.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "cli/csv_table.h"
#include "cli/number_text.h"

static const char *const spread_endings[] = {"_mean", "_least", "_greatest"};

/* A kind's measures, in the order of the table's columns. */
typedef struct readings {
    double values[MOST_MEASURES * COUNT_OF(spread_endings)];
    size_t count;
} readings;

static bool is_order(const char *name)
{
    return strcmp(name, "polarisation") == 0 || strcmp(name, "milling") == 0;
}

static throng_status take_readings(const sweep_table *table, throng_world *world, uint32_t kinds,
                                   readings *taken)
{
    throng_order order;
    bool has_order = false;
    double *next = taken->values;
    taken->count = 0;
    for (uint32_t i = 0; i < table->measure_count; i++) {
        const char *name = table->measures[i];
        if (is_order(name)) {
            TRY(has_order ? THRONG_OK : throng_measure_order(world, kinds, &order));
            has_order = true;
            *next++ = strcmp(name, "milling") == 0 ? order.milling : order.polarisation;
            continue;
        }
        throng_spread spread;
        TRY(strcmp(name, "nearest") == 0 ? throng_measure_nearest(world, kinds, &spread)
                                         : throng_measure_column(world, kinds, name, &spread));
        *next++ = spread.mean;
        *next++ = spread.least;
        *next++ = spread.greatest;
    }
    taken->count = (size_t)(next - taken->values);
    return THRONG_OK;
}

static bool is_listed(const sweep_table *table, const char *name)
{
    for (uint32_t i = 0; i < table->measure_count; i++)
        if (strcmp(table->measures[i], name) == 0)
            return true;
    return strcmp(name, "count") == 0;
}

throng_status sweep_table_make(sweep_table *table, const sweep_plan *plan, const char *list,
                               throng_world *world, throng_error *error)
{
    table->plan = plan;
    for (char name[LISTED_NAME_SIZE]; option_next_name(&list, name);) {
        if (is_listed(table, name))
            continue;
        if (table->measure_count == MOST_MEASURES)
            return refuse(error, "--measure names more than the limit of %d", MOST_MEASURES);
        memcpy(table->measures[table->measure_count++], name, sizeof name);
    }
    readings of_nobody;
    const throng_status status = take_readings(table, world, 0, &of_nobody);
    if (status == THRONG_BAD_INPUT)
        return refuse(error, "--measure takes count, polarisation, milling, nearest, speed and columns: %s",
                      throng_world_error(world));
    return from_world(world, status, error);
}

static void put_text(FILE *stream, const char *text)
{
    fputc(',', stream);
    csv_put_field(stream, text, false);
}

/* What is not known is left empty. */
static void put_number(FILE *stream, double value)
{
    char text[NUMBER_TEXT_SIZE];
    *(isnan(value) ? text : put_double(text, value)) = '\0';
    fprintf(stream, ",%s", text);
}

void sweep_write_header(const sweep_table *table, FILE *stream)
{
    fputs("run,seed", stream);
    for (uint32_t axis = 0; axis < table->plan->axis_count; axis++)
        put_text(stream, table->plan->axes[axis].path);
    fputs(",step,kind,count", stream);
    for (uint32_t i = 0; i < table->measure_count; i++) {
        const char *name = table->measures[i];
        for (size_t part = 0; part < (is_order(name) ? 1 : COUNT_OF(spread_endings)); part++)
            fprintf(stream, ",%s%s", name, is_order(name) ? "" : spread_endings[part]);
    }
    fputs(",ms_per_step,seconds,state_hash,device,status,error\n", stream);
}

static void begin_row(const sweep_plan *plan, const sweep_moment *now, FILE *stream)
{
    fprintf(stream, "%u,%u", now->run, sweep_plan_seed(plan, now->run));
    for (uint32_t axis = 0; axis < plan->axis_count; axis++)
        put_text(stream, sweep_plan_value(plan, now->run, axis));
    fprintf(stream, ",%" PRIu64, now->step);
}

throng_status sweep_write_rows(const sweep_table *table, const sweep_moment *now, throng_world *world,
                               FILE *stream, throng_error *error)
{
    const throng_scene *scene = throng_world_scene(world);
    const uint32_t kinds = throng_scene_kind_count(scene);
    uint64_t hash = 0;
    TRY(from_world(world, throng_state_hash(world, &hash), error));
    readings taken[THRONG_MAX_KINDS];
    for (uint32_t kind = 0; kind < kinds; kind++)
        TRY(from_world(world, take_readings(table, world, 1U << kind, &taken[kind]), error));
    for (uint32_t kind = 0; kind < kinds; kind++) {
        begin_row(table->plan, now, stream);
        put_text(stream, throng_scene_kind_name(scene, kind));
        put_number(stream, throng_measure_count(world, 1U << kind));
        for (size_t i = 0; i < taken[kind].count; i++)
            put_number(stream, taken[kind].values[i]);
        fputc(',', stream);
        if (!isnan(now->ms_per_step))
            fprintf(stream, "%.4f", now->ms_per_step);
        fprintf(stream, ",%.4f,%016" PRIx64, now->seconds, hash);
        put_text(stream, throng_world_device(world)->name);
        fputs(SWEEP_ROW_OK, stream);
    }
    return THRONG_OK;
}

void sweep_write_failure(const sweep_table *table, const sweep_moment *now, const char *message, FILE *stream)
{
    begin_row(table->plan, now, stream);
    for (uint32_t i = 0; i < table->measure_count; i++)
        fputs(is_order(table->measures[i]) ? "," : ",,,", stream);
    /* The kind, the count, the timings, the hash and the device are empty too. */
    fputs(",,,,,,,failed,", stream);
    throng_error line;
    failure_write(&line, "%s", message);
    for (char *at = line.message; (at = strpbrk(at, "\r\n"));)
        *at = ' ';
    csv_put_field(stream, line.message, true);
    fputc('\n', stream);
}
