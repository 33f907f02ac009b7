/* The inspected agent's squad: its members, what each believes about one target, and shares to try. */
#include <algorithm>

#include "parts.h"

namespace
{

constexpr uint32_t MOST_MEMBERS = 64;

/* The sender is the inspected agent. */
struct trial {
    viewer *app;
    throng_world *world;
    throng_id sender;
    throng_id target;
};

const char *name_of(throng_world *world, throng_id id, char (&text)[32])
{
    const char *name = throng_actor_name(world, id);
    if (!id || (name && *name))
        return id ? name : "nobody";
    std::snprintf(text, sizeof text, "%" PRIu64, id);
    return text;
}

/* Among the sender's beliefs and the actors. Until the user chooses, it is the first of those. */
throng_id choose_target(const viewer *app, throng_id sender)
{
    static throng_id chosen, chosen_for;
    throng_world *world = app->run.world;
    throng_belief held[THRONG_MAX_BELIEFS];
    throng_id choices[MOST_MEMBERS] = {};
    uint32_t count = 0;
    throng_read_beliefs(world, &sender, 1, THRONG_MAX_BELIEFS, held, &count); /* none without senses */
    std::transform(held, held + count, choices, [](const throng_belief &one) { return one.target; });
    for (throng_id id = actor_after(world, 0); id && count < MOST_MEMBERS; id = actor_after(world, id))
        if (std::count(choices, choices + count, id) == 0)
            choices[count++] = id;
    const bool stands = chosen_for == sender && std::count(choices, choices + count, chosen) > 0;
    const throng_id target = stands ? chosen : choices[0];
    char text[32];
    ImGui::SetNextItemWidth(points(130));
    if (!ImGui::BeginCombo("##target", name_of(world, target, text)))
        return target;
    for (uint32_t i = 0; i < count; i++)
        if (ImGui::Selectable(name_of(world, choices[i], text), choices[i] == target)) {
            chosen = choices[i];
            chosen_for = sender;
        }
    ImGui::EndCombo();
    return target;
}

void tell_outcome(viewer *app, throng_status status, const throng_share_report &report)
{
    if (!viewer_report_call(app, status))
        return;
    if (report.check == THRONG_SHARE_PASSES)
        viewer_say(app, "Told %u, of whom %u took it as news", report.reached, report.alerted);
    else
        viewer_say(app, "Not shared: %s", throng_share_check_text(report.check));
}

void share_button(const trial &test, const char *text, uint32_t flags, const char *help)
{
    throng_share_report report = {};
    ImGui::SameLine();
    if (ImGui::Button(text))
        tell_outcome(test.app, throng_squad_share(test.world, test.sender, test.target, flags, &report),
                     report);
    hint(help);
}

void show_dry_run(const trial &test)
{
    throng_share_report report = {};
    throng_squad_share(test.world, test.sender, test.target, THRONG_SHARE_DRY_RUN, &report);
    if (report.check == THRONG_SHARE_PASSES)
        ImGui::TextWrapped("A share would reach %u of %u%s", report.reached, report.squadmates,
                           report.automatic ? "" : ", but only if it is asked for");
    else
        ImGui::TextWrapped("A share would stop: %s", throng_share_check_text(report.check));
}

void member_buttons(const trial &test, throng_id member)
{
    throng_share_report report = {};
    if (ImGui::SmallButton("Tell"))
        tell_outcome(test.app, throng_squad_share_with(test.world, test.sender, test.target, member, &report),
                     report);
    hint("Share the target with this one alone, at any range and threat");
    ImGui::SameLine();
    throng_alert alert = {{}, 0, THRONG_THREAT_MEDIUM, 0};
    std::copy_n(test.app->notes.selected.position, 3, alert.position);
    if (ImGui::SmallButton("Alert"))
        viewer_report_call(test.app, throng_squad_alert(test.world, member, &alert));
    hint("Alert this one alone to a medium threat where the inspected agent stands");
}

void member_row(const trial &test, const throng_squad_member &member)
{
    const throng_belief &held = member.belief;
    const bool is_sender = member.agent == test.sender;
    ImGui::TableNextColumn();
    if (ImGui::Selectable(member.role ? throng_role_name(member.role) : "no role", is_sender))
        viewer_select(test.app, member.agent);
    hint("Inspect this one");
    ImGui::TableNextColumn();
    ImGui::TextColored(ImColor(member.in_range ? ImGui::GetColorU32(ImGuiCol_Text) : ACCENT), "%.0f m",
                       static_cast<double>(member.distance));
    hint(member.in_range ? "Within the inspected agent's range" : "Out of the inspected agent's range");
    ImGui::TableNextColumn();
    if (held.stimulus == THRONG_STIMULUS_NONE)
        ImGui::TextDisabled("no belief");
    else
        ImGui::Text("%s, %s", throng_awareness_name(held.awareness), throng_stimulus_name(held.stimulus));
    char more[160];
    std::snprintf(more, sizeof more, "Confidence %.2f, threat %s, at %.1f, %.1f, %.1f m",
                  static_cast<double>(held.confidence), throng_threat_name(held.threat), held.position[0],
                  held.position[1], held.position[2]);
    hint(more);
    ImGui::TableNextColumn();
    if (!is_sender)
        member_buttons(test, member.agent);
}

void member_table(const trial &test)
{
    throng_squad_member members[MOST_MEMBERS];
    uint32_t count = 0;
    throng_squad_members(test.world, test.sender, test.target, members, MOST_MEMBERS, &count);
    if (!ImGui::BeginTable("members", 4, ImGuiTableFlags_SizingFixedFit))
        return;
    for (uint32_t i = 0; i < std::min(count, MOST_MEMBERS); i++) {
        ImGui::PushID(static_cast<int>(i));
        member_row(test, members[i]);
        ImGui::PopID();
    }
    ImGui::EndTable();
    if (count > MOST_MEMBERS)
        ImGui::TextDisabled("and %u more", count - MOST_MEMBERS);
}

} // namespace

void squad_panel(viewer *app)
{
    const throng_id sender = app->notes.selected.agent;
    throng_squad squad = {};
    if (throng_squad_of(app->run.world, sender, &squad) != THRONG_OK || squad.size == 0)
        return;
    if (!ImGui::TreeNodeEx("squad", ImGuiTreeNodeFlags_CollapsingHeader | ImGuiTreeNodeFlags_DefaultOpen,
                           "Squad %s: %u of %u engaged", squad.name, squad.engaged, squad.size))
        return;
    const trial test = {app, app->run.world, sender, choose_target(app, sender)};
    share_button(test, "Share", 0, "Share the target with the squadmates in range");
    share_button(test, "Force", THRONG_SHARE_FORCED, "Share it with all, at any range and threat");
    show_dry_run(test);
    member_table(test);
    ImGui::Separator();
}
