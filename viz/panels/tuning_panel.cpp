/* The panel on the right: a page of knobs for the world and for each collection, made from the knob table. */
#include <unistd.h>

#include "parts.h"

namespace
{

constexpr uint32_t MOST_COLLECTIONS = 64;

char filter[64];
uint32_t chosen_entries[MOST_COLLECTIONS];

/* A page's knobs belong to one entry of a collection, or with both NULL to the world. An edit replaces the
 * scene and its texts, so these are copies. */
struct page {
    const char *collection;
    char entry_name[64];

    const char *entry() const
    {
        return collection ? entry_name : nullptr;
    }
};

const throng_scene *scene_of(const viewer *app)
{
    return throng_world_scene(app->run.world);
}

/* False if the collection is empty. */
bool page_of(const viewer *app, uint32_t number, const throng_collection_info &collection, page &made)
{
    if (chosen_entries[number] >= throng_scene_entry_count(scene_of(app), collection.name))
        chosen_entries[number] = 0;
    const char *entry = throng_scene_entry_name(scene_of(app), collection.name, chosen_entries[number]);
    made.collection = collection.name;
    std::snprintf(made.entry_name, sizeof made.entry_name, "%s", entry ? entry : "");
    return entry != nullptr;
}

/* False past the last row. `is_shown` says whether the knob is on the page and passes the filter. */
bool read_knob(const viewer *app, uint32_t row, const page &on, throng_knob_info &knob, bool &is_shown)
{
    if (row >= throng_scene_knob_count(scene_of(app)) ||
        throng_scene_knob(scene_of(app), row, &knob, nullptr) != THRONG_OK)
        return false;
    is_shown = knob.collection && on.collection ? std::strcmp(knob.collection, on.collection) == 0
                                                : knob.collection == on.collection;
    is_shown = is_shown && strcasestr(knob.name, filter);
    return true;
}

/* A knob's group is what comes before its first dot, and is empty if it has none. */
struct group {
    char name[64];
    bool is_stated; /* some layer gives one of its knobs a value */
};

size_t group_length(const char *knob_name)
{
    return std::strchr(knob_name, '.') ? std::strcspn(knob_name, ".") : 0;
}

bool is_in_group(const char *knob_name, const char *name)
{
    return group_length(knob_name) == std::strlen(name) &&
           std::strncmp(knob_name, name, std::strlen(name)) == 0;
}

/* In the order of their first knobs, but for a rule's parameters, which lead. */
void list_groups(const viewer *app, const page &on, ImVector<group> &groups)
{
    throng_knob_info knob;
    bool is_shown = false;
    for (uint32_t row = 0; read_knob(app, row, on, knob, is_shown); row++) {
        if (!is_shown || group_length(knob.name) == 0)
            continue;
        group *own = groups.begin();
        while (own != groups.end() && !is_in_group(knob.name, own->name))
            own++;
        const bool is_parameter = is_in_group(knob.name, "parameters");
        if (own == groups.end()) {
            group made = {};
            std::snprintf(made.name, sizeof made.name, "%.*s", static_cast<int>(group_length(knob.name)),
                          knob.name);
            own = groups.insert(is_parameter ? groups.begin() : own, made);
        }
        char path[KNOB_PATH_SIZE];
        knob_path(path, &knob, on.entry());
        own->is_stated |=
            is_parameter || std::strcmp(world_knob(app->run.world, OF_WORLD, path).layer, "default") != 0;
    }
}

void show_group(viewer *app, const page &on, const char *name)
{
    throng_knob_info knob;
    bool is_shown = false;
    for (uint32_t row = 0; read_knob(app, row, on, knob, is_shown); row++)
        if (is_shown && is_in_group(knob.name, name))
            knob_row(app, knob, on.entry(), knob.name + std::strlen(name) + (*name != '\0'));
}

/* The groups that the scene states start unfolded, or all if it states none. Spawning changes no living
 * agent, and so starts folded. */
void show_page(viewer *app, const page &on)
{
    ImVector<group> groups;
    list_groups(app, on, groups);
    const auto is_live = [](const group &one) { return std::strcmp(one.name, "spawn") != 0; };
    bool any_stated = false;
    for (const group &one : groups)
        any_stated |= one.is_stated && is_live(one);
    ImGui::PushID(app->run.name);
    show_group(app, on, "");
    for (const group &one : groups) {
        ImGui::SetNextItemOpen(is_live(one) && (one.is_stated || !any_stated), ImGuiCond_Once);
        if (ImGui::CollapsingHeader(one.name))
            show_group(app, on, one.name);
    }
    ImGui::PopID();
}

void show_matches(viewer *app, const page &on)
{
    bool has_heading = false, is_shown = false;
    throng_knob_info knob;
    for (uint32_t row = 0; read_knob(app, row, on, knob, is_shown); row++) {
        if (is_shown && !has_heading)
            ImGui::TextDisabled("%s", on.collection ? on.entry_name : "world");
        has_heading |= is_shown;
        if (is_shown)
            knob_row(app, knob, on.entry(), knob.name);
    }
}

void choose_entry(const viewer *app, const page &on, uint32_t &chosen)
{
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::BeginCombo("##entry", on.entry_name, ImGuiComboFlags_HeightLarge))
        return;
    for (uint32_t entry = 0; entry < throng_scene_entry_count(scene_of(app), on.collection); entry++)
        if (ImGui::Selectable(throng_scene_entry_name(scene_of(app), on.collection, entry), entry == chosen))
            chosen = entry;
    ImGui::EndCombo();
}

/* Leaves room under it for the line that saves. */
bool begin_scrolling()
{
    return ImGui::BeginChild("knobs", {0, -ImGui::GetFrameHeightWithSpacing()});
}

void show_tab(viewer *app, const page &on, uint32_t *chosen)
{
    if (!ImGui::BeginTabItem(on.collection ? on.collection : "world"))
        return;
    if (chosen)
        choose_entry(app, on, *chosen);
    if (begin_scrolling())
        show_page(app, on);
    ImGui::EndChild();
    ImGui::EndTabItem();
}

/* Calls `show` with each collection that has entries, and then with the world. */
template <typename Show> void for_each_page(const viewer *app, Show show)
{
    for (uint32_t i = 0; i < throng_scene_collection_count(scene_of(app)) && i < MOST_COLLECTIONS; i++) {
        throng_collection_info collection;
        page on = {};
        if (throng_scene_collection(scene_of(app), i, &collection, nullptr) == THRONG_OK &&
            page_of(app, i, collection, on))
            show(on, &chosen_entries[i]);
    }
    show(page{}, nullptr);
}

void show_saver(viewer *app)
{
    static char path[PATH_MAX], named_for[SESSION_NAME_SIZE];
    if (std::strcmp(named_for, app->run.name) != 0) {
        std::memcpy(named_for, app->run.name, sizeof named_for);
        std::snprintf(path, sizeof path, "%s-tuned.yaml", named_for);
    }
    const bool saves =
        ImGui::Button(access(path, F_OK) == 0 ? "Replace with overrides###save" : "Save overrides in###save");
    hint("Write the ticked knobs as a small scene that extends this one");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputText("##path", path, sizeof path);
    throng_error error;
    if (saves && viewer_report(app, session_save_overrides(&app->run, path, &error), &error))
        viewer_say(app, "Saved the overrides in %s", path);
}

/* The page of kinds turns to that of an agent when it is selected. */
void follow_selection(const selection &selected)
{
    static throng_id last;
    if (selected.agent && selected.agent != last)
        chosen_entries[0] = selected.kind;
    last = selected.agent;
}

} // namespace

void tuning_panel(viewer *app)
{
    follow_selection(app->notes.selected);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##filter", "Find a knob", filter, sizeof filter);
    if (*filter) {
        if (begin_scrolling())
            for_each_page(app, [app](const page &on, uint32_t *) { show_matches(app, on); });
        ImGui::EndChild();
    } else if (ImGui::BeginTabBar("pages", ImGuiTabBarFlags_FittingPolicyScroll)) {
        for_each_page(app, [app](const page &on, uint32_t *chosen) { show_tab(app, on, chosen); });
        ImGui::EndTabBar();
    }
    show_saver(app);
}
