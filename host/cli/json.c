/* Writing one JSON object on one line. */
#include "cli/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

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

/* Only one thread writes a stream, and its lock would take most of the time of a file of events. */
static void print_span(const json *out, const char *text, const char *end)
{
    FILE *stream = stream_of(out);
    for (; text < end; text++)
        putc_unlocked(*text, stream);
}

static void print(const json *out, const char *text)
{
    print_span(out, text, text + strlen(text));
}

static bool is_plain(char letter)
{
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
}

static void print_quoted(const json *out, const char *text)
{
    FILE *stream = stream_of(out);
    putc_unlocked('"', stream);
    for (; is_plain(*text); text++)
        putc_unlocked(*text, stream);
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const size_t length = character_length(at);
        if (length == 0)
            fputs("\\ufffd", stream);
        else if (*at < ' ')
            fprintf(stream, "\\u%04x", *at);
        else if (*at == '"' || *at == '\\')
            fprintf(stream, "\\%c", *at);
        else
            fwrite(at, 1, length, stream);
        at += length ? length : 1;
    }
    putc_unlocked('"', stream);
}

static void begin_value(json *out, const char *key)
{
    if (out->needs_comma)
        print(out, ", ");
    out->needs_comma = true;
    if (key) {
        print_quoted(out, key);
        print(out, ": ");
    }
}

void json_open(json *out, const char *key, char bracket)
{
    begin_value(out, key);
    putc_unlocked(bracket, stream_of(out));
    out->depth++;
    out->needs_comma = false;
}

void json_close(json *out, char bracket)
{
    putc_unlocked(bracket, stream_of(out));
    out->needs_comma = true;
    if (--out->depth == 0)
        putc_unlocked('\n', stream_of(out));
}

void json_text(json *out, const char *key, const char *text)
{
    begin_value(out, key);
    if (text)
        print_quoted(out, text);
    else
        print(out, "null");
}

void json_real(json *out, const char *key, double value)
{
    char text[NUMBER_TEXT_SIZE] = "null";
    if (isfinite(value))
        *put_double(text, value) = '\0';
    begin_value(out, key);
    print(out, text);
}

void json_whole(json *out, const char *key, uint64_t value)
{
    char text[NUMBER_TEXT_SIZE];
    begin_value(out, key);
    print_span(out, text, put_whole(text, value));
}

void json_flag(json *out, const char *key, bool value)
{
    begin_value(out, key);
    print(out, value ? "true" : "false");
}

void json_hash(json *out, const char *key, uint64_t hash)
{
    begin_value(out, key);
    fprintf(stream_of(out), "\"%016" PRIx64 "\"", hash);
}
