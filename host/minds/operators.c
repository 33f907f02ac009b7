/* The signs of expressions, and the functions that need no more than their inputs and the dice. */
#include "minds/operators.h"

#include "minds/thinker.h"

/* Its inputs are read in order, which C would not promise inside one expression. */
#define OF_TWO_NUMBERS(name, result)                                                                         \
    static float name(thinker *self, const term *use)                                                        \
    {                                                                                                        \
        const float a = input_number(self, use, 0), b = input_number(self, use, 1);                          \
        return result;                                                                                       \
    }

OF_TWO_NUMBERS(at_most, a <= b)
OF_TWO_NUMBERS(at_least, a >= b)
OF_TWO_NUMBERS(equal, a == b)
OF_TWO_NUMBERS(unequal, a != b)
OF_TWO_NUMBERS(less, a < b)
OF_TWO_NUMBERS(more, a > b)
OF_TWO_NUMBERS(plus, a + b)
OF_TWO_NUMBERS(minus, a - b)
OF_TWO_NUMBERS(times, (a * b))
OF_TWO_NUMBERS(over, a / b)
OF_TWO_NUMBERS(least, b < a ? b : a)
OF_TWO_NUMBERS(greatest, b > a ? b : a)

static float either(thinker *self, const term *use)
{
    return truth(input_switch(self, use, 0) || input_switch(self, use, 1));
}

static float both(thinker *self, const term *use)
{
    return truth(input_switch(self, use, 0) && input_switch(self, use, 1));
}

static float opposite(thinker *self, const term *use)
{
    return truth(!input_switch(self, use, 0));
}

static float same_agent(thinker *self, const term *use)
{
    return truth(input_agent(self, use, 0) == input_agent(self, use, 1));
}

static float somebody(thinker *self, const term *use)
{
    const throng_id other = input_agent(self, use, 0);
    self->decides_again |= other != 0;
    return figure_is_alive(self->around->actors, other);
}

static float somewhere(thinker *self, const term *use)
{
    return is_somewhere(input_point(self, use, 0));
}

static spot whereabouts(thinker *self, const term *use)
{
    return place_of(self, input_agent(self, use, 0));
}

#define SIGN(text, result, function)                                                                         \
    {                                                                                                        \
        text, result, .number = (function), .pure = true                                                     \
    }

const word operators[OPERATORS] = {
    [OPERATOR_OR] = SIGN("or", TYPE_SWITCH, either),
    [OPERATOR_AND] = SIGN("and", TYPE_SWITCH, both),
    [OPERATOR_NOT] = SIGN("not", TYPE_SWITCH, opposite),
    [OPERATOR_AT_MOST] = SIGN("<=", TYPE_SWITCH, at_most),
    [OPERATOR_AT_LEAST] = SIGN(">=", TYPE_SWITCH, at_least),
    [OPERATOR_EQUAL] = SIGN("==", TYPE_SWITCH, equal),
    [OPERATOR_UNEQUAL] = SIGN("!=", TYPE_SWITCH, unequal),
    [OPERATOR_LESS] = SIGN("<", TYPE_SWITCH, less),
    [OPERATOR_MORE] = SIGN(">", TYPE_SWITCH, more),
    [OPERATOR_PLUS] = SIGN("+", TYPE_NUMBER, plus),
    [OPERATOR_MINUS] = SIGN("-", TYPE_NUMBER, minus),
    [OPERATOR_TIMES] = SIGN("*", TYPE_NUMBER, times),
    [OPERATOR_OVER] = SIGN("/", TYPE_NUMBER, over),
    [OPERATOR_SAME_AGENT] = {"same", TYPE_SWITCH, .number = same_agent, .wakes = true},
    [OPERATOR_IS_SOMEBODY] = {"somebody", TYPE_SWITCH, .number = somebody, .wakes = true},
    [OPERATOR_IS_SOMEWHERE] = {"somewhere", TYPE_SWITCH, .number = somewhere, .wakes = true},
    [OPERATOR_PLACE_OF] = {"place", TYPE_POINT, .point = whereabouts, .wakes = true},
};

static float elapsed(thinker *self, const term *use)
{
    return is_active(self, use->owner) ? seconds_since(self, self->memory[use->place]) : 0;
}

static float yes(thinker *self, const term *use)
{
    (void)self, (void)use;
    return 1;
}

static float no(thinker *self, const term *use)
{
    (void)self, (void)use;
    return 0;
}

static throng_id nobody(thinker *self, const term *use)
{
    (void)self, (void)use;
    return 0;
}

static spot nowhere(thinker *self, const term *use)
{
    (void)self, (void)use;
    return NO_SPOT;
}

static float magnitude(thinker *self, const term *use)
{
    return fabsf(input_number(self, use, 0));
}

static float choice(thinker *self, const term *use)
{
    return input_number(self, use, input_switch(self, use, 0) ? 1 : 2);
}

static float between(thinker *self, const term *use)
{
    random_stream dice = random_for(self, use);
    const float low = input_number(self, use, 0);
    return low + (input_number(self, use, 1) - low) * (float)random_fraction(&dice);
}

static float chance(thinker *self, const term *use)
{
    random_stream dice = random_for(self, use);
    return truth(random_fraction(&dice) < input_number(self, use, 0));
}

static float distance(thinker *self, const term *use)
{
    const spot one = input_point(self, use, 0);
    return distance_apart(one, input_point(self, use, 1));
}

static spot offset(thinker *self, const term *use)
{
    spot moved = input_point(self, use, 0);
    for (uint32_t axis = 0; axis < 3; axis++)
        moved.at[axis] += input_number(self, use, 1 + axis);
    return moved;
}

static spot towards(thinker *self, const term *use)
{
    spot from = input_point(self, use, 0);
    const spot to = input_point(self, use, 1);
    const float apart = distance_apart(from, to);
    if (apart == INFINITY)
        return NO_SPOT;
    const float ahead = input_number(self, use, 2), right = input_number(self, use, 3);
    const float way[3] = {to.at[0] - from.at[0], to.at[1] - from.at[1], to.at[2] - from.at[2]};
    const float across = sqrtf(way[0] * way[0] + way[2] * way[2]);
    for (uint32_t axis = 0; apart > 0 && axis < 3; axis++)
        from.at[axis] += way[axis] / apart * ahead;
    from.at[0] -= across > 0 ? way[2] / across * right : 0;
    from.at[2] += across > 0 ? way[0] / across * right : 0;
    return from;
}

#define NUMBER(name) NUMBER_INPUT(name, NULL)
#define POINT(name)                                                                                          \
    {                                                                                                        \
        name, .type = TYPE_POINT                                                                             \
    }

static const word functions[] = {
    {"steady", TYPE_SWITCH, "The condition, changing only once it has differed for that long",
     .inputs = {{"condition", .type = TYPE_SWITCH}, NUMBER("seconds")}},
    {"elapsed", TYPE_NUMBER, "Seconds since the state was entered; in `when`, since its parent was",
     .number = elapsed},
    {"true", TYPE_SWITCH, "Always", .number = yes, .pure = true},
    {"false", TYPE_SWITCH, "Never", .number = no, .pure = true},
    {"nobody", TYPE_AGENT, "No agent", .agent = nobody, .wakes = true},
    {"nowhere", TYPE_POINT, "No point", .point = nowhere, .wakes = true},
    {"min", TYPE_NUMBER, "The lesser", .number = least, .inputs = {NUMBER("a"), NUMBER("b")}, .pure = true},
    {"max", TYPE_NUMBER, "The greater", .number = greatest, .inputs = {NUMBER("a"), NUMBER("b")},
     .pure = true},
    {"abs", TYPE_NUMBER, "The magnitude", .number = magnitude, .inputs = {NUMBER("a")}, .pure = true},
    {"if", TYPE_NUMBER, "One of two numbers", .number = choice,
     .inputs = {{"condition", .type = TYPE_SWITCH}, NUMBER("then"), NUMBER("else")}, .pure = true},
    {"random", TYPE_NUMBER, "Drawn afresh in each step", .number = between,
     .inputs = {{"least", TYPE_NUMBER, .default_text = "0"}, {"most", TYPE_NUMBER, .default_text = "1"}}},
    {"chance", TYPE_SWITCH, "True in that share of decisions", .number = chance, .inputs = {NUMBER("share")}},
    {"distance", TYPE_NUMBER, "In metres; infinite if either is nowhere", .number = distance,
     .inputs = {POINT("to"), {"from", TYPE_POINT, .default_text = "position"}}, .wakes = true},
    {"offset", TYPE_POINT, "The point, moved along the axes", .point = offset,
     .inputs = {POINT("point"), NUMBER("x"), NUMBER("y"), NUMBER("z")}, .wakes = true},
    {"towards", TYPE_POINT, "So many metres from one point towards another, and to the right of that line",
     .point = towards,
     .inputs = {POINT("from"), POINT("to"), NUMBER("ahead"), {"right", TYPE_NUMBER, .default_text = "0"}},
     .wakes = true},
};

const word_list function_words = {functions, COUNT_OF(functions)};
const word *const steady_word = &functions[0], *const elapsed_word = &functions[1];
