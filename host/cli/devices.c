/* throng devices: list the OpenCL devices, and mark the one that a run would use. */
#include "cli/json.h"
#include "cli/scene_options.h"

enum { MOST_DEVICES = 64 };

static struct {
    char *device;
    int json;
} typed;

static struct poptOption options[] = {OPTION_DEVICE(&typed.device), OPTION_JSON(&typed.json), POPT_TABLEEND};

static const char *const type_names[] = {
    [THRONG_DEVICE_CPU] = "cpu", [THRONG_DEVICE_GPU] = "gpu", [THRONG_DEVICE_OTHER] = "other"};

static void print_devices(const throng_device_info *devices, uint32_t count, uint32_t chosen)
{
    for (const throng_device_info *device = devices; device < devices + count; device++) {
        printf("%c %u  %s\n", device->index == chosen ? '*' : ' ', device->index, device->name);
        printf("     %s; %s, driver %s\n", type_names[device->type], device->platform, device->driver);
        printf("     compute units %u, lanes %u, memory %.1f GiB, %s\n", device->compute_units, device->lanes,
               (double)device->memory_bytes / (1 << 30),
               device->ieee ? "IEEE arithmetic" : "no IEEE promise; try 'throng check'");
    }
    if (chosen < UINT32_MAX)
        puts("\n* is the one that a run would use. Choose another with --device or THRONG_DEVICE.");
}

static void write_devices(const throng_device_info *devices, uint32_t count, uint32_t chosen)
{
    json out = {0};
    json_open(&out, NULL, '{');
    json_open(&out, "devices", '[');
    for (const throng_device_info *device = devices; device < devices + count; device++) {
        json_open(&out, NULL, '{');
        json_whole(&out, "index", device->index);
        json_text(&out, "name", device->name);
        json_text(&out, "type", type_names[device->type]);
        json_text(&out, "platform", device->platform);
        json_text(&out, "driver", device->driver);
        json_whole(&out, "compute_units", device->compute_units);
        json_whole(&out, "lanes", device->lanes);
        json_whole(&out, "memory_bytes", device->memory_bytes);
        json_whole(&out, "buffer_bytes", device->buffer_bytes);
        json_flag(&out, "ieee", device->ieee);
        json_flag(&out, "chosen", device->index == chosen);
        json_close(&out, '}');
    }
    json_close(&out, ']');
    json_close(&out, '}');
}

static throng_status list_devices(const char *operand, throng_error *error)
{
    (void)operand;
    throng_device_info devices[MOST_DEVICES];
    uint32_t count = 0;
    TRY(throng_list_devices(devices, MOST_DEVICES, &count, error));
    /* A run passes over devices that fail, so only making a world shows which it would use. The list
     * is printed even if none will do, which is when it is most needed. */
    throng_world *world = NULL;
    const throng_status status = scene_setup_open(&(scene_setup){0}, typed.device, &world, error);
    const uint32_t chosen = status == THRONG_OK ? throng_world_device(world)->index : UINT32_MAX;
    throng_world_destroy(world);
    (typed.json ? write_devices : print_devices)(devices, count < MOST_DEVICES ? count : MOST_DEVICES,
                                                 chosen);
    return status;
}

const command devices_command = {
    .name = "devices",
    .operand = "",
    .summary = "List the OpenCL devices, and mark the one that a run would use",
    .details = "The best come first: GPUs by size, then the rest.\n",
    .options = options,
    .run = list_devices,
};
