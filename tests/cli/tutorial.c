/* The manual's tutorial, followed block by block. */
#include "../support/test.h"

TEST(each_stage_of_the_tutorial_runs_and_the_last_hunts_the_player)
{
    const char *scene = "";
    const char *block = read_text(beside_tests("cli/tutorial.md"));
    while ((block = strstr(block, "```yaml\n"))) {
        block += strlen("```yaml\n");
        const int length = (int)(strstr(block, "```") - block);
        if (strncmp(block, "extends", strlen("extends")) == 0) {
            write_text("horde.yaml", format_text("%.*s", length, block));
            continue;
        }
        scene = format_text("%s%.*s", scene, length, block);
        write_text("hunt.yaml", scene);
        const command_result stage = RUN_THRONG("run", "hunt.yaml", "--steps", "1");
        ASSERT_EXIT(stage, 0);
    }
    const command_result story = RUN_THRONG("run", "horde.yaml", "--steps", "900", "--events", "-");
    ASSERT_EXIT(story, 0);
    const char *const events[] = {"pack_merged", "call_started", "wave_reached", "damaged"};
    for (size_t i = 0; i < COUNT_OF(events); i++)
        ASSERT_CONTAINS(story.out, events[i]);
}
