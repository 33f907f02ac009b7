/* The calling program's locale. */
#include "small_flock.h"
#include "support/comma_locale.h"

TEST(a_decimal_comma_locale_changes_no_kernel_result_or_message)
{
    throng_world_def def = small_flock();
    def.cache_path = "cache";
    const uint64_t hash = hash_of_run(&def);
    if (!enter_decimal_comma_locale())
        SKIP("it needs localedef and the locales package");
    /* Entries are named by their source and options, so finding one shows that these are the same. */
    mock_count.compilations = 0;
    ck_assert_uint_eq(hash_of_run(&def), hash);
    ck_assert_int_eq(mock_count.compilations, 0);

    def = small_flock();
    throng_world *world = create_world(&def);
    const throng_input far = {"x", &(double){1500000000.5e3}, 0, THRONG_F64};
    ck_assert_int_eq(throng_spawn(world, 1, &far, 1, NULL), THRONG_BAD_INPUT);
    ASSERT_CONTAINS(throng_world_error(world), "x[0]: 1.5");
    ck_assert_uint_eq(finish_run(world), hash);
}
