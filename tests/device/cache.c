/* The cache of compiled kernels. */
#include <glob.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "small_flock.h"

enum { STARTS = 8 };

static throng_world_def cached_flock(void)
{
    throng_world_def def = small_flock();
    def.cache_path = "some/new/cache";
    return def;
}

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static const char *first_entry(void)
{
    glob_t found;
    ck_assert_int_eq(glob("some/new/cache/*", 0, NULL, &found), 0);
    const char *path = format_text("%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

/* How many programs a run compiles. It must end with the given hash. */
static int compilations_in_run(const throng_world_def *def, uint64_t hash)
{
    mock_count.compilations = 0;
    ck_assert_uint_eq(hash_of_run(def), hash);
    return mock_count.compilations;
}

TEST(a_second_start_compiles_nothing)
{
    const throng_world_def def = cached_flock();
    const uint64_t hash = hash_of_run(&def);
    ck_assert_int_gt(mock_count.compilations, 0);
    ck_assert_int_eq(compilations_in_run(&def, hash), 0);
}

TEST(an_entry_that_is_emptied_cut_short_or_has_one_bit_flipped_is_rebuilt)
{
    const throng_world_def def = cached_flock();
    const uint64_t hash = hash_of_run(&def);
    size_t size = 0;
    char *bytes = read_bytes(first_entry(), &size);
    bytes[size - 1] ^= 1;
    const size_t kept[] = {0, 5, size / 2, size}; /* the second ends within the checksum */
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        write_bytes(first_entry(), bytes, kept[i]);
        ck_assert_int_eq(compilations_in_run(&def, hash), 1);
        ck_assert_int_eq(compilations_in_run(&def, hash), 0);
    }
}

TEST(another_drivers_entry_is_never_used_even_under_this_ones_name)
{
    mock_device card = {.driver = "1.0"};
    mock_devices(&card, 1);
    const throng_world_def def = cached_flock();
    const uint64_t hash = hash_of_run(&def);
    const char *path = first_entry();
    size_t size = 0;
    remove_folder("some");

    card.driver = "2.0";
    ck_assert_int_gt(compilations_in_run(&def, hash), 0);
    const char *foreign = read_bytes(first_entry(), &size);
    card.driver = "1.0";
    ck_assert_int_gt(compilations_in_run(&def, hash), 0);
    write_bytes(path, foreign, size);
    ck_assert_int_eq(compilations_in_run(&def, hash), 1);
}

TEST(an_entry_that_the_driver_refuses_is_compiled_again)
{
    mock_device card = {0};
    mock_devices(&card, 1);
    const throng_world_def def = cached_flock();
    const uint64_t hash = hash_of_run(&def);
    card.fault = FAULT_BINARY;
    ck_assert_int_gt(compilations_in_run(&def, hash), 0);
}

TEST(a_cache_that_is_off_or_cannot_be_written_changes_no_result)
{
    throng_world_def def = small_flock();
    def.cache_path = "";
    const uint64_t hash = hash_of_run(&def);
    ck_assert_int_gt(compilations_in_run(&def, hash), 0);
    ck_assert_uint_eq(count_files("*"), 0);

    write_text("plain-file", "");
    def.cache_path = "plain-file/cache";
    ck_assert_int_gt(compilations_in_run(&def, hash), 0);
}

static throng_world_def threads_def;

static void *run_in_thread(void *hash)
{
    *(uint64_t *)hash = hash_of_run(&threads_def);
    return NULL;
}

static void check_cold_starts(const throng_world_def *def, const uint64_t hashes[STARTS])
{
    ck_assert_int_eq(compilations_in_run(def, hashes[0]), 0);
    for (int i = 1; i < STARTS; i++)
        ck_assert_uint_eq(hashes[i], hashes[0]);
    ck_assert_uint_eq(count_files("some/new/cache/*"), count_files("some/new/cache/*.bin"));
}

TEST(eight_processes_can_start_cold_at_once)
{
    const throng_world_def def = cached_flock();
    int results[2];
    ck_assert_int_eq(pipe(results), 0);
    for (int i = 0; i < STARTS; i++) {
        if (check_fork() == 0) {
            const uint64_t hash = hash_of_run(&def);
            _exit(write(results[1], &hash, sizeof hash) != sizeof hash);
        }
    }
    close(results[1]);
    while (wait(NULL) > 0)
        continue;
    uint64_t hashes[STARTS];
    ck_assert_int_eq(read(results[0], hashes, sizeof hashes), sizeof hashes);
    check_cold_starts(&def, hashes);
}

TEST(eight_threads_can_start_cold_at_once)
{
    threads_def = cached_flock();
    pthread_t threads[STARTS];
    uint64_t hashes[STARTS] = {0};
    for (int i = 0; i < STARTS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, run_in_thread, &hashes[i]), 0);
    for (int i = 0; i < STARTS; i++)
        pthread_join(threads[i], NULL);
    check_cold_starts(&threads_def, hashes);
}
