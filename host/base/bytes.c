/* Numbers and names as little-endian bytes. */
#include "base/bytes.h"

#include <math.h>
#include <string.h>

enum { WORD = sizeof(uint32_t) };

/* The same shuffle serves both ways. Where the host is little-endian, compilers make a plain copy of it. */
static void copy_words(unsigned char *restrict to, const unsigned char *restrict from, size_t count)
{
    const uint32_t places = 0x03020100;
    unsigned char place[WORD];
    memcpy(place, &places, WORD);
    for (size_t word = 0; word < count; word++)
        for (size_t byte = 0; byte < WORD; byte++)
            to[word * WORD + byte] = from[word * WORD + place[byte]];
}

throng_status bytes_flush(byte_writer *out)
{
    if (bytes_wanted(out) && out->filled > 0)
        out->status = out->sink(out->context, out->block, out->filled);
    out->filled = 0;
    return out->status;
}

static void put_items(byte_writer *out, const unsigned char *items, size_t count, size_t size)
{
    out->size += count * size;
    while (count > 0 && bytes_wanted(out)) {
        const size_t room = (WRITER_BLOCK - out->filled) / size;
        const size_t taken = count < room ? count : room;
        if (size == WORD)
            copy_words(out->block + out->filled, items, taken);
        else
            memcpy(out->block + out->filled, items, taken);
        out->filled += taken * size;
        items += taken * size;
        count -= taken;
        if (count > 0)
            bytes_flush(out);
    }
}

void bytes_put(byte_writer *out, const void *bytes, size_t size)
{
    put_items(out, bytes, size, 1);
}

void bytes_put_words(byte_writer *out, const void *words, size_t count)
{
    put_items(out, words, count, WORD);
}

void bytes_put_u32(byte_writer *out, uint32_t value)
{
    bytes_put_words(out, &value, 1);
}

void bytes_put_u64(byte_writer *out, uint64_t value)
{
    bytes_put_words(out, (const uint32_t[]){(uint32_t)value, (uint32_t)(value >> 32)}, 2);
}

void bytes_put_reals(byte_writer *out, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        bytes_put_u64(out, bits);
    }
}

void bytes_put_name(byte_writer *out, const char *name)
{
    bytes_put_u32(out, (uint32_t)strlen(name));
    bytes_put(out, name, strlen(name));
}

static void note_fault(byte_reader *in, const char *fault)
{
    if (!in->fault)
        *in = (byte_reader){.fault = fault};
}

byte_reader bytes_take(byte_reader *in, uint64_t count, size_t size)
{
    if (count > in->left / size)
        note_fault(in, "it ends before all that it counts");
    if (in->fault)
        return *in;
    const byte_reader part = {.next = in->next, .left = count * size};
    in->next += part.left;
    in->left -= part.left;
    return part;
}

void bytes_get_words(byte_reader *in, void *words, size_t count)
{
    const byte_reader part = bytes_take(in, count, WORD);
    if (!part.fault)
        copy_words(words, part.next, count);
    else if (count > 0)
        memset(words, 0, count * WORD);
}

uint32_t bytes_get_u32(byte_reader *in)
{
    uint32_t value = 0;
    bytes_get_words(in, &value, 1);
    return value;
}

uint64_t bytes_get_u64(byte_reader *in)
{
    uint32_t halves[2] = {0};
    bytes_get_words(in, halves, 2);
    return (uint64_t)halves[1] << 32 | halves[0];
}

bool bytes_get_flag(byte_reader *in)
{
    const uint32_t value = bytes_get_u32(in);
    if (value > 1)
        note_fault(in, "a flag is neither 0 nor 1");
    return value == 1;
}

void bytes_get_reals(byte_reader *in, double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = bytes_get_u64(in);
        memcpy(&values[i], &bits, sizeof bits);
        if (!isfinite(values[i])) {
            note_fault(in, "a number is not finite");
            values[i] = 0;
        }
    }
}

void bytes_get_name(byte_reader *in, char *name, size_t size)
{
    const byte_reader letters = bytes_take(in, bytes_get_u32(in), 1);
    size_t length = 0;
    for (; length < letters.left && length + 1 < size; length++) {
        if (letters.next[length] < ' ' || letters.next[length] > '~')
            break;
        name[length] = (char)letters.next[length];
    }
    if (length < letters.left)
        note_fault(in, "a name is too long, or is not text");
    name[in->fault ? 0 : length] = '\0';
}

throng_status bytes_check(const byte_reader *in, throng_error *error)
{
    return in->fault ? fail(error, THRONG_BAD_INPUT, "%s", in->fault) : THRONG_OK;
}
