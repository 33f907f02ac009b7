/* throng vocabulary: the trees' facts and tasks as a Markdown page, which is docs/vocabulary.md. */
#include "cli/command.h"

static struct poptOption options[] = {POPT_TABLEEND};

static void print_ports(const throng_port *ports, uint32_t most)
{
    for (uint32_t i = 0; i < most && ports[i].name; i++) {
        printf("%s`%s`", i ? ", " : "", ports[i].name);
        if (ports[i].default_text)
            printf(" = `%s`", ports[i].default_text);
        else
            printf(" (%s)", ports[i].noun ? ports[i].noun : throng_type_name(ports[i].type));
    }
    fputs(" | ", stdout);
}

static void print_words(bool are_tasks)
{
    throng_word word;
    throng_word_init(&word, sizeof word);
    for (uint32_t i = 0; throng_vocabulary_word(NULL, i, &word); i++) {
        if ((word.type == THRONG_TYPE_TASK) != are_tasks)
            continue;
        printf("| `%s` | ", word.name);
        print_ports(word.inputs, THRONG_MAX_INPUTS);
        if (are_tasks)
            print_ports(word.outputs, THRONG_MAX_OUTPUTS);
        else
            printf("%s | ", word.noun ? word.noun : throng_type_name(word.type));
        printf("%s |\n", word.help);
    }
}

static throng_status list_words(const char *operand, throng_error *error)
{
    (void)operand, (void)error;
    puts("# Vocabulary\n\n"
         "The facts and tasks that [state trees](minds.md) are written in. An input that has a default "
         "may be\n"
         "left out. This page is the output of `throng vocabulary`: after a change to the tables, run\n"
         "`build/throng vocabulary > docs/vocabulary.md`.\n\n"
         "## Facts\n\n"
         "With no target, its facts are 0, false, nobody, nowhere or infinitely far and old.\n\n"
         "| Fact | Inputs | Type | Meaning |\n|---|---|---|---|");
    print_words(false);
    puts("\n## Tasks\n\n| Task | Inputs | Outputs | What it does |\n|---|---|---|---|");
    print_words(true);
    return THRONG_OK;
}

const command vocabulary_command = {
    .name = "vocabulary",
    .operand = "",
    .summary = "List the facts and tasks of state trees, as Markdown",
    .details = "'throng explain SCENE' checks a scene's trees.\n",
    .options = options,
    .run = list_words,
};
