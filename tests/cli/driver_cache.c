/* The command on a machine whose home folder cannot hold the driver's cache. */
#include <sys/stat.h>
#include <unistd.h>

#include "output_checks.h"

/* A home inside a file is read-only even to root. Returns the folder that the command should use. */
static const char *lose_the_home_folder(void)
{
    write_text("file", "");
    setenv("HOME", absolute_path("file/home"), 1);
    setenv("TMPDIR", absolute_path("."), 1);
    unsetenv("XDG_CACHE_HOME");
    unsetenv("POCL_CACHE_DIR");
    return format_text("throng-%lu", (unsigned long)geteuid());
}

/* All race for the folder. Only two go on to compile, which takes seconds, as the rest name no real device.
 */
TEST(cold_starts_at_once_share_a_private_temporary_cache)
{
    const char *const arguments[] = {"run", "flock", "--agents", "200", "--steps", "3", "--json", NULL};
    const char *usual = json_string(output_of(command_finish(command_start(arguments))), "state_hash");
    const char *cache = lose_the_home_folder();
    enum { STARTS = 8, COMPILING = 2 };
    command running[STARTS];
    for (size_t i = 0; i < STARTS; i++)
        running[i] = i < COMPILING ? command_start(arguments) : START_THRONG("devices", "--device", "abacus");
    for (size_t i = 0; i < COMPILING; i++)
        ck_assert_str_eq(json_string(output_of(command_finish(running[i])), "state_hash"), usual);
    for (size_t i = COMPILING; i < STARTS; i++)
        ASSERT_CONTAINS(command_finish(running[i]).out, "compute units");
    struct stat found;
    ck_assert_int_eq(stat(cache, &found), 0);
    ck_assert_uint_eq(found.st_mode & 0777, 0700);
}

TEST(a_cache_that_others_can_write_is_not_used)
{
    const char *cache = lose_the_home_folder();
    ck_assert(mkdir(cache, 0) == 0 && chmod(cache, 0777) == 0);
    /* Asking for a device that does not exist lists the others, and compiles nothing. */
    ASSERT_CONTAINS(RUN_THRONG("devices", "--device", "abacus").out, "compute units");
    ck_assert_msg(rmdir(cache) == 0, "the open folder was written to");
}
