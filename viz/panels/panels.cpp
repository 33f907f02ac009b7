/* The panels' style and places, the notice, the help, and labels over the picture. */
#include "parts.h"

namespace
{

constexpr double NEWS_MS = 4000;
constexpr uint32_t MOST_LABELS = 24;

float styled_scale;

void choose_style(float scale)
{
    ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
    style.WindowBorderSize = 0;
    style.WindowPadding = {10, 10};
    style.ItemSpacing = {6, 5};
    style.ScrollbarSize = 10;
    style.GrabMinSize = 8;
    style.ScaleAllSizes(scale);
    constexpr ImU32 calm = IM_COL32(44, 53, 72, 255), hovered = IM_COL32(60, 73, 100, 255),
                    held = IM_COL32(72, 92, 130, 255), well = IM_COL32(31, 38, 53, 255);
    static const struct {
        ImGuiCol part;
        ImU32 tint;
    } tints[] = {
        {ImGuiCol_Text, IM_COL32(226, 231, 240, 255)},
        {ImGuiCol_TextDisabled, IM_COL32(138, 149, 169, 255)},
        {ImGuiCol_WindowBg, IM_COL32(14, 17, 25, 232)},
        {ImGuiCol_PopupBg, IM_COL32(22, 27, 38, 252)},
        {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_Separator, calm},
        {ImGuiCol_FrameBg, well},
        {ImGuiCol_FrameBgHovered, calm},
        {ImGuiCol_FrameBgActive, calm},
        {ImGuiCol_Button, calm},
        {ImGuiCol_ButtonHovered, hovered},
        {ImGuiCol_ButtonActive, held},
        {ImGuiCol_Header, calm},
        {ImGuiCol_HeaderHovered, hovered},
        {ImGuiCol_HeaderActive, held},
        {ImGuiCol_Tab, well},
        {ImGuiCol_TabHovered, hovered},
        {ImGuiCol_TabActive, held},
        {ImGuiCol_SliderGrab, IM_COL32(86, 130, 200, 135)},
        {ImGuiCol_SliderGrabActive, IM_COL32(110, 160, 235, 220)},
        {ImGuiCol_CheckMark, ACCENT},
    };
    for (const auto &row : tints)
        style.Colors[row.part] = ImColor(row.tint);
}

/* Panels would leave no picture in a narrower window, so there they shrink. */
float panel_scale(const viewer *app)
{
    const float fitting =
        static_cast<float>(app->screen.width) / (SIDE_PANEL_WIDTH + TUNING_PANEL_WIDTH + 180);
    return std::round(FONT_HEIGHT * std::fmax(std::fmin(app->screen.scale, fitting), 0.5F)) / FONT_HEIGHT;
}

/* It is as tall as its content, within the two limits. */
bool begin_panel(const char *name, ImVec2 corner, float width, float least_height, float most_height)
{
    const bool scrolls = least_height < most_height;
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSizeConstraints({points(width), least_height}, {points(width), most_height});
    return ImGui::Begin(name, nullptr,
                        scrolls ? FLOATING & ~ImGuiWindowFlags_NoScrollbar
                                : FLOATING | ImGuiWindowFlags_NoScrollWithMouse);
}

/* It ends at `bottom`, which then moves up to above it. */
void show_notice(const viewer *app, const char *name, notice &news, span room, float &bottom)
{
    if (!*news.text || (!news.is_error && (clock_ms() - news.since_ms > NEWS_MS || *app->recording.folder)))
        return;
    ImGui::SetNextWindowPos({(room.left + room.right) / 2, bottom}, ImGuiCond_Always, {0.5F, 1});
    ImGui::PushStyleColor(ImGuiCol_WindowBg,
                          news.is_error ? IM_COL32(104, 26, 34, 245) : IM_COL32(36, 58, 92, 240));
    ImGui::Begin(name, nullptr, FLOATING | (news.is_error ? 0 : ImGuiWindowFlags_NoInputs));
    ImGui::PushTextWrapPos(std::fmin(points(640), 0.9F * (room.right - room.left)));
    ImGui::TextUnformatted(news.text);
    ImGui::PopTextWrapPos();
    if (news.is_error && ImGui::SmallButton("Dismiss"))
        news = notice{};
    bottom -= ImGui::GetWindowHeight() + points(GAP);
    ImGui::End();
    ImGui::PopStyleColor();
}

void show_help(ImVec2 centre)
{
    ImGui::SetNextWindowPos(centre, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::Begin("help", nullptr, FLOATING & ~ImGuiWindowFlags_NoFocusOnAppearing);
    for (uint32_t i = 0; binding_at(i); i++) {
        ImGui::TextColored(ImColor(ACCENT), "%s", binding_at(i)->label);
        ImGui::SameLine(points(130));
        ImGui::TextUnformatted(binding_at(i)->help);
    }
    ImGui::End();
}

/* Its name, over a bar of its health if it is hurt. */
void show_label(const picture &shown, const marker &one, bool is_driven)
{
    const look own = marker_look(&one, shown.view, shown.screen_scale);
    float pixel[2], radius = 0;
    if (project_agent(&shown, one.position, &own, pixel, &radius) <= 0)
        return;
    ImDrawList *sheet = ImGui::GetBackgroundDrawList();
    const ImVec2 size = ImGui::CalcTextSize(one.name), pad = {points(4), points(1)};
    const ImVec2 at = {std::round(pixel[0] - size.x / 2), std::round(pixel[1] - radius - size.y - points(7))};
    const ImVec2 low = {at.x - pad.x, at.y - pad.y}, high = {at.x + size.x + pad.x, at.y + size.y + pad.y};
    sheet->AddRectFilled(low, high, IM_COL32(14, 17, 25, 190), points(3));
    sheet->AddText(at, is_driven ? ACCENT : packed(one.tint), one.name);
    if (one.health < 1)
        sheet->AddRectFilled({low.x, high.y}, {low.x + one.health * (high.x - low.x), high.y + points(3)},
                             IM_COL32(240, 90, 90, 255));
}

void show_driving_keys(const viewer *app, span room)
{
    const marker *driven = viewer_driven(app);
    if (!driven && (!app->shows_panels || throng_actors(app->run.world, nullptr, 0) == 0))
        return;
    ImGui::SetNextWindowPos({(room.left + room.right) / 2, points(GAP)}, ImGuiCond_Always, {0.5F, 0});
    ImGui::Begin("driving", nullptr, FLOATING | ImGuiWindowFlags_NoInputs);
    ImGui::PushTextWrapPos(room.right - room.left - points(2 * GAP));
    if (!driven)
        ImGui::TextDisabled("W A S D or a click drives an actor");
    else if (driven->health > 0)
        ImGui::TextDisabled("W A S D walk    Shift run    C crouch    E attack    Q noise    G next");
    else
        ImGui::TextColored(ImColor(ACCENT), "%s is dead; V revives it", driven->name);
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void show_labels(viewer *app)
{
    const picture shown = viewer_picture(app);
    for (uint32_t i = 0; i < app->notes.marker_count; i++) {
        const marker &one = app->notes.markers[i];
        const bool is_driven = one.actor && one.actor == app->play.steering.actor;
        if (is_driven || app->notes.marker_count <= MOST_LABELS)
            show_label(shown, one, is_driven);
    }
    const selection &selected = app->notes.selected;
    if (!selected.agent)
        return;
    const look own = figure_look(&app->agents, selected.kind, &app->view, app->agent_size, app->screen.scale);
    float pixel[2], radius = 0;
    if (project_agent(&shown, selected.position, &own, pixel, &radius) > 0)
        ImGui::GetBackgroundDrawList()->AddCircle({pixel[0], pixel[1]},
                                                  std::fmin(radius, points(200)) + points(6), IM_COL32_WHITE,
                                                  0, points(1.5F));
}

} // namespace

throng_status panels_create(const viewer *app, throng_error *error)
{
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    return backend_create(&app->screen, error);
}

void panels_destroy()
{
    if (ImGui::GetCurrentContext())
        ImGui::DestroyContext();
}

void panels_begin(const viewer *app)
{
    if (panel_scale(app) != styled_scale) {
        styled_scale = panel_scale(app);
        backend_load_font(styled_scale);
        choose_style(styled_scale);
    }
    backend_take_input(&app->screen);
    ImGui::NewFrame();
}

void panels_take_edits(viewer *app)
{
    if (!app->shows_panels)
        return;
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float gap = points(GAP);
    if (begin_panel("side", {gap, gap}, SIDE_PANEL_WIDTH, 0, size.y - 2 * gap))
        side_panel(app);
    ImGui::End();
    ImVec2 corner = {size.x - gap - points(TUNING_PANEL_WIDTH), gap};
    if (app->notes.selected.agent) {
        if (begin_panel("inspector", corner, TUNING_PANEL_WIDTH, 0, 0.62F * size.y))
            inspector(app);
        corner.y += ImGui::GetWindowHeight() + gap;
        ImGui::End();
    }
    const float rest = size.y - corner.y - gap;
    if (begin_panel("tuning", corner, TUNING_PANEL_WIDTH, rest, rest))
        tuning_panel(app);
    ImGui::End();
}

void panels_end(viewer *app, bool draws)
{
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const span room = panels_free_span(app);
    show_labels(app);
    legend(app, {room.left, size.y - points(GAP)});
    show_driving_keys(app, room);
    float bottom = size.y - points(110);
    show_notice(app, "reload", app->reload_failure, room, bottom);
    show_notice(app, "news", app->news, room, bottom);
    if (app->shows_help)
        show_help({(room.left + room.right) / 2, size.y / 2});
    ImGui::Render();
    if (draws)
        backend_draw(ImGui::GetDrawData());
}

bool panels_want_keys()
{
    return ImGui::GetIO().WantTextInput;
}

bool panels_want_mouse()
{
    return ImGui::GetIO().WantCaptureMouse;
}

span panels_free_span(const viewer *app)
{
    const float shown = app->shows_panels ? 1 : 0, scale = panel_scale(app);
    const float left = (GAP + shown * (SIDE_PANEL_WIDTH + GAP)) * scale;
    const float right =
        static_cast<float>(app->screen.width) - (GAP + shown * (TUNING_PANEL_WIDTH + GAP)) * scale;
    return {left, std::fmax(right, left + 40)};
}
