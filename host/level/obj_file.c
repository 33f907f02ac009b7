/* Reads an OBJ file's vertices and faces, and passes over its other statements.
 *
 * Assimp is not used. It silently skips a vertex that is indented, has an alpha, is spelled ".5" or is
 * damaged, and every later face then joins the wrong corners. */
#include "level/obj_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "level/polygon.h"

enum { WORD_SIZE = 128 };

/* The text is read three times, since a face may come before its vertices. */
typedef enum pass { COUNTING, TAKING_VERTICES, TAKING_FACES } pass;

typedef struct reading {
    triangle_mesh *filled;
    pass pass;
    const char *next;
    uint32_t line;
    uint64_t vertices; /* so far in this pass */
    uint64_t triangles;
    char word[WORD_SIZE];
    throng_error *error;
} reading;

static bool ends_line(char letter)
{
    return letter == '\n' || letter == '\r';
}

static bool is_blank(char letter)
{
    return letter > '\0' && letter <= ' ' && !ends_line(letter);
}

/* A backslash at the end of a line joins the next to it. */
static bool joins_lines(const char *text)
{
    return text[0] == '\\' && ends_line(text[1]);
}

static void pass_line_end(reading *self)
{
    self->next += self->next[0] == '\r' && self->next[1] == '\n' ? 2 : 1;
    self->line++;
}

/* False at the statement's end. A word that is too long is cut, and marked so that it is no number. */
static bool read_word(reading *self)
{
    while (is_blank(*self->next) || joins_lines(self->next))
        if (*self->next++ == '\\')
            pass_line_end(self);
    size_t length = 0;
    for (; (unsigned char)*self->next > ' ' && *self->next != '#' && !joins_lines(self->next); self->next++)
        if (length < WORD_SIZE - 1)
            self->word[length++] = *self->next;
        else
            self->word[WORD_SIZE - 2] = '?';
    self->word[length] = '\0';
    return length > 0;
}

/* Whatever follows the three coordinates is a weight or a colour. */
static throng_status read_vertex(reading *self)
{
    self->vertices++;
    if (self->pass != TAKING_VERTICES)
        return THRONG_OK;
    double place[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (!read_word(self))
            return fail(self->error, THRONG_BAD_INPUT, "a vertex needs three coordinates");
        char *comma = strchr(self->word, ','); /* as exporters write in some locales */
        if (comma)
            *comma = '.';
        if (!text_to_number(self->word, &place[axis]))
            return fail(self->error, THRONG_BAD_INPUT, "a vertex's coordinate is not a number");
    }
    mesh_add_vertex(self->filled, place[0], place[1], place[2]);
    return THRONG_OK;
}

/* Numbers count from 1, or back from the latest vertex. Those after a slash are not of vertices. */
static throng_status take_corner(const reading *self, unsigned *corner)
{
    char *end = NULL;
    const long long number = strtoll(self->word, &end, 10);
    if (end == self->word || (*end != '\0' && *end != '/'))
        return fail(self->error, THRONG_BAD_INPUT, "a face's corner is not a whole number");
    const long long vertex = number < 0 ? (long long)self->vertices + number : number - 1;
    if (vertex < 0 || vertex >= self->filled->vertex_count)
        return fail(self->error, THRONG_BAD_INPUT, "a face names vertex %lld, and the file has 1 to %u",
                    number, self->filled->vertex_count);
    *corner = (unsigned)vertex;
    return THRONG_OK;
}

static throng_status read_face(reading *self)
{
    unsigned corners[MOST_CORNERS];
    uint32_t count = 0;
    for (; read_word(self); count++)
        if (self->pass == TAKING_FACES && count < MOST_CORNERS)
            TRY(take_corner(self, &corners[count]));
    /* Some exporters write a loose edge as a face. */
    if (count < 3 && *self->next == '\0')
        return fail(self->error, THRONG_BAD_INPUT, "the file is cut short in the middle of a face");
    self->triangles += count > 2 ? count - 2 : 0;
    return self->pass == TAKING_FACES ? polygon_add(self->filled, 0, corners, count, self->error) : THRONG_OK;
}

static throng_status read_statement(reading *self)
{
    if (!read_word(self))
        return THRONG_OK;
    if (strcmp(self->word, "v") == 0)
        return read_vertex(self);
    if (strcmp(self->word, "f") == 0)
        return read_face(self);
    const int first = text_lower(self->word[0]);
    if (first < 'a' || first > 'z')
        return fail(self->error, THRONG_BAD_INPUT, "this is no OBJ statement; the file may be damaged");
    return THRONG_OK;
}

static throng_status read_pass(reading *self, const char *text, pass which)
{
    self->pass = which;
    self->next = text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    self->line = 1;
    self->vertices = self->triangles = 0;
    while (*self->next) {
        const throng_status status = read_statement(self);
        if (status != THRONG_OK)
            return fail(self->error, status, "line %u: %s", self->line, self->error->message);
        while (read_word(self))
            continue;
        self->next += strcspn(self->next, "\r\n");
        if (*self->next)
            pass_line_end(self);
    }
    return THRONG_OK;
}

static throng_status read_text(triangle_mesh *self, const char *text, size_t size, throng_error *error)
{
    if (strlen(text) != size)
        return fail(error, THRONG_BAD_INPUT,
                    "has NUL bytes, so it is damaged or in UTF-16; save it as UTF-8");
    reading job = {.filled = self, .error = error};
    TRY(read_pass(&job, text, COUNTING));
    TRY(mesh_reserve(self, job.vertices, job.triangles, error));
    TRY(read_pass(&job, text, TAKING_VERTICES));
    return read_pass(&job, text, TAKING_FACES);
}

throng_status obj_file_read(triangle_mesh *self, const char *path, throng_error *error)
{
    char *text = NULL;
    size_t size = 0;
    TRY(file_read(path, LARGEST_MESH_FILE, &text, &size, error));
    const throng_status status = read_text(self, text, size, error);
    free(text);
    return status;
}
