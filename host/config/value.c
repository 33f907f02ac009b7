/* Reads, checks and prints the values of the knobs that are numbers. */
#include "config/value.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/spelling.h"

enum { WORD_SIZE = 128 };

static const char digits[] = "0123456789";

/* Pairs of off and on. The first is the one printed. */
static const char *const switch_words[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};

/* Part of a longer text. */
typedef struct span {
    const char *start;
    size_t length;
} span;

static span whole(const char *text)
{
    return (span){text, strlen(text)};
}

static span trim(span text)
{
    static const char blanks[] = " \t\r\n";
    while (text.length > 0 && strchr(blanks, text.start[0]))
        text = (span){text.start + 1, text.length - 1};
    while (text.length > 0 && strchr(blanks, text.start[text.length - 1]))
        text.length--;
    return text;
}

/* The text without blanks or quotes round it. */
static throng_status take_word(span text, char word[WORD_SIZE], throng_error *error)
{
    text = trim(text);
    if (text.length >= 2 && strchr("'\"", text.start[0]) && text.start[text.length - 1] == text.start[0])
        text = (span){text.start + 1, text.length - 2};
    if (text.length == 0)
        return fail(error, THRONG_BAD_INPUT, "a value is missing");
    if (text.length >= WORD_SIZE)
        return fail(error, THRONG_BAD_INPUT, "the value is over the limit of %d bytes", WORD_SIZE - 1);
    memcpy(word, text.start, text.length);
    word[text.length] = '\0';
    return THRONG_OK;
}

static bool is_word(span text, const char *word)
{
    if (text.length != strlen(word))
        return false;
    for (size_t i = 0; i < text.length; i++)
        if (text_lower(text.start[i]) != text_lower(word[i]))
            return false;
    return true;
}

void print_number(double number, char text[NUMBER_SIZE])
{
    double read_back = NAN;
    for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG && read_back != number; precision++) {
        text_format(text, NUMBER_SIZE, "%.*g", precision, number);
        text_to_number(text, &read_back);
    }
}

static throng_status refuse_number(const knob *row, const char *word, throng_error *error)
{
    if (strchr(word, ','))
        return fail(error, THRONG_BAD_INPUT,
                    "'%s' has a comma; write one number, with a decimal point and no commas, as in 1500.25",
                    word);
    const char *magnitude = word + strspn(word, "+-");
    if (is_word(whole(magnitude), ".inf") || is_word(whole(magnitude), ".nan"))
        return fail(error, THRONG_BAD_INPUT, "'%s' is not a finite number", word);
    return fail(error, THRONG_BAD_INPUT, "'%s' is not a number; write a plain one%s%s%s", word,
                row->unit[0] ? ", in " : "", row->unit, row->allows_auto ? ", or auto" : "");
}

/* Much of the world writes a thousand as 1.000, and nobody writes a count of one so. */
static bool may_group_thousands(const char *word)
{
    const size_t leading = strspn(word, digits);
    return leading >= 1 && leading <= 3 && word[leading] == '.' && strspn(word + leading + 1, digits) == 3 &&
           word[leading + 4] == '\0';
}

static throng_status parse_number(const knob *row, span text, double *number, throng_error *error)
{
    char word[WORD_SIZE] = "";
    TRY(take_word(text, word, error));
    if (row->type == THRONG_KNOB_INTEGER && may_group_thousands(word))
        return fail(error, THRONG_BAD_INPUT,
                    "the point in '%s' could mark thousands; write a whole number without it", word);
    char plain[WORD_SIZE] = "";
    for (size_t from = 0, to = 0; word[from]; from++)
        if (word[from] != '_' || from == 0)
            plain[to++] = word[from];
    return text_to_number(plain, number) ? THRONG_OK : refuse_number(row, word, error);
}

static throng_status refuse_choice(const knob *row, const char *word, throng_error *error)
{
    if (row->type == THRONG_KNOB_SWITCH)
        return fail(error, THRONG_BAD_INPUT, "'%s' is neither true nor false", word);
    char list[512] = "";
    size_t count = 0;
    while (row->choices[count])
        text_add_to_list(list, sizeof list, row->choices[count++]);
    return fail(error, THRONG_BAD_INPUT, "'%s' is not one of %s; the nearest is '%s'", word, list,
                nearest_name(word, row->choices, count));
}

static throng_status parse_choice(const knob *row, span text, double *number, throng_error *error)
{
    char word[WORD_SIZE] = "";
    TRY(take_word(text, word, error));
    const bool is_switch = row->type == THRONG_KNOB_SWITCH;
    const char *const *choices = is_switch ? switch_words : row->choices;
    for (uint32_t i = 0; choices[i]; i++) {
        if (is_word(whole(word), choices[i])) {
            *number = is_switch ? i % 2 : i;
            return THRONG_OK;
        }
    }
    return refuse_choice(row, word, error);
}

static throng_status check_count(const knob *row, size_t count, throng_error *error)
{
    if (row->type != THRONG_KNOB_VECTOR && count != 1)
        return fail(error, THRONG_BAD_INPUT, "takes one value, not %zu", count);
    if (row->type == THRONG_KNOB_VECTOR && count != 3)
        return fail(error, THRONG_BAD_INPUT, "takes three numbers, as in [1, 2.5, 3], not %zu%s", count,
                    count > 3 ? "; a decimal comma splits a number in two" : "");
    return THRONG_OK;
}

/* "[1, 2, 3]" or "1,2,3". */
static throng_status parse_vector(const knob *row, span text, double numbers[3], throng_error *error)
{
    if (text.length >= 2 && text.start[0] == '[' && text.start[text.length - 1] == ']')
        text = (span){text.start + 1, text.length - 2};
    span parts[3] = {{0}};
    size_t count = 0;
    for (size_t end = 0, start = 0; end <= text.length; end++) {
        if (end < text.length && text.start[end] != ',')
            continue;
        if (count < 3)
            parts[count] = (span){text.start + start, end - start};
        count++;
        start = end + 1;
    }
    TRY(check_count(row, count, error));
    for (size_t axis = 0; axis < 3; axis++)
        TRY(parse_number(row, parts[axis], &numbers[axis], error));
    return THRONG_OK;
}

static throng_status check_number(const knob *row, double number, throng_error *error)
{
    if (!isfinite(number))
        return fail(error, THRONG_BAD_INPUT, "'%g' is not a finite number", number);
    const bool in_range = number >= row->least && number <= row->most;
    const bool fractions = row->type == THRONG_KNOB_REAL || row->type == THRONG_KNOB_VECTOR;
    if (in_range && (fractions || number == floor(number)))
        return THRONG_OK;
    char text[NUMBER_SIZE];
    print_number(number, text);
    if (in_range)
        return fail(error, THRONG_BAD_INPUT, "%s is not a whole number", text);
    return fail(error, THRONG_BAD_INPUT, "%s is outside the range of %.15g to %.15g%s%s", text, row->least,
                row->most, row->unit[0] ? " " : "", row->unit);
}

throng_status value_from_numbers(const knob *row, const double *numbers, uint32_t count, double value[3],
                                 throng_error *error)
{
    TRY(check_count(row, count, error));
    for (uint32_t i = 0; i < count; i++)
        TRY(check_number(row, numbers[i], error));
    for (uint32_t i = 0; i < 3; i++)
        value[i] = i < count ? numbers[i] + 0.0 : 0; /* adding zero turns -0 into 0 */
    return THRONG_OK;
}

throng_status value_from_text(const knob *row, const char *text, double value[3], throng_error *error)
{
    const span trimmed = trim(whole(text));
    if (row->allows_auto && is_word(trimmed, "auto")) {
        value[0] = value[1] = value[2] = NAN;
        return THRONG_OK;
    }
    double numbers[3] = {0};
    if (row->type == THRONG_KNOB_VECTOR)
        TRY(parse_vector(row, trimmed, numbers, error));
    else if (row->type == THRONG_KNOB_CHOICE || row->type == THRONG_KNOB_SWITCH)
        TRY(parse_choice(row, trimmed, numbers, error));
    else
        TRY(parse_number(row, trimmed, numbers, error));
    return value_from_numbers(row, numbers, row->type == THRONG_KNOB_VECTOR ? 3 : 1, value, error);
}

throng_status value_from_node(const knob *row, const node *source, double value[3], throng_error *error)
{
    if (source->type == NODE_EMPTY)
        return fail(error, THRONG_BAD_INPUT, "a value is missing; give one or remove the key");
    if (source->type == NODE_TEXT)
        return value_from_text(row, source->text, value, error);
    if (row->type != THRONG_KNOB_VECTOR)
        return fail(error, THRONG_BAD_INPUT, "takes one value, not a %s",
                    source->type == NODE_MAP ? "map" : "list");
    if (source->type == NODE_MAP)
        return fail(error, THRONG_BAD_INPUT, "takes a list, as in [1, 2.5, 3], not a map");
    TRY(check_count(row, source->count, error));
    double numbers[3] = {0};
    for (uint32_t axis = 0; axis < 3; axis++) {
        const node *item = source->entries[axis].value;
        if (item->type != NODE_TEXT)
            return fail(error, THRONG_BAD_INPUT, "item %u of the list is not a number", axis + 1);
        TRY(parse_number(row, whole(item->text), &numbers[axis], error));
    }
    return value_from_numbers(row, numbers, 3, value, error);
}

void value_to_text(const knob *row, const double value[3], char *text, size_t size)
{
    char numbers[3][NUMBER_SIZE];
    if (isnan(value[0])) {
        text_format(text, size, "auto");
    } else if (row->type == THRONG_KNOB_CHOICE || row->type == THRONG_KNOB_SWITCH) {
        text_format(text, size, "%s", (row->choices ? row->choices : switch_words)[(size_t)value[0]]);
    } else if (row->type == THRONG_KNOB_VECTOR) {
        for (size_t axis = 0; axis < 3; axis++)
            print_number(value[axis], numbers[axis]);
        text_format(text, size, "[%s, %s, %s]", numbers[0], numbers[1], numbers[2]);
    } else {
        print_number(value[0], numbers[0]);
        text_format(text, size, "%s", numbers[0]);
    }
}
