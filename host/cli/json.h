/* Writing one JSON object on one line. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Starts zeroed. `key` is NULL for the outermost object and for a list's items. */
typedef struct json {
    FILE *stream; /* NULL is standard output */
    unsigned depth;
    bool needs_comma;
} json;

/* `bracket` is one of { and [, and then its partner. */
void json_open(json *out, const char *key, char bracket);
void json_close(json *out, char bracket);

/* NULL text and numbers that are not finite are null. */
void json_text(json *out, const char *key, const char *text);
void json_real(json *out, const char *key, double value);
void json_whole(json *out, const char *key, uint64_t value);
void json_flag(json *out, const char *key, bool value);

/* As 16 hexadecimal digits, since many readers round numbers to 53 bits. */
void json_hash(json *out, const char *key, uint64_t hash);

#endif
