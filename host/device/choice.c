/* Chooses a device and its lane width from the world's definition and the environment. */
#include "device/choice.h"

#include <string.h>

/* Fills every GPU in use today, and keeps a group's scan within the smallest local memory. */
enum { LARGEST_GROUP = 256 };

static throng_status check_limit(const char *field, int32_t limit, throng_error *error)
{
    if (limit == THRONG_AUTO || limit >= 1)
        return THRONG_OK;
    return fail(error, THRONG_BAD_INPUT, "%s is %d: it must be at least 1, or THRONG_AUTO for no limit",
                field, limit);
}

/* Gives 0 where the device's own width is wanted. */
static throng_status requested_lanes(const throng_world_def *def, uint32_t *lanes, throng_error *error)
{
    char field[16];
    text_format(field, sizeof field, "%d", def->lanes);
    const bool stated = def->lanes != THRONG_AUTO;
    const char *text = stated ? field : system_variable("THRONG_LANES");
    double width = 0;
    if (text && !(text_to_number(text, &width) && (width == 1 || width == 8 || width == 16)))
        return fail(error, THRONG_BAD_INPUT, "%s is \"%s\": it must be 1, 8 or 16",
                    stated ? "lanes" : "THRONG_LANES", text);
    *lanes = (uint32_t)width;
    return THRONG_OK;
}

/* Not tolower, which follows the locale. */
static int lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool contains(const char *text, const char *part)
{
    for (; *text; text++) {
        size_t same = 0;
        while (part[same] && lower_case(text[same]) == lower_case(part[same]))
            same++;
        if (!part[same])
            return true;
    }
    return false;
}

static bool is_word(const char *text, const char *word)
{
    return strlen(text) == strlen(word) && contains(text, word);
}

static bool selects(const char *request, const throng_device_info *info)
{
    if (!request)
        return true;
    if (is_word(request, "gpu"))
        return info->type == THRONG_DEVICE_GPU;
    if (is_word(request, "cpu"))
        return info->type == THRONG_DEVICE_CPU;
    /* Longer numbers are models, such as 580 or 4090. */
    double index = 0;
    if (strlen(request) <= 2 && text_to_number(request, &index))
        return index == info->index;
    return contains(info->name, request) || contains(info->platform, request);
}

static throng_status fail_to_match(const listing *found, const char *source, const char *request,
                                   throng_error *error)
{
    error_write(error,
                "%s \"%.200s\" matches no device: give an index, \"gpu\", \"cpu\" or part of a name from",
                source, request);
    for (uint32_t i = 0; error && i < found->count; i++)
        error_write(error, "%s\n  %u  %s (%s)", error->message, i, found->devices[i].info.name,
                    found->devices[i].info.platform);
    return THRONG_BAD_INPUT;
}

static throng_status pick(const listing *found, const throng_world_def *def, uint32_t skip,
                          listed_device *chosen, bool *more, throng_error *error)
{
    const bool stated = def->device && *def->device;
    const char *request = stated ? def->device : system_variable("THRONG_DEVICE");
    uint32_t matches = 0;
    for (uint32_t i = 0; i < found->count; i++)
        if (selects(request, &found->devices[i].info) && matches++ == skip)
            *chosen = found->devices[i];
    if (request && matches == 0)
        return fail_to_match(found, stated ? "device" : "THRONG_DEVICE", request, error);
    if (matches <= skip)
        return fail(error, THRONG_NO_DEVICE, "no further OpenCL device is left to try");
    *more = matches - skip > 1;
    return THRONG_OK;
}

throng_status choose_device(const throng_world_def *def, uint32_t skip, listed_device *chosen, bool *more,
                            throng_error *error)
{
    *more = false;
    uint32_t lanes = 0;
    TRY(requested_lanes(def, &lanes, error));
    TRY(check_limit("max_cores", def->max_cores, error));
    TRY(check_limit("max_work_group", def->max_work_group, error));

    listing found;
    throng_status status = listing_create(&found, error);
    if (status == THRONG_OK)
        status = pick(&found, def, skip, chosen, more, error);
    listing_destroy(&found);
    TRY(status);

    if (lanes != 0)
        chosen->info.lanes = lanes;
    if (chosen->group_limit > LARGEST_GROUP)
        chosen->group_limit = LARGEST_GROUP;
    if (def->max_work_group != THRONG_AUTO && chosen->group_limit > (size_t)def->max_work_group)
        chosen->group_limit = (size_t)def->max_work_group;
    return THRONG_OK;
}
