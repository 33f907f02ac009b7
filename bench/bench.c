/* throng bench: time a workload side by side with its peers. */
#include <string.h>

#include "cli/command.h"
#include "cli/scene_options.h"
#include "report.h"

/* The first is the default. */
static const workload *const workloads[] = {&flock_workload, &circles_workload, &bees_workload,
                                            &rays_workload,  &sight_workload,   &crowd_workload,
                                            &horde_workload, &goblins_workload};

static struct {
    char *agents, *neighbours, *goals, *steps, *rounds, *level, *headings, *device;
    int quality, no_peers, list, json;
} typed;

static struct poptOption options[] = {
    OPTION_TEXT("agents", &typed.agents, "N", "How many agents"),
    OPTION_TEXT("neighbours", &typed.neighbours, "K", "How many neighbours each has at the start"),
    OPTION_TEXT("goals", &typed.goals, "N", "How many goals a crowd shares"),
    OPTION_TEXT("steps", &typed.steps, "N", "How many steps a round takes"),
    OPTION_TEXT("rounds", &typed.rounds, "N", "How many rounds (default: 3; fewer long ones, more short)"),
    OPTION_LEVEL(&typed.level),
    OPTION_TEXT("headings", &typed.headings, "WAY",
                "Of agents in a level: random (the default), level or axes"),
    OPTION_DEVICE(&typed.device),
    OPTION_FLAG("quality", &typed.quality,
                "Also let a tenth of a crowd walk to the end, and measure how well"),
    OPTION_FLAG("no-peers", &typed.no_peers, "Time Throng alone"),
    OPTION_FLAG("list", &typed.list, "Print the workloads' names, one a line"),
    OPTION_JSON(&typed.json),
    POPT_TABLEEND,
};

static throng_status find_workload(const char *name, const workload **work, throng_error *error)
{
    const char *names[COUNT_OF(workloads)];
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        *work = workloads[i];
        names[i] = workloads[i]->name;
        if (!name || strcmp(name, names[i]) == 0)
            return THRONG_OK;
    }
    failure_write(error, "'%s' is not a workload", name);
    failure_hint(error, name, names, COUNT_OF(names), sizeof *names);
    return THRONG_BAD_INPUT;
}

static throng_status read_level_options(measurement *bench, throng_error *error)
{
    static const char *const names[] = {"random", "level", "axes"};
    if (typed.level && !bench->work->takes_level)
        return refuse(error, "--level does not apply to %s, which has no level", bench->work->name);
    bench->size.level = typed.level;
    if (!typed.headings)
        return THRONG_OK;
    if (bench->work != &rays_workload && bench->work != &sight_workload)
        return refuse(error, "--headings applies to rays and sight alone");
    for (bench->size.headings = 0; bench->size.headings < COUNT_OF(names); bench->size.headings++)
        if (strcmp(typed.headings, names[bench->size.headings]) == 0)
            return THRONG_OK;
    return refuse(error, "--headings takes random, level or axes, not '%s'", typed.headings);
}

static throng_status read_options(measurement *bench, throng_error *error)
{
    bench->size = bench->work->usual;
    bench->device = typed.device;
    TRY(option_whole("--agents", typed.agents, 1, &bench->size.agents, error));
    TRY(option_whole("--neighbours", typed.neighbours, 1, &bench->size.neighbours, error));
    if (typed.neighbours && (bench->work->is_budget || bench->work->usual.goals))
        return refuse(error, "--neighbours does not apply to %s, whose density is its own",
                      bench->work->name);
    if ((typed.goals || typed.quality) && !bench->work->usual.goals)
        return refuse(error, "--goals and --quality apply to crowd alone");
    TRY(option_whole("--goals", typed.goals, 1, &bench->size.goals, error));
    TRY(option_whole("--steps", typed.steps, 1, &bench->size.steps, error));
    TRY(option_whole("--rounds", typed.rounds, 1, &bench->wanted_rounds, error));
    if (bench->wanted_rounds > MOST_ROUNDS)
        return refuse(error, "--rounds takes at most %d, not '%s'", MOST_ROUNDS, typed.rounds);
    return read_level_options(bench, error);
}

static void find_peers(measurement *bench)
{
    const peer *peers = bench->work->peers;
    for (const peer *rival = peers; rival < peers + MOST_PEERS && rival->program; rival++) {
        if (rival->most_agents && bench->size.agents > rival->most_agents)
            fprintf(stderr, "throng: warning: %s takes at most %u agents, and is left out\n", rival->name,
                    rival->most_agents);
        else if (peer_is_built(rival))
            bench->peers[bench->peer_count++].rival = rival;
        else
            fprintf(stderr,
                    "throng: warning: the peer %s is not built beside this program, and is left out; "
                    "'./dev bench' in the source folder builds and runs it\n",
                    rival->program);
    }
}

static throng_status run_bench(const char *name, throng_error *error)
{
    for (size_t i = 0; typed.list && i < COUNT_OF(workloads); i++)
        puts(workloads[i]->name);
    if (typed.list)
        return THRONG_OK;
    measurement bench = {0};
    TRY(find_workload(name, &bench.work, error));
    TRY(read_options(&bench, error));
    if (!typed.no_peers)
        find_peers(&bench);
    TRY(rounds_measure(&bench, error));
    if (typed.quality)
        TRY(bench.work->measure_quality(&bench.size, bench.device, bench.peers[0].rival, bench.figures,
                                        error));
    (typed.json ? report_write_json : report_print)(&bench);
    return THRONG_OK;
}

const command bench_command = {
    .name = "bench",
    .operand = "[WORKLOAD]",
    .summary = "Time a workload side by side with other implementations",
    .details =
        "Workloads:\n"
        "  flock   1,000,000 agents, 32 neighbours, 10 steps, against C with OpenMP (the default)\n"
        "  circles 1,000,000 agents under a rule, 200 steps, against OpenMP and textbook OpenCL\n"
        "  bees    1,000,000 bees on one sphere, against the time of the flock's peer\n"
        "  horde   100,000 walkers in packs hunt 16 runners, against the time of the flock's peer\n"
        "  rays    1,000,000 agents in a city look 5 m ahead and search 300 ways, against Embree\n"
        "  sight   the same agents look 30 m along their headings, against Embree\n"
        "  crowd   10,000 walkers cross a city to 16 goals, the mean of 300 steps, against DetourCrowd\n"
        "  goblins 300 goblins fight; their thinking alone, against the time of the flock's peer\n\n"
        "Throng and each peer take turns, from the same start, and must end in the same state.\n\n"
        "Example:\n"
        "  throng bench flock --agents 100000 --neighbours 8\n",
    .options = options,
    .run = run_bench,
};
