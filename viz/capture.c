/* Screenshots and frame sequences. */
#include "capture.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <glad/gl.h>
#include <stb_image_write.h>

/* A failure stays in the stream, for output_flush to find. */
static void write_bytes(void *stream, void *bytes, int size)
{
    fwrite(bytes, 1, (size_t)size, stream);
}

throng_status capture_write(output_file *file, int width, int height, throng_error *error)
{
    uint8_t *pixels = malloc(3 * (size_t)width * (size_t)height);
    if (!pixels)
        return fail_no_memory(error);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    const int encoded =
        stbi_write_png_to_func(write_bytes, file->stream, width, height, 3, pixels, 3 * width);
    free(pixels);
    if (!encoded)
        return fail_no_memory(error);
    TRY(output_flush(file, error));
    return output_commit(file, error);
}

throng_status capture_save(const char *path, int width, int height, throng_error *error)
{
    output_file file = {0};
    throng_status status = output_open(&file, path, NULL, 0, error);
    if (status == THRONG_OK)
        status = capture_write(&file, width, height, error);
    output_close(&file);
    return status;
}

void unused_path(char path[PATH_MAX], const char *name, const char *ending)
{
    unsigned number = 1;
    do
        snprintf(path, PATH_MAX, "%s-%u%s", name, number++, ending);
    while (access(path, F_OK) == 0);
}

static bool frame_path(char path[PATH_MAX], const char *folder, uint32_t frame)
{
    return snprintf(path, PATH_MAX, "%s/frame-%05u.png", folder, frame) < PATH_MAX;
}

throng_status film_begin(film *self, const char *folder, throng_error *error)
{
    char first[PATH_MAX];
    errno = ENAMETOOLONG;
    if (!frame_path(first, folder, 0) || (mkdir(folder, 0777) != 0 && errno != EEXIST))
        return refuse(error, "%s: cannot make a folder for the frames: %s", folder, strerror(errno));
    if (access(first, F_OK) == 0)
        return refuse(error, "%s: holds frames already; remove them or name another folder", folder);
    if (errno != ENOENT || access(folder, W_OK) != 0)
        return refuse(error, "%s: cannot write frames there: %s", folder, strerror(errno));
    *self = (film){0};
    snprintf(self->folder, sizeof self->folder, "%s", folder);
    return THRONG_OK;
}

throng_status film_add_frame(film *self, int width, int height, throng_error *error)
{
    char path[PATH_MAX];
    if (!frame_path(path, self->folder, self->frames))
        return refuse(error, "%s: the path is too long", self->folder);
    TRY(capture_save(path, width, height, error));
    self->frames++;
    return THRONG_OK;
}
