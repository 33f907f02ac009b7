/* The stages' times over the last steps, as stacked bars. */
#include "parts.h"

namespace
{

ImU32 stage_tint(const stage_history &history, uint32_t stage)
{
    return stage == history.stage_count ? IM_COL32(110, 120, 140, 255) : packed(category_colour(stage));
}

/* A round number with room for all but the rarest spikes. */
float top_of_graph(const stage_history &history, uint32_t kept)
{
    double totals[HISTORY_STEPS] = {}, low = 0, high = 0;
    for (uint32_t step = 0; step < kept; step++)
        for (uint32_t stage = 0; stage <= history.stage_count; stage++)
            totals[step] += history.ms[step][stage];
    trimmed_range(totals, kept, 0.05, &low, &high);
    return static_cast<float>(round_above(1.2 * std::fmax(high, 0.01)));
}

void draw_bars(const stage_history &history, uint32_t kept)
{
    const ImVec2 corner = ImGui::GetCursorScreenPos(), size = {ImGui::GetContentRegionAvail().x, points(64)};
    ImGui::Dummy(size);
    ImDrawList *sheet = ImGui::GetWindowDrawList();
    sheet->AddRectFilled(corner, {corner.x + size.x, corner.y + size.y},
                         ImGui::GetColorU32(ImGuiCol_FrameBg));
    const float top_ms = top_of_graph(history, kept), width = size.x / static_cast<float>(HISTORY_STEPS);
    for (uint32_t age = 0; age < kept; age++) {
        const float *row = history.ms[(history.steps - 1 - age) % HISTORY_STEPS];
        const float right = corner.x + size.x - static_cast<float>(age) * width;
        float bottom = corner.y + size.y;
        for (uint32_t stage = 0; stage <= history.stage_count; stage++) {
            const float top = std::fmax(bottom - row[stage] / top_ms * size.y, corner.y);
            sheet->AddRectFilled({right - width, top}, {right, bottom}, stage_tint(history, stage));
            bottom = top;
        }
    }
    if (kept == 0)
        return;
    char scale[32];
    std::snprintf(scale, sizeof scale, "%g ms", static_cast<double>(top_ms));
    const ImVec2 text = ImGui::CalcTextSize(scale);
    sheet->AddRectFilled(corner, {corner.x + text.x + points(6), corner.y + text.y},
                         ImGui::GetColorU32(ImGuiCol_FrameBg));
    sheet->AddText({corner.x + points(3), corner.y}, ImGui::GetColorU32(ImGuiCol_TextDisabled), scale);
}

} // namespace

void stage_graph(const stage_history &history)
{
    const uint32_t kept =
        history.steps < HISTORY_STEPS ? static_cast<uint32_t>(history.steps) : uint32_t{HISTORY_STEPS};
    draw_bars(history, kept);
    for (uint32_t stage = 0; kept > 0 && stage <= history.stage_count; stage++) {
        double values[HISTORY_STEPS];
        for (uint32_t step = 0; step < kept; step++)
            values[step] = history.ms[step][stage];
        char value[32];
        std::snprintf(value, sizeof value, "%.3f ms", median(values, kept));
        swatch_row(stage_tint(history, stage),
                   stage < history.stage_count ? history.names[stage] : "host and waiting", value);
    }
}
