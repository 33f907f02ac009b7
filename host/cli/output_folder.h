/* A set of output files that appears in a folder only once all are whole. */
#ifndef CLI_OUTPUT_FOLDER_H
#define CLI_OUTPUT_FOLDER_H

#include "cli/output_file.h"

/* Starts zeroed, and must not move while it is open. */
typedef struct output_folder {
    char name[PATH_MAX];
    const char *pattern;
    char draft_path[PATH_MAX];
    char added_path[PATH_MAX]; /* of the last file */
    interrupt_draft draft;
} output_folder;

/* The set will replace the files there whose names match the shell's `pattern`, and no others. */
throng_status output_folder_open(output_folder *folder, const char *name, const char *pattern,
                                 throng_error *error);

/* Opens a file of the set. Commit it before the next is added. */
throng_status output_folder_add(output_folder *folder, const char *name, output_file *file,
                                throng_error *error);

throng_status output_folder_commit(output_folder *folder, throng_error *error);

/* Discards whatever was not committed. */
void output_folder_close(output_folder *folder);

#endif
