/* The panel on the left: the scene, playback, the picture, times and events. */
#include "parts.h"

namespace
{

constexpr float LABEL_WIDTH = 62;

void label(const char *text)
{
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", text);
    ImGui::SameLine(points(LABEL_WIDTH + 10));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

/* One of `count` buttons that share a line. */
bool button(const char *text, int count, const char *help)
{
    const float room = ImGui::GetWindowContentRegionMax().x - ImGui::GetWindowContentRegionMin().x;
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const bool pressed = ImGui::Button(text, {(room + gap) / static_cast<float>(count) - gap, 0});
    hint(help);
    return pressed;
}

void switch_to(viewer *app, const char *source)
{
    request wanted = {};
    wanted.type = REQUEST_SWITCH;
    std::snprintf(wanted.source, sizeof wanted.source, "%s", source);
    viewer_request(app, &wanted);
    ImGui::CloseCurrentPopup();
}

void scene_picker(viewer *app)
{
    label("Scene");
    if (!ImGui::BeginCombo("##scene", app->run.name, ImGuiComboFlags_HeightLargest))
        return;
    for (uint32_t i = 0; throng_builtin_scene(i); i++)
        if (ImGui::Selectable(throng_builtin_scene(i),
                              std::strcmp(throng_builtin_scene(i), app->run.source) == 0))
            switch_to(app, throng_builtin_scene(i));
    static char path[PATH_MAX];
    ImGui::SetNextItemWidth(points(260));
    if (ImGui::InputTextWithHint("##file", "A file's path, or drop one on the window", path, sizeof path,
                                 ImGuiInputTextFlags_EnterReturnsTrue))
        switch_to(app, path);
    ImGui::EndCombo();
}

/* A field that follows the scene's own number, until the user types another. */
struct restart_field {
    uint32_t own, typed;

    bool show(const char *name, uint32_t current)
    {
        if (current != own)
            own = typed = current;
        label(name);
        ImGui::PushID(name);
        ImGui::InputScalar("##number", ImGuiDataType_U32, &typed);
        ImGui::PopID();
        const ImGuiKey keys[] = {ImGuiKey_Enter, ImGuiKey_KeyPadEnter};
        bool entered = false;
        for (const ImGuiKey key : keys)
            entered |= ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
        return entered;
    }
};

void restarter(viewer *app)
{
    const throng_world *world = app->run.world;
    double spawned = 0;
    for (uint32_t kind = 0; kind < throng_scene_kind_count(throng_world_scene(world)); kind++)
        spawned += world_knob(world, static_cast<int32_t>(kind), "spawn.count").numbers[0];
    static restart_field agents, seed;
    bool restarts = session_can_rescale(&app->run) &&
                    agents.show("Agents", static_cast<uint32_t>(std::fmin(spawned, UINT32_MAX)));
    restarts |=
        seed.show("Seed", static_cast<uint32_t>(world_knob(world, OF_WORLD, "world.seed").numbers[0]));
    restarts |= button("Restart", 3, "Start again with this count and seed, and keep the overrides");
    if (restarts) {
        request wanted = {};
        wanted.type = REQUEST_RESTART;
        wanted.has_agents = session_can_rescale(&app->run) && agents.typed != agents.own;
        wanted.has_seed = seed.typed != seed.own;
        wanted.agents = agents.typed;
        wanted.seed = seed.typed;
        viewer_request(app, &wanted);
    }
    ImGui::SameLine();
    if (button("Save", 3, "Save a snapshot (F5)"))
        viewer_save(app);
    ImGui::SameLine();
    if (button("Load", 3, "Load that snapshot (F9)"))
        viewer_load(app);
}

void transport(viewer *app)
{
    playback &play = app->play;
    if (button(play.paused ? "Play###pause" : "Pause###pause", 3, "Space"))
        play.paused = !play.paused;
    ImGui::SameLine();
    if (button("Step", 3, "Pause and take one step (full stop)"))
        viewer_step_once(app);
    ImGui::SameLine();
    if (button("Keys", 3, "F1"))
        app->shows_help = !app->shows_help;
    label("Speed");
    const double slowest = SLOWEST_SPEED, fastest = FASTEST_SPEED;
    ImGui::SliderScalar("##speed", ImGuiDataType_Double, &play.speed, &slowest, &fastest, "%.2fx",
                        ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);

    char agents[32], steps[32];
    const uint64_t step = world_step_number(app->run.world);
    ImGui::Text("%s agents", grouped(throng_agent_count(app->run.world), agents));
    ImGui::SameLine();
    ImGui::TextDisabled("step %s", grouped(step, steps));
    if (!play.paused && play.pace < 0.85 * play.speed) {
        ImGui::SameLine();
        ImGui::TextColored(ImColor(ACCENT), "%.2fx", play.pace);
        hint("The speed that this machine reaches. Steps keep their length, so the result is the same");
    }
}

void picture_options(viewer *app)
{
    colouring &colours = app->colours;
    label("Colour");
    if (ImGui::BeginCombo("##colour", colours.chosen.name, ImGuiComboFlags_HeightLarge)) {
        throng_error error;
        for (uint32_t i = 0; i < colours.choice_count; i++)
            if (ImGui::Selectable(colours.choices[i].name,
                                  std::strcmp(colours.choices[i].name, colours.chosen.name) == 0))
                viewer_report(app, colouring_choose(&colours, colours.choices[i].name, &error), &error);
        ImGui::EndCombo();
    }
    label("Size");
    ImGui::SliderFloat("##size", &app->agent_size, 0.2F, 5, "%.2fx",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    if (button("Frame", 3, "Turn the camera on the action (Home)"))
        viewer_frame_action(app);
    ImGui::SameLine();
    app->wants_screenshot |= button("Shoot", 3, "Save a screenshot (F12)");
    ImGui::SameLine();
    if (button(*app->recording.folder ? "Stop###film" : "Record###film", 3,
               "Save every frame, for a video (F8)"))
        viewer_toggle_film(app);
}

void overlay_boxes(viewer *app)
{
    if (!ImGui::BeginTable("overlays", 2, ImGuiTableFlags_SizingStretchProp))
        return;
    for (uint32_t i = 0; i < overlay_count(); i++) {
        const throng_overlay_info *overlay = throng_overlay(i);
        ImGui::TableNextColumn();
        if (ImGui::Checkbox(overlay->name, &app->notes.shown[i]))
            app->notes.is_unasked[i] = false;
        char help[512];
        std::snprintf(help, sizeof help, "%s%s", overlay->help,
                      overlay->per_agent ? ". Drawn for the inspected agent, or else for a few" : "");
        hint(help);
    }
    ImGui::EndTable();
}

void event_totals(const event_tally &events)
{
    bool has_heading = false;
    for (uint32_t type = 0; type < MOST_EVENT_TYPES; type++) {
        if (events.totals[type] == 0)
            continue;
        if (!has_heading && !ImGui::CollapsingHeader("Events", ImGuiTreeNodeFlags_DefaultOpen))
            return;
        has_heading = true;
        char total[32];
        ImGui::TextUnformatted(throng_event_name(type));
        ImGui::SameLine();
        ImGui::TextDisabled("%s", grouped(events.totals[type], total));
    }
}

} // namespace

void side_panel(viewer *app)
{
    scene_picker(app);
    restarter(app);
    ImGui::Separator();
    transport(app);
    if (ImGui::CollapsingHeader("Picture", ImGuiTreeNodeFlags_DefaultOpen))
        picture_options(app);
    if (ImGui::CollapsingHeader("Overlays", ImGuiTreeNodeFlags_DefaultOpen))
        overlay_boxes(app);
    if (ImGui::CollapsingHeader("Time in a step", ImGuiTreeNodeFlags_DefaultOpen)) {
        stage_graph(app->play.history);
        if (app->frame_ms > 0)
            ImGui::TextDisabled("and %.1f ms to draw a frame", app->frame_ms);
        ImGui::PushTextWrapPos();
        ImGui::TextDisabled("%s", throng_world_device(app->run.world)->name);
        ImGui::PopTextWrapPos();
    }
    event_totals(app->play.events);
}
