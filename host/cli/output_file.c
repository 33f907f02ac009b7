/* An output file that appears whole or not at all: written beside its place, and renamed at the end. */
#include "cli/output_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static throng_status fail_to_write(const output_file *file, throng_status status, throng_error *error)
{
    return fail(error, status, "%s: cannot write: %s", file->name, strerror(errno));
}

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Replaces what follows the last slash, or the whole path if `name` is absolute. */
static bool replace_last_name(char path[PATH_MAX], const char *name)
{
    const char *slash = strrchr(path, '/');
    const size_t kept = slash && *name != '/' ? (size_t)(slash - path) + 1 : 0;
    errno = ENAMETOOLONG;
    return (size_t)snprintf(path + kept, PATH_MAX - kept, "%s", name) < PATH_MAX - kept;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(const char *name, char target[PATH_MAX])
{
    if (!replace_last_name(target, name))
        return false;
    for (int links = 0; links < MOST_LINKS; links++) {
        char next[PATH_MAX] = "";
        if (readlink(target, next, sizeof next - 1) < 0)
            return errno == EINVAL || errno == ENOENT;
        if (!replace_last_name(target, next))
            return false;
    }
    errno = ELOOP;
    return false;
}

static mode_t new_file_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static FILE *open_draft(output_file *file, mode_t mode)
{
    if (!follow_links(file->name, file->target))
        return NULL;
    char path[PATH_MAX];
    memcpy(path, file->target, sizeof path);
    const int descriptor = replace_last_name(path, "throng-part-XXXXXX") ? mkstemp(path) : -1;
    if (descriptor < 0)
        return NULL;
    memcpy(file->draft_path, path, sizeof path);
    file->draft.path = file->draft_path;
    interrupt_note_draft(&file->draft);
    fchmod(descriptor, mode);
    return fdopen(descriptor, "w");
}

static FILE *open_existing(output_file *file, const struct stat *found)
{
    /* /dev/stdout may lead to a regular file, which the shell has opened, perhaps to append to. */
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat standard;
        if (!S_ISCHR(found->st_mode) && fstat(descriptor, &standard) == 0 && same_file(found, &standard)) {
            file->is_standard_output = descriptor == STDOUT_FILENO;
            return fdopen(dup(descriptor), "w");
        }
    }
    if (!S_ISREG(found->st_mode))
        return fopen(file->name, "w");
    return access(file->name, W_OK) == 0 ? open_draft(file, found->st_mode & 0777) : NULL;
}

throng_status output_open(output_file *file, const char *name, const char *const *inputs, size_t input_count,
                          throng_error *error)
{
    if (!*name)
        return refuse(error, "an output file's name is empty");
    file->name = strcmp(name, "-") == 0 ? "/dev/stdout" : name;
    struct stat found;
    const bool exists = stat(file->name, &found) == 0;
    for (size_t i = 0; exists && S_ISREG(found.st_mode) && i < input_count; i++) {
        struct stat input;
        if (inputs[i] && stat(inputs[i], &input) == 0 && same_file(&found, &input))
            return refuse(error, "%s: the output would replace the input %s; choose another name", name,
                          inputs[i]);
    }
    file->stream = exists ? open_existing(file, &found) : open_draft(file, new_file_mode());
    if (!file->stream)
        return fail_to_write(file, errno == ENOSPC ? THRONG_FILE_FAILED : THRONG_BAD_INPUT, error);
    return THRONG_OK;
}

throng_status output_write(output_file *file, const void *bytes, size_t size, throng_error *error)
{
    if (fwrite(bytes, 1, size, file->stream) != size)
        return fail_to_write(file, THRONG_FILE_FAILED, error);
    return output_flush(file, error);
}

throng_status output_seek(output_file *file, uint64_t place, throng_error *error)
{
    if (fseeko(file->stream, (off_t)place, SEEK_SET) != 0)
        return fail_to_write(file, THRONG_FILE_FAILED, error);
    return THRONG_OK;
}

/* So that a reader at the end of a pipe is never kept waiting for the end of a step. */
throng_status output_flush(output_file *file, throng_error *error)
{
    if (fflush(file->stream) != 0 || ferror(file->stream))
        return fail_to_write(file, THRONG_FILE_FAILED, error);
    return THRONG_OK;
}

throng_status output_commit(output_file *file, throng_error *error)
{
    const bool is_draft = *file->draft_path;
    if (is_draft && fsync(fileno(file->stream)) != 0)
        return fail_to_write(file, THRONG_FILE_FAILED, error);
    const bool closed = fclose(file->stream) == 0;
    file->stream = NULL;
    if (!closed || (is_draft && rename(file->draft_path, file->target) != 0))
        return fail_to_write(file, THRONG_FILE_FAILED, error);
    interrupt_forget_draft(&file->draft);
    *file->draft_path = '\0';
    return THRONG_OK;
}

throng_status output_replace(const char *name, const char *text, const char *const *inputs,
                             size_t input_count, throng_error *error)
{
    output_file file = {0};
    throng_status status = output_open(&file, name, inputs, input_count, error);
    if (status == THRONG_OK)
        status = output_write(&file, text, strlen(text), error);
    if (status == THRONG_OK)
        status = output_commit(&file, error);
    output_close(&file);
    return status;
}

typedef struct saving {
    output_file *file;
    throng_error *error;
} saving;

static throng_status write_piece(void *context, const void *bytes, uint64_t size)
{
    const saving *job = context;
    return output_write(job->file, bytes, size, job->error);
}

throng_status output_save_world(output_file *file, throng_world *world, throng_error *error)
{
    const throng_status status = throng_world_save_stream(world, write_piece, &(saving){file, error});
    TRY(status == THRONG_FILE_FAILED ? status : from_world(world, status, error));
    return output_commit(file, error);
}

/* Gives the folder that a draft is in, and returns the name that it will take there. */
static const char *place_of(const output_file *file, struct stat *folder)
{
    char path[PATH_MAX];
    memcpy(path, file->target, sizeof path);
    if (!*file->draft_path || !replace_last_name(path, ".") || stat(path, folder) != 0)
        return NULL;
    return file->target + strlen(path) - 1;
}

bool output_same_target(const output_file *one, const output_file *other)
{
    struct stat folders[2];
    const char *names[] = {place_of(one, &folders[0]), place_of(other, &folders[1])};
    if (!names[0] || !names[1])
        return one->is_standard_output && other->is_standard_output;
    return same_file(&folders[0], &folders[1]) && strcmp(names[0], names[1]) == 0;
}

void output_close(output_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (*file->draft_path)
        unlink(file->draft_path);
    interrupt_forget_draft(&file->draft);
    file->stream = NULL;
    *file->draft_path = '\0';
}
