/* One knob: a tick box for its override, its name, an editor that suits its type, and its layer. */
#include "parts.h"

namespace
{

/* Where each begins, in points from the row's start. */
constexpr float EDITOR_START = 134, LAYER_START = 282;

/* A knob with a range up to this gets a slider over all of it. */
constexpr double NARROW_RANGE = 2, WIDEST_ANGLE = 360;

/* What the user asked for. It is carried out after the row is drawn, as an edit frees the row's texts. */
struct change {
    enum { NONE, REMOVE, TEXT, NUMBERS } type = NONE;
    char text[4096] = "";
    double numbers[3] = {};
    uint32_t count = 0;

    void set_text(const char *value)
    {
        type = TEXT;
        std::snprintf(text, sizeof text, "%s", value);
    }
};

/* Most ranges are only limits against nonsense, so a slider spans a few times the scene's own value. It grows
 * when it is let go at its end. */
double slider_reach(const viewer *app, const char *path, const throng_knob_info &knob, double current)
{
    if (knob.most - knob.least <= NARROW_RANGE ||
        (std::strcmp(knob.unit, "degrees") == 0 && knob.most <= WIDEST_ANGLE))
        return knob.most;
    throng_knob_value own = {};
    throng_scene_get(app->run.setup.scene, path, &own, nullptr);
    double usual = std::fabs(own.numbers[0]);
    usual = usual > 0 && !own.is_auto ? usual : std::fabs(std::strtod(knob.default_text, nullptr));
    double reach = usual > 0 ? round_above(2.5 * usual) : 10;
    while (reach <= std::fabs(current))
        reach = round_above(3 * reach);
    return reach;
}

void slider(const viewer *app, const char *path, const throng_knob_info &knob, const throng_knob_value &value,
            change &wanted)
{
    static double held_reach;
    static ImGuiID held;
    const ImGuiID id = ImGui::GetID("##value");
    const double reach = held == id ? held_reach : slider_reach(app, path, knob, value.numbers[0]);
    const double least = std::fmax(knob.least, -reach), most = std::fmin(knob.most, reach);
    const bool is_whole = knob.type == THRONG_KNOB_INTEGER;
    const bool is_percent = std::strchr(knob.unit, '%') != nullptr;
    char format[64];
    std::snprintf(format, sizeof format, "%s %s", is_whole ? "%.0f" : "%.4g", is_percent ? "%%" : knob.unit);
    double number = value.numbers[0];
    if (ImGui::SliderScalar("##value", ImGuiDataType_Double, &number, &least, &most,
                            value.is_auto ? "auto" : format,
                            ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_NoInput)) {
        /* In round steps of under a pixel, so that a saved value is as short as a typed one. */
        const double step =
            std::fmax(std::pow(10, std::floor(std::log10((most - least) / 100))), is_whole ? 1 : 0);
        number = std::fmin(std::fmax(std::round(number / step) * step, knob.least), knob.most);
        wanted.type = change::TEXT;
        std::snprintf(wanted.text, sizeof wanted.text, "%.12g", number);
    }
    if (ImGui::IsItemActive()) {
        held = id;
        held_reach = reach;
    } else if (held == id) {
        held = 0;
    }
}

void vector_drags(const throng_knob_info &knob, const throng_knob_value &value, change &wanted)
{
    const double *own = value.numbers;
    const double largest =
        std::fmax(std::fmax(std::fabs(own[0]), std::fabs(own[1])), std::fmax(std::fabs(own[2]), 10));
    std::memcpy(wanted.numbers, own, sizeof wanted.numbers);
    if (ImGui::DragScalarN("##value", ImGuiDataType_Double, wanted.numbers, 3,
                           static_cast<float>(largest / 200), &knob.least, &knob.most,
                           largest < 1000 ? "%.1f" : "%.0f", ImGuiSliderFlags_NoInput)) {
        wanted.type = change::NUMBERS;
        wanted.count = 3;
    }
}

void choice_box(const viewer *app, const throng_knob_info &knob, const throng_knob_value &value,
                change &wanted)
{
    if (!ImGui::BeginCombo("##value", value.text))
        return;
    const auto offer = [&](const char *name) {
        if (ImGui::Selectable(name, std::strcmp(name, value.text) == 0))
            wanted.set_text(name);
    };
    const throng_scene *scene = throng_world_scene(app->run.world);
    if (knob.allows_auto)
        offer("auto");
    if (knob.type == THRONG_KNOB_SWITCH) {
        offer("false");
        offer("true");
    } else if (knob.type == THRONG_KNOB_REFERENCE) {
        offer("none");
        for (uint32_t i = 0; i < throng_scene_entry_count(scene, knob.refers_to); i++)
            offer(throng_scene_entry_name(scene, knob.refers_to, i));
    } else {
        for (const char *const *name = knob.choices; *name; name++)
            offer(*name);
    }
    ImGui::EndCombo();
}

/* Takes what a scene file would. A list that is too long to show whole is not for editing here. */
void text_field(const throng_knob_value &value, change &wanted)
{
    const bool fits = std::strlen(value.text) < sizeof wanted.text;
    if (wanted.type == change::NONE)
        std::snprintf(wanted.text, sizeof wanted.text, "%s", value.text);
    if (ImGui::InputText("##text", wanted.text, sizeof wanted.text,
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll |
                             (fits ? 0 : ImGuiInputTextFlags_ReadOnly)) &&
        fits)
        wanted.type = change::TEXT;
}

void editor(const viewer *app, const char *path, const throng_knob_info &knob, const throng_knob_value &value,
            change &wanted)
{
    const bool is_seed = knob.type == THRONG_KNOB_INTEGER && knob.most >= UINT32_MAX;
    if ((knob.type == THRONG_KNOB_REAL || knob.type == THRONG_KNOB_INTEGER) && !is_seed)
        slider(app, path, knob, value, wanted);
    else if (knob.type == THRONG_KNOB_VECTOR && !value.is_auto)
        vector_drags(knob, value, wanted);
    else if (knob.type == THRONG_KNOB_CHOICE || knob.type == THRONG_KNOB_SWITCH ||
             knob.type == THRONG_KNOB_REFERENCE)
        choice_box(app, knob, value, wanted);
    else
        text_field(value, wanted);
}

void offer_typing(const throng_knob_value &value, change &wanted)
{
    if (!ImGui::BeginPopupContextItem("typing"))
        return;
    if (ImGui::IsWindowAppearing())
        ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(points(220));
    text_field(value, wanted);
    if (wanted.type != change::NONE)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void explain(const char *path, const throng_knob_info &knob, const throng_knob_value &value,
             const char *entry)
{
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(points(340));
    ImGui::TextColored(ImColor(ACCENT), "%s = %.200s %s", path, value.text, knob.unit);
    ImGui::TextUnformatted(knob.help);
    if (value.line)
        ImGui::TextDisabled("From %s, line %u", value.layer, value.line);
    else
        ImGui::TextDisabled("From the %s", value.layer);
    if (entry && value.kind && std::strcmp(value.kind, entry) != 0)
        ImGui::TextDisabled("Inherited from %s", value.kind);
    ImGui::TextDisabled("The default is %s. Right-click to type a value", knob.default_text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

/* Cut off at the next column. */
void clipped_text(const char *text, float end, ImU32 tint)
{
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::PushClipRect(at, {end, at.y + ImGui::GetFrameHeight()}, true);
    ImGui::TextColored(ImColor(tint), "%s", text);
    ImGui::PopClipRect();
}

void carry_out(viewer *app, const char *path, const change &wanted)
{
    throng_error error;
    const throng_status status =
        wanted.type == change::NUMBERS
            ? session_set_numbers(&app->run, path, wanted.numbers, wanted.count, &error)
            : session_set(&app->run, path, wanted.type == change::TEXT ? wanted.text : nullptr, &error);
    if (viewer_report(app, status, &error) && std::strstr(path, ".spawn."))
        viewer_say(app, "Spawning changes at the next restart (R)");
}

} // namespace

void knob_row(viewer *app, const throng_knob_info &knob, const char *entry, const char *label)
{
    char path[KNOB_PATH_SIZE];
    knob_path(path, &knob, entry);
    const throng_knob_value value = world_knob(app->run.world, OF_WORLD, path);
    change wanted;
    ImGui::PushID(path);
    const float start = ImGui::GetCursorScreenPos().x;
    bool is_overridden = knob_is_overridden(&value, entry);
    if (ImGui::Checkbox("##override", &is_overridden))
        wanted.type = is_overridden ? change::TEXT : change::REMOVE;
    const bool pins = wanted.type == change::TEXT;
    hint("Ticked while the knob is overridden. Clear it to go back to the scene's value");

    ImGui::SameLine();
    ImGui::BeginGroup();
    clipped_text(label, start + points(EDITOR_START - 4), ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::SameLine();
    ImGui::SetCursorScreenPos({start + points(EDITOR_START), ImGui::GetCursorScreenPos().y});
    ImGui::SetNextItemWidth(points(LAYER_START - EDITOR_START - 5));
    editor(app, path, knob, value, wanted);
    ImGui::SameLine();
    const char *slash = std::strrchr(value.layer, '/');
    const char *file = slash ? slash + 1 : value.layer;
    char layer[32];
    std::snprintf(layer, sizeof layer, "%.*s", static_cast<int>(std::strcspn(file, ".")), file);
    const bool is_default = std::strcmp(value.layer, "default") == 0;
    clipped_text(layer, ImGui::GetIO().DisplaySize.x,
                 is_overridden ? ACCENT
                 : is_default  ? ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.7F)
                               : IM_COL32(125, 190, 245, 255));
    ImGui::EndGroup();
    explain(path, knob, value, entry);
    offer_typing(value, wanted);
    ImGui::PopID();

    throng_error error;
    if (pins)
        viewer_report(app, session_set(&app->run, path, value.text, &error), &error);
    else if (wanted.type != change::NONE)
        carry_out(app, path, wanted);
}
