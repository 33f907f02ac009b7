/* Choosing a subcommand, reading its arguments, and the help. */
#include "output_checks.h"

static const char *const subcommands[] = {"run", "explain", "knobs", "devices", "bench"};

LOOP_TEST(each_subcommand_is_listed_and_has_its_own_help, COUNT_OF(subcommands))
{
    const char *name = subcommands[_i];
    ASSERT_CONTAINS(OUTPUT_OF("--help"), format_text("\n  %s ", name));
    const char *help = OUTPUT_OF(name, "--help");
    ASSERT_CONTAINS(help, format_text("Usage: throng %s ", name));
    ck_assert_str_eq(OUTPUT_OF("help", name), help);
}

TEST(version_is_the_librarys)
{
    ck_assert_str_eq(OUTPUT_OF("--version"), format_text("throng %s\n", throng_version()));
}

static const struct {
    const char *arguments[8];
    const char *message;
} mistakes[] = {
    {{NULL}, "Usage: throng COMMAND"},
    {{"rnu"}, "did you mean 'run'?"},
    {{"run"}, "SCENE is missing"},
    {{"run", "flock", "extra"}, "unexpected argument 'extra'"},
    {{"run", "missing.yaml"}, "missing.yaml"},
    {{"run", "flock", "--step=3"}, "did you mean 'steps'?"},
    {{"run", "flock", "--steps"}, "--steps: missing argument"},
    {{"run", "flock", "--steps", "-1"}, "--steps takes a whole number"},
    {{"run", "flock", "--steps", "2.5"}, "--steps takes a whole number"},
    {{"run", "flock", "--steps", "nan"}, "--steps takes a whole number"},
    {{"run", "flock", "--agents", "1,000"}, "--agents takes a whole number"},
    {{"run", "flock", "--agents", "1.000"}, "--agents takes a whole number"},
    {{"run", "flock", "--seed", "4294967296"}, "--seed takes a whole number"},
    {{"run", "flock", "--set", "speed.max"}, "--set takes PATH=VALUE"},
    {{"run", "flock", "--set", "sped.max=3"}, "'speed"},
    {{"run", "flock", "--set", "neighbours.radius=-1"}, "neighbours.radius"},
    {{"run", "flock", "--agents", "5", "--start", "a.csv"}, "both set the population"},
    {{"run", "flock", "--every", "2"}, "--every needs --trajectory"},
    {{"run", "flock", "--trajectory", "a.csv", "--every", "0"}, "--every takes a whole number from 1"},
    {{"run", "flock", "--trajectory", "-", "--json"}, "share standard output"},
    {{"run", "flock", "--trajectory", "missing/a.csv"}, "missing/a.csv: cannot write"},
    {{"run", "flock", "--trajectory", "."}, ".: cannot write"},
    {{"run", "flock", "--device", "abacus"}, "abacus"},
    {{"bench", "flok"}, "did you mean 'flock'?"},
    {{"bench", "--agents", "0"}, "--agents takes a whole number from 1"},
    {{"bench", "--rounds", "101"}, "--rounds takes at most 100"},
};

LOOP_TEST(bad_arguments_are_refused_with_the_cause, COUNT_OF(mistakes))
{
    assert_bad_input(command_finish(command_start(mistakes[_i].arguments)), mistakes[_i].message);
}
