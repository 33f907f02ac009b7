/* The list of devices. */
#include <signal.h>
#include <sys/stat.h>

#include "mock.h"
#include "support/test.h"

enum { ROOM = 16 };

static uint32_t list(throng_device_info devices[ROOM])
{
    uint32_t count = 0;
    throng_error error;
    ASSERT_OK(throng_list_devices(devices, ROOM, &count, &error), error.message);
    return count;
}

TEST(devices_are_described_and_numbered_in_order)
{
    throng_device_info devices[ROOM];
    const uint32_t count = list(devices);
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

TEST(without_a_platform_the_message_says_what_to_install)
{
    mkdir("vendors", S_IRWXU);
    setenv("OCL_ICD_VENDORS", absolute_path("vendors"), 1);
    unsetenv("OCL_ICD_FILENAMES");
    uint32_t count = 1;
    throng_error error;
    ASSERT_STATUS(throng_list_devices(NULL, 0, &count, &error), THRONG_NO_DEVICE, error.message);
    ASSERT_CONTAINS(error.message, "pocl-opencl-icd");
    ck_assert_uint_eq(count, 0);
}

TEST(a_driver_left_without_a_cache_folder_is_explained)
{
    mock_device none;
    mock_platform_name = "Portable Computing Language";
    mock_devices(&none, 0);
    uint32_t count = 0;
    throng_error error;
    ASSERT_STATUS(throng_list_devices(NULL, 0, &count, &error), THRONG_NO_DEVICE, error.message);
    ASSERT_CONTAINS(error.message, "POCL_CACHE_DIR");
}

TEST(gpus_come_first_by_size_and_a_silent_device_is_left_out)
{
    mock_device machine[] = {
        {.name = "Accelerator", .type = CL_DEVICE_TYPE_ACCELERATOR, .compute_units = 500},
        {.name = "  Processor ", .type = CL_DEVICE_TYPE_CPU, .compute_units = 128},
        {.name = "Silent", .type = CL_DEVICE_TYPE_GPU, .fault = FAULT_QUERY},
        {.name = "Small card", .type = CL_DEVICE_TYPE_GPU, .compute_units = 8},
        {.name = "Large card", .type = CL_DEVICE_TYPE_GPU, .compute_units = 80, .platform = 1},
    };
    const char *const order[] = {"Large card", "Small card", "Processor", "Accelerator"};
    mock_devices(machine, COUNT_OF(machine));
    throng_device_info devices[ROOM];
    ck_assert_uint_eq(list(devices), COUNT_OF(order));
    for (size_t i = 0; i < COUNT_OF(order); i++)
        ck_assert_str_eq(devices[i].name, order[i]);
}

TEST(two_equal_cards_are_two_however_often_their_driver_is_listed)
{
    mock_device machine[] = {
        {.name = "Card"}, {.name = "Card"}, {.name = "Card", .platform = 1}, {.name = "Card", .platform = 1}};
    mock_devices(machine, COUNT_OF(machine));
    throng_device_info devices[ROOM];
    ck_assert_uint_eq(list(devices), 2);
}

TEST(lanes_and_arithmetic_follow_the_devices_claims)
{
    const cl_device_fp_config plain =
        CL_FP_ROUND_TO_NEAREST | CL_FP_FMA | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    mock_device machine[] = {
        {.name = "Wide", .type = CL_DEVICE_TYPE_CPU, .float_width = 16, .arithmetic = plain | CL_FP_DENORM},
        {.name = "Narrow", .type = CL_DEVICE_TYPE_CPU, .float_width = 4, .arithmetic = plain},
    };
    mock_devices(machine, COUNT_OF(machine));
    throng_device_info devices[ROOM];
    ck_assert_uint_eq(list(devices), 2);
    ck_assert_uint_eq(devices[0].lanes, 16);
    ck_assert_uint_eq(devices[0].ieee, 1);
    ck_assert_uint_eq(devices[1].lanes, 8);
    ck_assert_uint_eq(devices[1].ieee, 0);
}

static volatile sig_atomic_t caught;

static void catch_signal(int number)
{
    caught = number;
}

TEST(starting_the_drivers_leaves_the_callers_signal_handlers_and_stack)
{
    enum { STACK_BYTES = 32768 };
    const stack_t own = {.ss_sp = test_memory(STACK_BYTES), .ss_size = STACK_BYTES};
    ck_assert_int_eq(sigaltstack(&own, NULL), 0);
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
    stack_t stack;
    sigaltstack(NULL, &stack);
    ck_assert_ptr_eq(stack.ss_sp, own.ss_sp);
}
