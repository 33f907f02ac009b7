/* Reading a table from CSV as spreadsheets save it, and quoting fields. This finds the header and the
 * separator, and keeps count of lines. libcsv splits every row that has a quote or runs over a block's end.
 */
#include "cli/csv_table.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <csv.h>

/* The header must lie in the first block. */
enum { ROW_BYTES = 1 << 16, BLOCK_BYTES = 1 << 17 };

typedef struct splitter {
    struct csv_parser parser;
    csv_row_fn *take;
    void *context;
    throng_status status;
    throng_error *error;
    csv_row row;
    uint64_t line;
    bool after_return;
    size_t used, field_count;
    char text[ROW_BYTES];
    char *fields[ROW_BYTES];
} splitter;

typedef struct table {
    const char *path;
    const char *const *required;
    csv_row_fn *take_header, *take_row;
    void *context;
    uint64_t header_line; /* 0 until it is found */
    size_t best_score;    /* of the row most like a header, about which `verdict` complains */
    throng_error verdict;
    splitter rows;
    char block[BLOCK_BYTES + 1];
} table;

size_t csv_row_find(const csv_row *row, const char *name, size_t first)
{
    while (first < row->count && strcasecmp(row->fields[first], name) != 0)
        first++;
    return first;
}

static void refuse_long_row(splitter *rows)
{
    rows->status = refuse_row(rows->error, &rows->row,
                              "the row is over the limit of %d bytes; is a quote left open?", ROW_BYTES);
}

static bool is_space(char letter)
{
    return letter == ' ' || letter == '\t';
}

static void end_field(void *bytes, size_t size, void *context)
{
    splitter *rows = context;
    const char *field = bytes;
    if (rows->status != THRONG_OK)
        return;
    /* libcsv leaves the spaces inside quotes. */
    for (; size && is_space(*field); size--)
        field++;
    while (size && is_space(field[size - 1]))
        size--;
    if (rows->used + size >= ROW_BYTES) {
        refuse_long_row(rows);
        return;
    }
    char *copy = rows->fields[rows->field_count++] = rows->text + rows->used;
    if (size) {
        memcpy(copy, field, size);
        rows->row.count = rows->field_count;
    }
    copy[size] = '\0';
    rows->used += size + 1;
}

static void end_row(int terminator, void *context)
{
    splitter *rows = context;
    (void)terminator;
    if (rows->status == THRONG_OK && rows->row.count)
        rows->status = rows->take(rows->context, &rows->row, rows->error);
    rows->used = rows->field_count = rows->row.count = 0;
    rows->row.line = 0;
}

static void begin_splitting(table *file, char separator, csv_row_fn *take, throng_error *error)
{
    splitter *rows = &file->rows;
    csv_free(&rows->parser);
    csv_init(&rows->parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&rows->parser, (unsigned char)separator);
    rows->take = take;
    rows->context = file;
    rows->status = THRONG_OK;
    rows->error = error;
    rows->row = (csv_row){.path = file->path, .fields = rows->fields};
    rows->line = 1;
    rows->after_return = false;
    rows->used = rows->field_count = 0;
}

/* A whole line with no quotes needs no parser, which would take most of the time of a long file. */
static void split_plain_line(splitter *rows, const char *line, size_t length)
{
    const int separator = csv_get_delim(&rows->parser);
    const char *const end = line + length;
    for (const char *next = NULL; (next = memchr(line, separator, (size_t)(end - line))); line = next + 1)
        end_field((void *)line, (size_t)(next - line), rows);
    end_field((void *)line, (size_t)(end - line), rows);
    end_row(*end, rows);
}

static void parse_line(splitter *rows, const char *line, size_t length)
{
    const size_t parsed = csv_parse(&rows->parser, line, length, end_field, end_row, rows);
    if (rows->status != THRONG_OK)
        return;
    if (parsed < length && csv_error(&rows->parser) != CSV_EPARSE)
        rows->status = fail_no_memory(rows->error);
    else if (parsed < length)
        rows->status =
            refuse_row(rows->error, &rows->row,
                       "field %zu has a stray quote; quote the whole field, and double quotes inside it",
                       rows->field_count + 1);
    else if (csv_get_buffer_size(&rows->parser) > (size_t)2 * ROW_BYTES)
        refuse_long_row(rows);
}

/* Takes text that ends with a NUL a line at a time, so that rows know where they began. */
static throng_status split(splitter *rows, const char *text)
{
    while (*text && rows->status == THRONG_OK) {
        const size_t length = strcspn(text, "\r\n");
        const char ending = text[length];
        const bool begins_row = rows->row.line == 0;
        if (begins_row)
            rows->row.line = rows->line;
        if (begins_row && ending && !memchr(text, '"', length))
            split_plain_line(rows, text, length);
        else
            parse_line(rows, text, length + (ending != '\0'));
        rows->line += ending == '\r' || (ending == '\n' && (length || !rows->after_return));
        rows->after_return = ending == '\r';
        text += length + (ending != '\0');
    }
    return rows->status;
}

static throng_status end_splitting(splitter *rows)
{
    if (csv_fini(&rows->parser, end_field, end_row, rows) != 0)
        return refuse_row(rows->error, &rows->row, "field %zu opens a quote that is never closed",
                          rows->field_count + 1);
    return rows->status;
}

static bool is_data(const csv_row *row)
{
    size_t numbers = 0;
    for (size_t i = 0; i < row->count; i++)
        numbers += *row->fields[i] && !row->fields[i][strspn(row->fields[i], "0123456789+-.,eE")];
    return numbers >= 3;
}

/* Stops the search, by failing, at the header; or at data, which must never be skipped as a title. */
static throng_status look_for_header(void *context, const csv_row *row, throng_error *unused)
{
    table *file = context;
    (void)unused;
    const char *missing = NULL;
    size_t score = row->count > 1 ? 2 : 1;
    for (const char *const *name = file->required; *name; name++) {
        if (csv_row_find(row, *name, 0) < row->count)
            score += 2;
        else if (!missing)
            missing = *name;
    }
    if (!missing) {
        file->header_line = row->line;
    } else if (score > file->best_score) {
        file->best_score = score;
        (void)refuse_row(&file->verdict, row, "the header has no column '%s'; it has", missing);
        for (size_t i = 0; i < row->count && i < 12; i++)
            failure_write(&file->verdict, "%s%s '%.40s'", file->verdict.message, i ? "," : "",
                          row->fields[i]);
    }
    return !missing || is_data(row) ? THRONG_BAD_INPUT : THRONG_OK;
}

static throng_status find_separator(table *file, const char *text, char *separator, throng_error *error)
{
    failure_write(&file->verdict, "%s: there is no header row", file->path);
    for (const char *candidate = ",;\t|"; *candidate; candidate++) {
        begin_splitting(file, *candidate, look_for_header, error);
        if (split(&file->rows, text) == THRONG_OK)
            end_splitting(&file->rows);
        *separator = *candidate;
        if (file->header_line)
            return THRONG_OK;
    }
    failure_write(error, "%s. Begin the file with a row that names the columns, such as ",
                  file->verdict.message);
    for (const char *const *name = file->required; *name; name++)
        failure_write(error, "%s%s%s", error->message, *name, name[1] ? "," : "");
    return THRONG_BAD_INPUT;
}

static throng_status pass_on(void *context, const csv_row *row, throng_error *error)
{
    const table *file = context;
    if (row->line < file->header_line)
        return THRONG_OK;
    return (row->line == file->header_line ? file->take_header : file->take_row)(file->context, row, error);
}

static throng_status read_block(table *file, FILE *stream, throng_error *error)
{
    const size_t size = fread(file->block, 1, BLOCK_BYTES, stream);
    file->block[size] = '\0';
    if (ferror(stream))
        return refuse(error, "%s: cannot read: %s", file->path, strerror(errno));
    if (strlen(file->block) < size)
        return refuse(error, "%s: it has NUL bytes, as UTF-16 text and workbooks do; save it as CSV in UTF-8",
                      file->path);
    return THRONG_OK;
}

static throng_status read_stream(table *file, FILE *stream, throng_error *error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    TRY(read_block(file, stream, error));
    const char *text = file->block + (strncmp(file->block, byte_order_mark, 3) == 0 ? 3 : 0);
    char separator = ',';
    TRY(find_separator(file, text, &separator, error));
    begin_splitting(file, separator, pass_on, error);
    for (; *text; text = file->block) {
        TRY(split(&file->rows, text));
        TRY(read_block(file, stream, error));
    }
    return end_splitting(&file->rows);
}

throng_status csv_table_read(const char *path, const char *const *required, csv_row_fn *take_header,
                             csv_row_fn *take_row, void *context, throng_error *error)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return refuse(error, "%s: cannot read: %s", path, strerror(errno));
    table *file = calloc(1, sizeof *file);
    throng_status status = file ? THRONG_OK : fail_no_memory(error);
    if (file) {
        file->path = path;
        file->required = required;
        file->take_header = take_header;
        file->take_row = take_row;
        file->context = context;
        status = read_stream(file, stream, error);
        csv_free(&file->rows.parser);
    }
    free(file);
    fclose(stream);
    return status;
}

static bool needs_quotes(const char *text)
{
    return strpbrk(text, ",;\" \t\r\n") != NULL;
}

void csv_put_field(FILE *stream, const char *text, bool always_quoted)
{
    if (always_quoted || needs_quotes(text))
        csv_fwrite(stream, text, strlen(text));
    else
        fputs(text, stream);
}

char *csv_field(const char *text)
{
    const size_t length = strlen(text);
    if (!needs_quotes(text))
        return strdup(text);
    const size_t size = csv_write(NULL, 0, text, length);
    char *field = calloc(size + 1, 1);
    if (field)
        csv_write(field, size, text, length);
    return field;
}
