/* The list of devices. */
#include <signal.h>

#include "support/test.h"

TEST(devices_are_described_and_numbered_in_order)
{
    throng_device_info devices[16];
    uint32_t count = 0;
    throng_error error;
    ASSERT_OK(throng_list_devices(devices, COUNT_OF(devices), &count, &error), error.message);
    ck_assert_uint_ge(count, 1);
    for (uint32_t i = 0; i < count && i < COUNT_OF(devices); i++) {
        ck_assert_uint_eq(devices[i].index, i);
        ck_assert_str_ne(devices[i].name, "");
        ck_assert_uint_ge(devices[i].compute_units, 1);
        ck_assert_uint_ge(devices[i].memory_bytes, devices[i].buffer_bytes);
        ck_assert_int_eq(devices[i].lanes > 1, devices[i].type == THRONG_DEVICE_CPU);
    }
}

TEST(listing_into_nothing_is_refused)
{
    uint32_t count = 0;
    throng_error error;
    ASSERT_STATUS(throng_list_devices(NULL, 0, NULL, &error), THRONG_BAD_INPUT, error.message);
    ASSERT_STATUS(throng_list_devices(NULL, 1, &count, &error), THRONG_BAD_INPUT, error.message);
    ASSERT_CONTAINS(error.message, "devices is NULL");
}

static volatile sig_atomic_t caught;

static void catch_signal(int number)
{
    caught = number;
}

TEST(starting_the_drivers_leaves_the_callers_signal_handlers)
{
    const int numbers[] = {SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGFPE};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaction(numbers[i], &(struct sigaction){.sa_handler = catch_signal}, NULL);
    uint32_t count = 0;
    throng_error error;
    ASSERT_OK(throng_list_devices(NULL, 0, &count, &error), error.message);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction now;
        sigaction(numbers[i], NULL, &now);
        ck_assert(now.sa_handler == catch_signal);
        raise(numbers[i]);
        ck_assert_int_eq(caught, numbers[i]);
    }
}
