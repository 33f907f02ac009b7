/* Writing one JSON object on one line. */
#include "cli/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "cli/number_text.h"

/* The length of the character at `text` by RFC 3629, or 0: a file's name may hold any bytes. */
static size_t character_length(const unsigned char *text)
{
    if (*text < 0x80)
        return 1;
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const size_t length = *text >= 0xf0 ? 4 : *text >= 0xe0 ? 3 : 2;
    uint32_t code = *text & (0xffU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    const bool surrogate = code >= 0xd800 && code < 0xe000;
    return *text >= 0xc0 && code >= least[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

static FILE *stream_of(const json *out)
{
    return out->stream ? out->stream : stdout;
}

static void print_quoted(const json *out, const char *text)
{
    fputc('"', stream_of(out));
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const size_t length = character_length(at);
        if (length == 0)
            fputs("\\ufffd", stream_of(out));
        else if (*at < ' ')
            fprintf(stream_of(out), "\\u%04x", *at);
        else if (*at == '"' || *at == '\\')
            fprintf(stream_of(out), "\\%c", *at);
        else
            fwrite(at, 1, length, stream_of(out));
        at += length ? length : 1;
    }
    fputc('"', stream_of(out));
}

static void begin_value(json *out, const char *key)
{
    if (out->needs_comma)
        fputs(", ", stream_of(out));
    out->needs_comma = true;
    if (key) {
        print_quoted(out, key);
        fputs(": ", stream_of(out));
    }
}

void json_open(json *out, const char *key, char bracket)
{
    begin_value(out, key);
    fputc(bracket, stream_of(out));
    out->depth++;
    out->needs_comma = false;
}

void json_close(json *out, char bracket)
{
    fputc(bracket, stream_of(out));
    out->needs_comma = true;
    if (--out->depth == 0)
        fputc('\n', stream_of(out));
}

void json_text(json *out, const char *key, const char *text)
{
    begin_value(out, key);
    if (text)
        print_quoted(out, text);
    else
        fputs("null", stream_of(out));
}

void json_real(json *out, const char *key, double value)
{
    char text[NUMBER_TEXT_SIZE] = "null";
    if (isfinite(value))
        *put_double(text, value) = '\0';
    begin_value(out, key);
    fputs(text, stream_of(out));
}

void json_whole(json *out, const char *key, uint64_t value)
{
    begin_value(out, key);
    fprintf(stream_of(out), "%" PRIu64, value);
}

void json_flag(json *out, const char *key, bool value)
{
    begin_value(out, key);
    fputs(value ? "true" : "false", stream_of(out));
}

void json_hash(json *out, const char *key, uint64_t hash)
{
    begin_value(out, key);
    fprintf(stream_of(out), "\"%016" PRIx64 "\"", hash);
}
