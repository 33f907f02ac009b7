/* Texts and files for tests, on POSIX. */
#include <ftw.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "test.h"

typedef struct block {
    struct block *next;
    max_align_t content[];
} block;

/* Keeps every block within reach, so that the leak checker reports only the library's. */
static block *volatile blocks;

/* Check's assertions work only inside a test, and the runner calls this too. */
void *test_memory(size_t bytes)
{
    block *made = calloc(1, sizeof *made + bytes);
    if (!made)
        abort();
    made->next = blocks;
    blocks = made;
    return made->content;
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = test_memory(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s", path);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

char *read_bytes(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    struct stat facts = {0};
    ck_assert_msg(file && fstat(fileno(file), &facts) == 0, "cannot read %s", path);
    char *bytes = test_memory((size_t)facts.st_size + 1);
    *size = fread(bytes, 1, (size_t)facts.st_size, file);
    fclose(file);
    return bytes;
}

char *read_text(const char *path)
{
    size_t size = 0;
    return read_bytes(path, &size);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

char *absolute_path(const char *path)
{
    char folder[PATH_MAX];
    ck_assert_ptr_nonnull(getcwd(folder, sizeof folder));
    return format_text("%s/%s", folder, path);
}

char *beside_tests(const char *path)
{
    char program[PATH_MAX] = "";
    ck_assert_int_gt(readlink("/proc/self/exe", program, sizeof program - 1), 0);
    return format_text("%.*s/%s", (int)(strrchr(program, '/') - program), program, path);
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *walk)
{
    (void)facts, (void)type, (void)walk;
    remove(path);
    return 0;
}

void remove_folder(const char *path)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
