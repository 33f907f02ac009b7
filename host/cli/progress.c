/* A progress bar on standard error, if that is a terminal. */
#include "cli/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "cli/crew.h"
#include "cli/measure.h"

enum { WIDTH = 24, REDRAW_MS = 100 };

progress progress_begin(const char *unit)
{
    return (progress){.unit = unit, .start_ms = clock_ms(), .visible = crew_leads() && isatty(STDERR_FILENO)};
}

void progress_show(progress *bar, uint32_t done, uint32_t total)
{
    if (!bar->visible || done == 0 || clock_ms() - bar->drawn_ms < REDRAW_MS)
        return;
    bar->drawn_ms = clock_ms();
    const double share = (double)done / total;
    const double seconds_left = (bar->drawn_ms - bar->start_ms) * (1 / share - 1) / 1e3;
    fprintf(stderr, "\r[%-*.*s] %u/%u %s, %.0f s left\033[K", WIDTH, (int)(share * WIDTH),
            "########################", done, total, bar->unit, seconds_left);
}

void progress_end(const progress *bar)
{
    if (bar->visible)
        fputs("\r\033[K", stderr);
}
