/* Saving what the window shows, as one PNG file or as numbered frames. */
#ifndef VIZ_CAPTURE_H
#define VIZ_CAPTURE_H

#include "cli/output_file.h"

/* Reads the bound surface into an open file, and commits that. */
throng_status capture_write(output_file *file, int width, int height, throng_error *error);

/* The same to a new file. */
throng_status capture_save(const char *path, int width, int height, throng_error *error);

/* The first of NAME-1ENDING, NAME-2ENDING and so on that does not exist. */
void unused_path(char path[PATH_MAX], const char *name, const char *ending);

/* Starts zeroed. */
typedef struct film {
    char folder[PATH_MAX]; /* empty unless it is recording */
    uint32_t frames;
} film;

/* Makes the folder, and refuses one that holds frames already. */
throng_status film_begin(film *self, const char *folder, throng_error *error);
throng_status film_add_frame(film *self, int width, int height, throng_error *error);

#endif
