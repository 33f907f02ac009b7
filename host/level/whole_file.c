/* Assimp 5.2 loops for ever on a PLY file whose header is cut, makes up the rest of one whose body is, and
 * takes half of an STL text for the whole. So these are first measured against what they promise. */
#include "level/whole_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "level/mesh.h"

#define BLANKS " \t\r\n"

enum { MOST_PROPERTIES = 256, STL_HEADER = 80, STL_TRIANGLE = 50 };

typedef struct ply_property {
    uint32_t count_bytes; /* 0 unless it is a list */
    uint32_t value_bytes;
} ply_property;

typedef struct ply_element {
    uint64_t rows;
    uint32_t count;
    ply_property properties[MOST_PROPERTIES];
} ply_element;

typedef struct cursor {
    const char *next;
    const char *end;
    bool is_text;
    bool big_endian;
} cursor;

/* Moves past `word`, if that is next on the line. */
static bool take_word(const char **text, const char *word)
{
    const char *start = *text + strspn(*text, " \t");
    const size_t length = strcspn(start, BLANKS);
    if (length != strlen(word) || memcmp(start, word, length) != 0)
        return false;
    *text = start + length;
    return true;
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\r\n");
    text += *text == '\r';
    return text + (*text == '\n');
}

static const char *after_word(const char *text)
{
    text += strspn(text, BLANKS);
    return text + strcspn(text, BLANKS);
}

/* Returns the type's size, or 0 for none. */
static uint32_t take_type(const char **text)
{
    static const struct {
        const char *name;
        uint32_t bytes;
    } types[] = {{"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
                 {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
                 {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (take_word(text, types[i].name))
            return types[i].bytes;
    return 0;
}

static bool take_property(const char *text, ply_element *element)
{
    const bool is_list = take_word(&text, "list");
    const uint32_t count_bytes = is_list ? take_type(&text) : 0;
    const uint32_t value_bytes = take_type(&text);
    if (element->count == MOST_PROPERTIES || (is_list && !count_bytes) || !value_bytes)
        return false;
    element->properties[element->count++] = (ply_property){count_bytes, value_bytes};
    return true;
}

/* False at the end. If `number` is not NULL, the value is a list's length. */
static bool take_value(cursor *body, uint32_t bytes, uint64_t *number)
{
    const char *start = body->next + (body->is_text ? strspn(body->next, BLANKS) : 0);
    const size_t length = body->is_text ? strcspn(start, BLANKS) : bytes;
    if (length == 0 || length > (size_t)(body->end - start))
        return false;
    body->next = start + length;
    if (!number)
        return true;
    *number = body->is_text ? strtoull(start, NULL, 10) : 0;
    for (uint32_t i = 0; !body->is_text && i < bytes; i++)
        *number = *number << 8 | (unsigned char)start[body->big_endian ? i : bytes - 1 - i];
    return true;
}

static bool take_rows(cursor *body, const ply_element *element)
{
    for (uint64_t row = 0; row < element->rows && element->count > 0; row++)
        for (uint32_t i = 0; i < element->count; i++) {
            const ply_property *property = &element->properties[i];
            uint64_t values = 1;
            if (property->count_bytes && !take_value(body, property->count_bytes, &values))
                return false;
            for (; values > 0; values--)
                if (!take_value(body, property->value_bytes, NULL))
                    return false;
        }
    return true;
}

/* Each element's rows are passed as soon as the header has listed its properties. */
static throng_status check_ply(const char *bytes, size_t size, throng_error *error)
{
    const char *header_end = bytes;
    while (*header_end && !take_word(&header_end, "end_header"))
        header_end = next_line(header_end);
    if (!*header_end)
        return fail(error, THRONG_BAD_INPUT, "the file is cut short or damaged: its header has no end");
    cursor body = {.next = next_line(header_end), .end = bytes + size};
    ply_element element = {0};
    bool whole = true;
    for (const char *line = bytes; whole && line < header_end; line = next_line(line)) {
        if (take_word(&line, "format")) {
            body.is_text = take_word(&line, "ascii");
            body.big_endian = take_word(&line, "binary_big_endian");
        } else if (take_word(&line, "element")) {
            whole = take_rows(&body, &element);
            element = (ply_element){.rows = strtoull(after_word(line), NULL, 10)};
        } else if (take_word(&line, "property") && !take_property(line, &element)) {
            return fail(error, THRONG_BAD_INPUT,
                        "its header has a property of no known type, or more than %d in an element",
                        MOST_PROPERTIES);
        }
    }
    if (!whole || !take_rows(&body, &element))
        return fail(error, THRONG_BAD_INPUT,
                    "the file is cut short or damaged: it holds less than its header lists");
    return THRONG_OK;
}

/* A binary file may begin with "solid" too, so its size is tried first. */
static throng_status check_stl(const char *bytes, size_t size, throng_error *error)
{
    cursor counted = {.next = bytes + (size < STL_HEADER ? size : STL_HEADER), .end = bytes + size};
    uint64_t triangles = 0;
    if (take_value(&counted, 4, &triangles) &&
        (uint64_t)(counted.end - counted.next) == triangles * STL_TRIANGLE)
        return THRONG_OK;
    bool ended = false;
    for (const char *line = bytes; *line; line = next_line(line))
        ended = take_word(&line, "endsolid") || (ended && !take_word(&line, "facet"));
    return ended
               ? THRONG_OK
               : fail(
                     error, THRONG_BAD_INPUT,
                     "the file is cut short or damaged: it is neither binary STL of the size that it states, "
                     "nor text that ends with endsolid");
}

throng_status whole_file_check(const char *path, throng_error *error)
{
    const bool is_ply = path_has_ending(path, ".ply");
    if (!is_ply && !path_has_ending(path, ".stl"))
        return THRONG_OK;
    char *bytes = NULL;
    size_t size = 0;
    TRY(file_read(path, LARGEST_MESH_FILE, &bytes, &size, error));
    const throng_status status = is_ply ? check_ply(bytes, size, error) : check_stl(bytes, size, error);
    free(bytes);
    return status;
}
