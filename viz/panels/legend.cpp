/* What the agents' colours mean. */
#include "parts.h"

namespace
{

constexpr uint32_t MOST_ROWS = 12;

void category_rows(const viewer *app)
{
    const colouring &colours = app->colours;
    uint32_t rows = 0, others = colours.counts[CATEGORY_OTHERS];
    char count[32];
    for (uint32_t value = 0; value < COUNTED_CATEGORIES; value++) {
        const char *name = throng_column_label(app->run.world, colours.chosen.name, value);
        if (colours.counts[value] == 0)
            continue;
        if (rows++ >= MOST_ROWS) {
            others += colours.counts[value];
            continue;
        }
        char number[16];
        std::snprintf(number, sizeof number, "%u", value);
        swatch_row(packed(colours.shades[value]), name ? name : number,
                   grouped(colours.counts[value], count));
    }
    if (others > 0)
        swatch_row(0, "others", grouped(others, count));
    if (colours.counts[CATEGORY_NONE] > 0)
        swatch_row(packed(colours.shades[CATEGORY_NONE]), "none",
                   grouped(colours.counts[CATEGORY_NONE], count));
}

void ramp_bar(const colouring &colours)
{
    constexpr int pieces = 16;
    const ImVec2 corner = ImGui::GetCursorScreenPos(), size = {points(150), points(10)};
    ImGui::Dummy(size);
    for (int piece = 0; piece < pieces; piece++) {
        const float from = static_cast<float>(piece) / pieces, to = from + 1.0F / pieces;
        const ImU32 left = packed(ramp_colour(from)), right = packed(ramp_colour(to));
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor({corner.x + from * size.x, corner.y},
                                                            {corner.x + to * size.x, corner.y + size.y}, left,
                                                            right, right, left);
    }
    char high[32];
    std::snprintf(high, sizeof high, "%g%s", colours.high,
                  colours.chosen.method == COLOUR_BY_SPEED ? " m/s" : "");
    ImGui::TextDisabled("%g", colours.low + 0.0);
    ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + size.x - ImGui::CalcTextSize(high).x);
    ImGui::TextDisabled("%s", high);
}

/* Arrows that turn with the camera, so that each points the way that agents of its colour go. */
void heading_rose(const camera &view)
{
    constexpr int arrows = 12;
    const float radius = points(28);
    const ImVec2 corner = ImGui::GetCursorScreenPos(), centre = {corner.x + radius, corner.y + radius};
    ImGui::Dummy({2 * radius, 2 * radius});
    const auto at = [&](float angle, float share) {
        return ImVec2(centre.x + share * radius * std::cos(angle),
                      centre.y + share * radius * std::sin(angle));
    };
    for (int arrow = 0; arrow < arrows; arrow++) {
        const float angle = static_cast<float>(2 * M_PI * arrow / arrows);
        const float in_world = angle - static_cast<float>(view.yaw * M_PI / 180);
        ImGui::GetWindowDrawList()->AddTriangleFilled(
            at(angle, 1), at(angle + 0.23F, 0.5F), at(angle - 0.23F, 0.5F),
            packed(heading_colour(std::cos(in_world), std::sin(in_world))));
    }
}

} // namespace

void legend(const viewer *app, ImVec2 bottom_left)
{
    const colouring &colours = app->colours;
    ImGui::SetNextWindowPos(bottom_left, ImGuiCond_Always, {0, 1});
    ImGui::Begin("legend", nullptr, FLOATING | ImGuiWindowFlags_NoInputs);
    ImGui::TextUnformatted(colours.chosen.name);
    if (colours.chosen.method == COLOUR_BY_CATEGORY)
        category_rows(app);
    else if (colours.chosen.method == COLOUR_BY_HEADING)
        heading_rose(app->view);
    else
        ramp_bar(colours);
    ImGui::End();
}
