/* Parses and type-checks an expression, by recursive descent from its loosest sign to its tightest. */
#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "minds/compiling.h"
#include "minds/operators.h"

enum { MOST_EXPRESSION_BYTES = 1000, MOST_NESTING = 24, TOKEN_SIZE = 96 };

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define DIGITS "0123456789"

typedef struct parser {
    compiler *build;
    const char *next;
    const name_set *hint; /* for a bare name that comes next */
} parser;

static const port condition_port = {.type = TYPE_SWITCH};
static const port number_port = {.type = TYPE_NUMBER};

static void skip_spaces(parser *self)
{
    self->next += strspn(self->next, " \t\r\n");
}

static bool take(parser *self, const char *sign)
{
    skip_spaces(self);
    const size_t length = strlen(sign);
    if (strncmp(self->next, sign, length) != 0 ||
        (strchr(LETTERS, sign[0]) && strspn(self->next, LETTERS DIGITS ".") != length))
        return false;
    self->next += length;
    return true;
}

static throng_status refuse_here(parser *self, const char *expected)
{
    skip_spaces(self);
    const char *rest = self->next;
    const char *advice = *rest == '='                    ? "; compare with =="
                         : *rest && strchr("&|!", *rest) ? "; write and, or, not"
                                                         : "";
    if (*rest == '\0')
        return fail(self->build->error, THRONG_BAD_INPUT,
                    "%s is missing at the end; inside { } or [ ], quote an expression that has a comma",
                    expected);
    return fail(self->build->error, THRONG_BAD_INPUT, "%s is expected at '%.24s'%s", expected, rest, advice);
}

static throng_status expect(parser *self, const char *sign)
{
    return take(self, sign) ? THRONG_OK : refuse_here(self, sign);
}

static throng_status parse_any(parser *self, operand *result);

static throng_status parse_for(parser *self, const port *wanted, operand *result)
{
    self->hint = wanted->names;
    TRY(parse_any(self, result));
    return convert(self->build, wanted, result);
}

static throng_status parse_literal(parser *self, double most, double *number)
{
    const char *end = self->next + strspn(self->next, DIGITS "._");
    if (*end == 'e' || *end == 'E')
        end += 1 + (end[1] == '-' || end[1] == '+');
    end += strspn(end, LETTERS DIGITS);
    char token[TOKEN_SIZE];
    text_format(token, sizeof token, "%.*s", (int)(end - self->next), self->next);
    if (end == self->next || end - self->next >= TOKEN_SIZE)
        return refuse_here(self, "a number");
    double value[3];
    const knob row = {.type = THRONG_KNOB_REAL, .unit = "", .least = -most, .most = most};
    TRY(value_from_text(&row, token, value, self->build->error));
    *number = value[0];
    self->next = end;
    return THRONG_OK;
}

static throng_status parse_point(parser *self, operand *result)
{
    double at[1][3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double sign = take(self, "-") ? -1 : 1;
        skip_spaces(self);
        TRY(parse_literal(self, 1e8, &at[0][axis]));
        at[0][axis] *= sign;
        TRY(expect(self, axis < 2 ? "," : "]"));
    }
    return add_points(self->build, (knob_points){(const double(*)[3])at, 1}, TYPE_POINT, result);
}

static throng_status parse_call(parser *self, const char *name, operand *result)
{
    compiler *build = self->build;
    const word *used = vocabulary_find(build->own, name, false);
    if (!used)
        return refuse_word(build, name, false, NULL);
    operand inputs[THRONG_MAX_INPUTS] = {{0}};
    bool is_closed = take(self, ")");
    uint32_t count = 0;
    for (; count < THRONG_MAX_INPUTS && used->inputs[count].name; count++) {
        if (is_closed) {
            TRY(compile_default(build, used, &used->inputs[count], &inputs[count]));
            continue;
        }
        TRY(parse_for(self, &used->inputs[count], &inputs[count]));
        is_closed = !take(self, ",");
        if (is_closed)
            TRY(expect(self, ")"));
    }
    if (!is_closed)
        return fail(build->error, THRONG_BAD_INPUT, "%s takes at most %u input%s", name, count,
                    count == 1 ? "" : "s");
    return apply_word(build, used, inputs, count, result);
}

static throng_status parse_name(parser *self, const name_set *hint, operand *result)
{
    /* An entry's name may hold a hyphen, which anywhere else is a minus. */
    char name[TOKEN_SIZE];
    uint32_t number = 0;
    size_t length = strspn(self->next, LETTERS DIGITS ".-");
    text_format(name, sizeof name, "%.*s", (int)length, self->next);
    if (!hint || !find_in_set(hint, self->build->scene, name, &number))
        length = strspn(self->next, LETTERS DIGITS ".");
    text_format(name, sizeof name, "%.*s", (int)length, self->next);
    self->next += length;
    return take(self, "(") ? parse_call(self, name, result) : compile_name(self->build, name, hint, result);
}

static throng_status parse_primary(parser *self, operand *result)
{
    const name_set *hint = self->hint;
    self->hint = NULL;
    if (take(self, "(")) {
        TRY(parse_any(self, result));
        return expect(self, ")");
    }
    if (take(self, "["))
        return parse_point(self, result);
    if (strspn(self->next, hint ? LETTERS DIGITS : LETTERS) > 0)
        return parse_name(self, hint, result);
    if (strspn(self->next, DIGITS ".") == 0)
        return refuse_here(self, "a name or a number");
    double number = 0;
    TRY(parse_literal(self, 1e30, &number));
    return add_constant(self->build, (float)number, TYPE_NUMBER, result);
}

static throng_status join(compiler *build, uint32_t which, const port *wanted, operand *left, operand right)
{
    TRY(convert(build, wanted, left));
    TRY(convert(build, wanted, &right));
    return apply_word(build, &operators[which], (operand[]){*left, right}, 2, left);
}

static throng_status parse_signed(parser *self, operand *result)
{
    if (!take(self, "-"))
        return parse_primary(self, result);
    operand negated;
    TRY(parse_primary(self, &negated));
    TRY(add_constant(self->build, 0, TYPE_NUMBER, result));
    return join(self->build, OPERATOR_MINUS, &number_port, result, negated);
}

/* The operator from `first` to `last` that comes next; else OPERATORS. */
static uint32_t take_operator(parser *self, uint32_t first, uint32_t last)
{
    for (uint32_t which = first; which <= last; which++)
        if (take(self, operators[which].name))
            return which;
    return OPERATORS;
}

typedef throng_status parse_fn(parser *self, operand *result);

static throng_status parse_chain(parser *self, parse_fn *parse_part, uint32_t first, uint32_t last,
                                 operand *result)
{
    TRY(parse_part(self, result));
    for (uint32_t which; (which = take_operator(self, first, last)) != OPERATORS;) {
        operand right;
        TRY(parse_part(self, &right));
        TRY(join(self->build, which, which <= OPERATOR_AND ? &condition_port : &number_port, result, right));
    }
    return THRONG_OK;
}

static throng_status parse_product(parser *self, operand *result)
{
    return parse_chain(self, parse_signed, OPERATOR_TIMES, OPERATOR_OVER, result);
}

static throng_status parse_sum(parser *self, operand *result)
{
    return parse_chain(self, parse_product, OPERATOR_PLUS, OPERATOR_MINUS, result);
}

static throng_status parse_comparison(parser *self, operand *result)
{
    TRY(parse_sum(self, result));
    const uint32_t which = take_operator(self, OPERATOR_AT_MOST, OPERATOR_MORE);
    if (which == OPERATORS)
        return THRONG_OK;
    const name_set names = result->names;
    const bool asks_sameness = which == OPERATOR_EQUAL || which == OPERATOR_UNEQUAL;
    port wanted = number_port;
    if (result->type == TYPE_NAME)
        wanted = (port){.type = TYPE_NAME, .names = &names};
    else if (asks_sameness && (result->type == TYPE_SWITCH || result->type == TYPE_AGENT))
        wanted.type = result->type;
    operand right;
    self->hint = wanted.names;
    const throng_status status = parse_sum(self, &right);
    self->hint = NULL;
    TRY(status);
    if (wanted.type != TYPE_AGENT)
        return join(self->build, which, &wanted, result, right);
    TRY(join(self->build, OPERATOR_SAME_AGENT, &wanted, result, right));
    return which == OPERATOR_EQUAL ? THRONG_OK
                                   : apply_word(self->build, &operators[OPERATOR_NOT], result, 1, result);
}

static throng_status parse_negation(parser *self, operand *result)
{
    uint32_t negations = 0;
    while (take(self, "not"))
        negations++;
    TRY(parse_comparison(self, result));
    if (negations)
        TRY(convert(self->build, &condition_port, result));
    return negations % 2 ? apply_word(self->build, &operators[OPERATOR_NOT], result, 1, result) : THRONG_OK;
}

static throng_status parse_lasting(parser *self, operand *result)
{
    TRY(parse_negation(self, result));
    if (!take(self, "for"))
        return THRONG_OK;
    operand seconds;
    TRY(convert(self->build, &condition_port, result));
    TRY(parse_sum(self, &seconds));
    TRY(convert(self->build, &number_port, &seconds));
    return add_timer(self->build, *result, seconds, false, result);
}

static throng_status parse_conjunction(parser *self, operand *result)
{
    return parse_chain(self, parse_lasting, OPERATOR_AND, OPERATOR_AND, result);
}

static throng_status parse_any(parser *self, operand *result)
{
    compiler *build = self->build;
    if (build->nesting == MOST_NESTING)
        return fail(build->error, THRONG_BAD_INPUT,
                    "a fact is defined by itself, or brackets and facts nest past the limit of %d",
                    MOST_NESTING);
    build->nesting++;
    const throng_status status = parse_chain(self, parse_conjunction, OPERATOR_OR, OPERATOR_OR, result);
    build->nesting--;
    return status;
}

throng_status compile_text(compiler *self, const char *text, const port *wanted, operand *result)
{
    if (strlen(text) > MOST_EXPRESSION_BYTES)
        return fail(self->error, THRONG_BAD_INPUT, "an expression is limited to %d bytes",
                    MOST_EXPRESSION_BYTES);
    parser reading = {self, text, wanted ? wanted->names : NULL};
    TRY(parse_any(&reading, result));
    skip_spaces(&reading);
    if (*reading.next)
        return refuse_here(&reading, "a sign or the end");
    return wanted ? convert(self, wanted, result) : THRONG_OK;
}

throng_status compile_default(compiler *self, const word *used, const port *input, operand *result)
{
    if (!input->default_text)
        return fail(self->error, THRONG_BAD_INPUT, "%s needs its input '%s'", used->name, input->name);
    const bool was_default = self->is_default;
    self->is_default = true;
    const throng_status status = compile_text(self, input->default_text, input, result);
    self->is_default = was_default;
    return status;
}

/* [x, y, z] or a list of those, read as a knob's value is. */
static throng_status compile_points(compiler *self, const node *source, bool is_route, operand *result)
{
    static const knob row = {.type = THRONG_KNOB_POINTS, .unit = "m", .least = -1e8, .most = 1e8};
    const node alone = {NODE_LIST, .count = 1, .entries = &(node_entry){.value = source}};
    statement *value = NULL;
    TRY(statement_from_node(&(statement_context){self->scene, &row, .error = self->error},
                            is_route ? source : &alone, &value));
    knob_points points;
    statement_read(value, &row, &points);
    const throng_status status = add_points(self, points, is_route ? TYPE_ROUTE : TYPE_POINT, result);
    free(value);
    return status;
}

static throng_status compile_all_of(compiler *self, const node *list, operand *result)
{
    if (list->count > MOST_NESTING)
        return fail(self->error, THRONG_BAD_INPUT, "a list is limited to %d conditions", MOST_NESTING);
    TRY(add_constant(self, 1, TYPE_SWITCH, result));
    for (uint32_t i = 0; i < list->count; i++) {
        operand item;
        TRY(compile_node(self, list->entries[i].value, &condition_port, &item));
        TRY(join(self, OPERATOR_AND, &condition_port, result, item));
    }
    return THRONG_OK;
}

throng_status compile_node(compiler *self, const node *source, const port *wanted, operand *result)
{
    if (source->type == NODE_TEXT)
        return compile_text(self, source->text, wanted, result);
    if (source->type != NODE_LIST)
        return fail(self->error, THRONG_BAD_INPUT, "takes an expression, such as health < 0.5");
    if (wanted && wanted->type == TYPE_SWITCH)
        return compile_all_of(self, source, result);
    const bool is_route = source->count == 0 || source->entries[0].value->type == NODE_LIST;
    TRY(compile_points(self, source, is_route, result));
    return wanted ? convert(self, wanted, result) : THRONG_OK;
}
