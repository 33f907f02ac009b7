/* A benchmark's result, as a table or as JSON. */
#include "report.h"

#include <math.h>
#include <string.h>

/* Over the rounds. */
typedef struct spread {
    double median, least, most;
} spread;

typedef struct comparison {
    spread ms, ratio;
    speed_target target;
} comparison;

static spread spread_of(const double *values, uint32_t count)
{
    double sorted[MOST_ROUNDS];
    memcpy(sorted, values, sizeof sorted);
    const double middle = median(sorted, count);
    return (spread){middle, sorted[0], sorted[count - 1]};
}

/* A ratio is of two times from one round, so that a machine whose speed drifts slows both alike. */
static comparison compare(const measurement *bench, const peer_rounds *other)
{
    double ratios[MOST_ROUNDS] = {0};
    for (uint32_t round = 0; round < bench->rounds; round++)
        ratios[round] = other->ms[round] / bench->ms[round];
    return (comparison){spread_of(other->ms, bench->rounds), spread_of(ratios, bench->rounds),
                        other->rival->target ? other->rival->target(&bench->size) : (speed_target){0, 0}};
}

/* The 99th-percentile step over the median one. */
static double spikiness(const measurement *bench)
{
    double ratios[MOST_ROUNDS] = {0};
    for (uint32_t round = 0; round < bench->rounds; round++)
        ratios[round] = bench->slow_ms[round] / bench->ms[round];
    return spread_of(ratios, bench->rounds).median;
}

static summary summarise(const measurement *bench)
{
    summary result = bench->world;
    result.steps = bench->size.steps;
    result.ms_per_step = spread_of(bench->ms, bench->rounds).median;
    return result;
}

static void print_times(const char *name, spread ms, double mean_ms)
{
    printf("  %-18s %10.3f %10.3f %10.3f %10.3f\n", name, ms.median, ms.least, ms.most, mean_ms);
}

static void print_verdict(const measurement *bench, const peer_rounds *other)
{
    const comparison found = compare(bench, other);
    const double ratio = found.ratio.median;
    printf("\nAgainst %s (%s, %u thread%s):\n", other->rival->name, other->last.method, other->last.threads,
           plural(other->last.threads));
    printf("  speed         %.2fx, from %.2fx to %.2fx over the rounds\n", ratio, found.ratio.least,
           found.ratio.most);
    if (found.target.least > 0)
        printf("  target        %gx, %s; goal %gx, %s\n", found.target.least,
               ratio >= found.target.least ? "met" : "MISSED", found.target.goal,
               ratio >= found.target.goal ? "met" : "not met");
    printf("  agreement     %.2f%% of the agents within %g\n", 100 * other->agreement,
           work_of_peers(bench->work)->tolerance);
}

void report_print(const measurement *bench)
{
    printf("%s: %u agents, ", bench->work->name, bench->size.agents);
    if (bench->size.goals)
        printf("%u goals, ", bench->size.goals);
    else if (!bench->work->is_budget)
        printf("%u neighbours each%s, ", bench->size.neighbours,
               bench->work->yardstick ? " for the peer" : "");
    printf("%u round%s of %u steps\n\n", bench->rounds, plural(bench->rounds), bench->size.steps);
    if (bench->times.steps > 0)
        timing_print_stages(&bench->times, stdout);
    for (const figure *next = bench->figures; next->key; next++)
        printf("  %10.*f %s\n", next->number < 1000 && fmod(next->number, 1) > 0 ? 3 : 0, next->number,
               next->text);
    putchar('\n');
    const summary result = summarise(bench);
    if (!bench->work->times_thinking)
        summary_print(&result, stdout);
    if (bench->size.steps >= 100 && !bench->work->times_thinking)
        printf("  slow steps    the 99th percentile is %.2f times the %s\n", spikiness(bench),
               bench->work->takes_mean ? "mean" : "median");
    printf("\n  %-18s %10s %10s %10s %10s\n", bench->work->times_thinking ? "ms of thinking" : "ms a step",
           "median", "least", "most", "mean");
    print_times("Throng", spread_of(bench->ms, bench->rounds),
                bench->total_ms / bench->rounds / bench->size.steps);
    for (uint32_t i = 0; i < bench->peer_count; i++)
        print_times(bench->peers[i].rival->name, spread_of(bench->peers[i].ms, bench->rounds),
                    bench->peers[i].mean_ms);
    for (uint32_t i = 0; i < bench->peer_count; i++)
        print_verdict(bench, &bench->peers[i]);
}

static void write_rounds(json *out, const double *ms, uint32_t count)
{
    json_open(out, "round_ms", '[');
    for (uint32_t round = 0; round < count; round++)
        json_real(out, NULL, ms[round]);
    json_close(out, ']');
}

static void write_peer(json *out, const measurement *bench, const peer_rounds *other)
{
    const comparison found = compare(bench, other);
    json_open(out, NULL, '{');
    json_text(out, "name", other->rival->name);
    json_text(out, "method", other->last.method);
    json_whole(out, "threads", other->last.threads);
    json_real(out, "ms_per_step", found.ms.median);
    json_real(out, "mean_ms", other->mean_ms);
    write_rounds(out, other->ms, bench->rounds);
    json_real(out, "ratio", found.ratio.median);
    if (found.target.least > 0) {
        json_real(out, "target", found.target.least);
        json_real(out, "goal", found.target.goal);
    }
    json_real(out, "agreement", other->agreement);
    json_close(out, '}');
}

void report_write_json(const measurement *bench)
{
    json out = {0};
    json_open(&out, NULL, '{');
    json_text(&out, "workload", bench->work->name);
    json_text(&out, "timed",
              bench->work->stage            ? "stage"
              : bench->work->times_thinking ? "thinking"
                                            : "step");
    const summary result = summarise(bench);
    summary_write_json(&result, &out);
    json_whole(&out, "neighbours", bench->size.neighbours);
    write_rounds(&out, bench->ms, bench->rounds);
    json_real(&out, "p99_ms", spread_of(bench->slow_ms, bench->rounds).median);
    json_real(&out, "p99_over_median", spikiness(bench));
    if (bench->times.steps > 0)
        timing_write_json(&bench->times, &out);
    for (const figure *next = bench->figures; next->key; next++)
        json_real(&out, next->key, next->number);
    json_open(&out, "peers", '[');
    for (uint32_t i = 0; i < bench->peer_count; i++)
        write_peer(&out, bench, &bench->peers[i]);
    json_close(&out, ']');
    json_close(&out, '}');
}
