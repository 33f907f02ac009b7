/* Expands includes on the host, so that no driver looks for a file and the cache's key covers all the text.
 */
#include "device/source.h"

#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"

typedef struct expansion {
    char *text;
    size_t length;
    size_t room;
    bool *included; /* by place in embedded_kernels */
    throng_error *error;
} expansion;

static throng_status append(expansion *self, const char *text, size_t length)
{
    if (self->length + length >= self->room) {
        const size_t room = 2 * (self->length + length) + 1;
        char *grown = realloc(self->text, room);
        if (!grown)
            return fail_no_memory(self->error);
        self->text = grown;
        self->room = room;
    }
    memcpy(self->text + self->length, text, length);
    self->length += length;
    self->text[self->length] = '\0';
    return THRONG_OK;
}

/* Tells the compiler where the next line came from. */
static throng_status mark_line(expansion *self, const char *file, unsigned line)
{
    char mark[256];
    text_format(mark, sizeof mark, "#line %u \"%s\"\n", line, file);
    return append(self, mark, strlen(mark));
}

/* What follows `token` and any blanks before it, or NULL if `text` is NULL or has something else. */
static const char *after(const char *text, const char *token)
{
    if (!text)
        return NULL;
    text += strspn(text, " \t");
    return strncmp(text, token, strlen(token)) == 0 ? text + strlen(token) : NULL;
}

static const embedded_file *find_file(const char *name, size_t length)
{
    for (const embedded_file *file = embedded_kernels; file->name; file++)
        if (strlen(file->name) == length && strncmp(file->name, name, length) == 0)
            return file;
    return NULL;
}

/* Each file is entered once, which bounds the depth. */
static throng_status expand(expansion *self, const embedded_file *file)
{
    TRY(mark_line(self, file->name, 1));
    const char *line = file->text;
    for (unsigned number = 1; *line; number++) {
        const size_t length = strcspn(line, "\n");
        const char *name = after(after(after(line, "#"), "include"), "\"");
        if (name) {
            const size_t name_length = strcspn(name, "\"\n");
            const embedded_file *wanted = find_file(name, name_length);
            if (!wanted)
                return fail(self->error, THRONG_BAD_INPUT,
                            "%s:%u: there is no kernel file \"%.*s\" to include", file->name, number,
                            (int)name_length, name);
            if (!self->included[wanted - embedded_kernels]) {
                self->included[wanted - embedded_kernels] = true;
                TRY(expand(self, wanted));
            }
            TRY(mark_line(self, file->name, number + 1));
        } else {
            TRY(append(self, line, length));
            TRY(append(self, "\n", 1));
        }
        line += length + (line[length] == '\n');
    }
    return THRONG_OK;
}

throng_status source_expand(const char *source, char **expanded, throng_error *error)
{
    size_t file_count = 0;
    while (embedded_kernels[file_count].name)
        file_count++;
    expansion self = {.included = calloc(file_count + 1, sizeof(bool)), .error = error};
    const throng_status status =
        self.included ? expand(&self, &(embedded_file){"program", source}) : fail_no_memory(error);
    free(self.included);
    *expanded = self.text;
    return status;
}
