/* The selected agent, in the library's own words, and its last events. */
#include <algorithm>

#include "parts.h"

namespace
{

constexpr float NAME_WIDTH = 150;

/* Dear ImGui's own wrapping would also break a line at a decimal point. */
void show_wrapped(const char *line, const char *end)
{
    const float width = ImGui::GetContentRegionAvail().x;
    do {
        const char *cut = std::find(line, end, ' ');
        while (cut != end) {
            const char *next = std::find(cut + 1, end, ' ');
            if (ImGui::CalcTextSize(line, next).x > width)
                break;
            cut = next;
        }
        ImGui::TextUnformatted(line, cut);
        line = cut + (cut != end);
    } while (line != end);
}

void show_pair(const char *name, const char *name_end, const char *value, const char *value_end)
{
    ImGui::TableNextColumn();
    ImGui::TextDisabled("%.*s", static_cast<int>(name_end - name), name);
    ImGui::TableNextColumn();
    show_wrapped(value, value_end);
}

void show_description(const char *line)
{
    while (*line) {
        const char *end = line + std::strcspn(line, "\n"), *colon = line + std::strcspn(line, ":\n");
        show_pair(line, colon, colon + std::strspn(colon, ": "), end);
        line = *end ? end + 1 : end;
    }
}

void show_events(const event_tally &events)
{
    for (uint32_t i = 0; i < events.recent_count; i++) {
        char step[32];
        const int length = std::snprintf(step, sizeof step, "step %" PRIu64, events.recent[i].step);
        const char *name = throng_event_name(events.recent[i].type);
        show_pair(step, step + length, name, name + std::strlen(name));
    }
}

} // namespace

void inspector(viewer *app)
{
    bool follows = app->notes.selected.followed;
    if (ImGui::Checkbox("Follow", &follows))
        viewer_follow(app, follows);
    ImGui::SameLine();
    if (ImGui::Button("Let go"))
        viewer_select(app, 0);
    squad_panel(app);
    if (ImGui::BeginTable("facts", 2)) {
        ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed, points(NAME_WIDTH));
        ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        ImGui::PushTextWrapPos();
        show_description(app->notes.selected.description);
        show_events(app->play.events);
        ImGui::PopTextWrapPos();
        ImGui::PopStyleVar();
        ImGui::EndTable();
    }
}
