/* The commands' error messages. */
#include "cli/failure.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

enum { LONGEST_COMPARED = 64 };

void failure_write(throng_error *error, const char *format, ...)
{
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(error->message, message, strlen(message) + 1);
}

throng_status from_world(const throng_world *world, throng_status status, throng_error *error)
{
    return status == THRONG_OK ? THRONG_OK : fail(error, status, "%s", throng_world_error(world));
}

/* The longest sequence of letters that both have in order, which forgives swaps and abbreviations. */
static size_t shared_letters(const char *typed, const char *name)
{
    size_t best[LONGEST_COMPARED + 1] = {0};
    const size_t length = strnlen(typed, LONGEST_COMPARED);
    for (; *name; name++) {
        size_t diagonal = 0;
        for (size_t i = 1; i <= length; i++) {
            const size_t above = best[i];
            if (tolower((unsigned char)typed[i - 1]) == tolower((unsigned char)*name))
                best[i] = diagonal + 1;
            else if (best[i - 1] > above)
                best[i] = best[i - 1];
            diagonal = above;
        }
    }
    return best[length];
}

static const char *name_at(const char *const *names, size_t index, size_t stride)
{
    return *(const char *const *)((const char *)names + index * stride);
}

void failure_hint(throng_error *error, const char *typed, const char *const *names, size_t count,
                  size_t stride)
{
    const char *nearest = NULL;
    double best_likeness = 0.55;
    for (size_t i = 0; i < count; i++) {
        const char *name = name_at(names, i, stride);
        const double likeness =
            2.0 * (double)shared_letters(typed, name) / (double)(strlen(typed) + strlen(name));
        if (likeness > best_likeness) {
            best_likeness = likeness;
            nearest = name;
        }
    }
    if (nearest) {
        failure_write(error, "%s; did you mean '%s'?", error->message, nearest);
        return;
    }
    for (size_t i = 0; i < count; i++)
        failure_write(error, "%s%s%s", error->message, i ? ", " : "; choose from ",
                      name_at(names, i, stride));
}
