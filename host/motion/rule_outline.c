/* Reads a rule's outline from its tokens. Macros are not expanded, and every branch of an #if is read. */
#include "motion/rule_outline.h"

#include <string.h>

typedef struct token {
    const char *text;
    int length; /* 0 at the end */
    uint32_t line;
    uint32_t directive; /* its place in one, counting the # as 1; else 0 */
    bool is_word;
} token;

typedef struct scan {
    const scene_rule *rule;
    rule_outline *outline;
    throng_error *error;
    token last, now, next;
    uint32_t braces, brackets; /* how many are open; the latter are ( and [ */
    token outer_brace;
    token function; /* whose parameters or body this is in */
    token macro;    /* whose definition this is in */
    bool in_enum, in_initialiser;
} scan;

/* Built-in functions whose results a driver may choose. Each has a space on both sides. */
static const char unrepeatable[] =
    " acosh acospi asinh asinpi atan2pi atanh atanpi cbrt cosh cospi erf erfc exp10 expm1 lgamma log1p pown"
    " powr rootn sincos sinh sinpi tanpi tgamma fast_distance fast_length fast_normalize"
    " native_cos native_divide native_exp native_exp2 native_exp10 native_log native_log2 native_log10"
    " native_powr native_recip native_rsqrt native_sin native_sqrt native_tan"
    " half_cos half_divide half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_powr half_recip"
    " half_rsqrt half_sin half_sqrt half_tan printf barrier get_global_id get_local_id get_group_id ";

#define REFUSE(self, line, format, ...)                                                                      \
    fail((self)->error, THRONG_BAD_INPUT, "%s:%u: " format, (self)->rule->origin, line, __VA_ARGS__)

static bool is(token one, const char *text)
{
    return (size_t)one.length == strlen(text) && strncmp(one.text, text, strlen(text)) == 0;
}

static bool is_one_of(token one, const char *signs)
{
    return one.length == 1 && strchr(signs, *one.text);
}

/* The length of the blank or comment at `text`, or 0. */
static size_t gap_length(const char *text)
{
    if (strncmp(text, "//", 2) == 0)
        return strcspn(text, "\n");
    if (strncmp(text, "/*", 2) == 0) {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end + 2 - text) : strlen(text);
    }
    return strncmp(text, "\\\n", 2) == 0 ? 2 : *text && strchr(" \t\n\f\v", *text);
}

static size_t sign_length(const char *text)
{
    if (*text != '"' && *text != '\'')
        return strncmp(text, "->", 2) == 0 ? 2 : *text != '\0';
    size_t length = 1;
    while (text[length] && text[length] != *text && text[length] != '\n')
        length += text[length] == '\\' && text[length + 1] && text[length + 1] != '\n' ? 2 : 1;
    return length + (text[length] == *text);
}

static token token_after(token before)
{
    token next = {before.text + before.length, .line = before.line, .directive = before.directive};
    for (size_t gap = 0; (gap = gap_length(next.text)) > 0;) {
        next.directive = *next.text == '\n' ? 0 : next.directive;
        for (; gap > 0; gap--)
            next.line += *next.text++ == '\n';
    }
    const size_t word = strspn(next.text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    next.length = (int)(word ? word : sign_length(next.text));
    next.is_word = word && !strchr("0123456789", *next.text);
    next.directive += next.directive || *next.text == '#';
    return next;
}

static uint32_t index_of(const rule_outline *outline, token name)
{
    uint32_t index = 0;
    while (index < outline->count &&
           (outline->names[index].length != name.length ||
            strncmp(outline->names[index].text, name.text, (size_t)name.length) != 0))
        index++;
    return index;
}

const rule_name *rule_outline_find(const rule_outline *outline, const char *name)
{
    const uint32_t index = index_of(outline, (token){name, .length = (int)strlen(name)});
    return index < outline->count ? &outline->names[index] : NULL;
}

static throng_status declare(const scan *self, token name, uint32_t role)
{
    rule_outline *outline = self->outline;
    const uint32_t index = index_of(outline, name);
    if (index == MOST_RULE_NAMES)
        return REFUSE(self, name.line, "a rule is limited to %d functions, macros, types and constants",
                      MOST_RULE_NAMES);
    if (index == outline->count)
        outline->names[outline->count++] = (rule_name){name.text, name.length, .line = name.line};
    outline->names[index].roles |= role;
    return THRONG_OK;
}

static throng_status note_declaration(scan *self)
{
    const token now = self->now;
    if (now.directive == 2 && is(now, "include"))
        return REFUSE(self, now.line, "%s",
                      "a rule cannot include a file; its maths functions need no header");
    if (now.directive)
        return now.text == self->macro.text ? declare(self, now, NAME_MACRO) : THRONG_OK;
    if (is(now, "{") && self->braces == 0 && self->function.length)
        return declare(self, self->function, NAME_FUNCTION);
    if (!now.is_word || self->brackets > 0)
        return THRONG_OK;
    if (self->braces > 0)
        return self->in_enum && is_one_of(self->last, "{,") ? declare(self, now, NAME_PLAIN) : THRONG_OK;
    if (is(self->last, "struct") || is(self->last, "union") || is(self->last, "enum"))
        return is(self->next, "{") ? declare(self, now, NAME_TAG) : THRONG_OK;
    return !self->in_initialiser && is_one_of(self->next, "=[;,") ? declare(self, now, NAME_PLAIN)
                                                                  : THRONG_OK;
}

static throng_status check_repeatable(const scan *self)
{
    char word[32];
    text_format(word, sizeof word, " %.*s ", self->now.length, self->now.text);
    if (!strstr(unrepeatable, word))
        return THRONG_OK;
    return REFUSE(
        self, self->now.line,
        "'%.*s' differs between devices, so a rule cannot call it; sin, cos, tan, asin, acos, atan, "
        "atan2, exp, log, pow, sqrt and tanh are repeatable",
        self->now.length, self->now.text);
}

static throng_status note_use(scan *self)
{
    rule_outline *outline = self->outline;
    const token now = self->now;
    if (!now.is_word)
        return THRONG_OK;
    const bool is_called = is(self->next, "(");
    const uint32_t used = index_of(outline, now);
    if (used == outline->count)
        return is_called ? check_repeatable(self) : THRONG_OK;
    if (is(self->last, ".") || is(self->last, "->")) {
        outline->names[used].roles |= NAME_MEMBER;
        return THRONG_OK;
    }
    const uint32_t user = index_of(outline, now.directive ? self->macro : self->function);
    const bool in_body = now.directive ? now.directive > 3 : self->braces > 0;
    if (in_body && user < outline->count &&
        (is_called || now.directive || outline->names[used].roles & NAME_MACRO))
        outline->names[user].uses[used / 64] |= UINT64_C(1) << used % 64;
    return THRONG_OK;
}

/* Keeps track of where the next token stands. */
static throng_status follow(scan *self)
{
    const token now = self->now;
    if (now.directive) {
        if (now.directive <= 2)
            self->macro = is(now, "define") ? self->next : (token){0};
        return THRONG_OK;
    }
    if (is(now, "}") && self->braces == 0)
        return REFUSE(self, now.line, "%s", "this } closes nothing");
    if (self->braces == 0 && self->brackets == 0) {
        if (now.is_word && is(self->next, "(") && !is(now, "__attribute__") && !self->in_initialiser)
            self->function = now;
        self->outer_brace = now;
        self->in_enum |= is(now, "enum");
        self->in_initialiser = is(now, "=") || (self->in_initialiser && !is_one_of(now, ",;"));
    }
    self->braces += (uint32_t)(is(now, "{") - is(now, "}"));
    self->brackets += (uint32_t)(is_one_of(now, "([") - (is_one_of(now, ")]") && self->brackets > 0));
    if (is_one_of(now, "{};"))
        self->brackets = 0;
    if (self->braces == 0 && is_one_of(now, "};"))
        self->function = (token){0};
    self->in_enum &= !self->function.length && !is_one_of(now, "};");
    return THRONG_OK;
}

static throng_status visit_tokens(scan self, throng_status (*visit)(scan *self))
{
    self.next = token_after((token){self.rule->code, .line = self.rule->first_line});
    while (self.next.length) {
        self.last = self.now;
        self.now = self.next;
        self.next = token_after(self.now);
        TRY(visit(&self));
        TRY(follow(&self));
    }
    return self.braces ? REFUSE(&self, self.outer_brace.line, "%s", "this { is never closed") : THRONG_OK;
}

static bool leads_to(const rule_name *name, uint32_t other)
{
    return name->uses[other / 64] >> other % 64 & 1;
}

/* OpenCL C forbids recursion, but drivers do not check, and PoCL overflows its stack. */
static throng_status check_recursion(const scan *self)
{
    rule_name *names = self->outline->names;
    const uint32_t count = self->outline->count;
    for (uint32_t through = 0; through < count; through++)
        for (uint32_t from = 0; from < count; from++)
            for (size_t word = 0; word < COUNT_OF(names->uses) && leads_to(&names[from], through); word++)
                names[from].uses[word] |= names[through].uses[word];
    for (uint32_t i = 0; i < count; i++)
        if (names[i].roles & NAME_FUNCTION && leads_to(&names[i], i))
            return REFUSE(self, names[i].line,
                          "'%.*s' calls itself, and OpenCL C has no recursion; write a loop", names[i].length,
                          names[i].text);
    return THRONG_OK;
}

static throng_status require(const scan *self, const char *name, uint32_t roles, const char *form)
{
    const rule_name *found = rule_outline_find(self->outline, name);
    if (found && found->roles & roles)
        return THRONG_OK;
    return REFUSE(self, self->rule->first_line, "the rule has no '%s'; add %s", name, form);
}

throng_status rule_outline_read(const scene_rule *rule, rule_outline *outline, throng_error *error)
{
    const scan start = {.rule = rule, .outline = outline, .error = error};
    TRY(visit_tokens(start, note_declaration));
    TRY(visit_tokens(start, note_use));
    TRY(require(&start, "Sums", NAME_TAG | NAME_PLAIN, "struct Sums { ... }; with what meet adds up"));
    TRY(require(&start, "meet", NAME_FUNCTION,
                "void meet(Sums *sums, const Agent *me, const Neighbour *other) { ... }"));
    TRY(require(&start, "update", NAME_FUNCTION, "void update(Agent *me, const Sums *sums) { ... }"));
    return check_recursion(&start);
}
