/* Small widgets that several panels use. */
#include "parts.h"

void hint(const char *text)
{
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(points(340));
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void swatch_row(ImU32 tint, const char *name, const char *value)
{
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float side = ImGui::GetFontSize(), inset = points(2);
    ImGui::GetWindowDrawList()->AddRectFilled(
        {corner.x, corner.y + inset}, {corner.x + side - 2 * inset, corner.y + side - inset}, tint, inset);
    ImGui::Dummy({side - 2 * inset, side});
    ImGui::SameLine();
    ImGui::TextUnformatted(name);
    ImGui::SameLine();
    ImGui::TextDisabled("%s", value);
}

const char *grouped(uint64_t number, char (&text)[32])
{
    char *next = text + sizeof text - 1;
    *next = '\0';
    for (int digits = 0; digits == 0 || number > 0; digits++, number /= 10) {
        if (digits > 0 && digits % 3 == 0)
            *--next = ',';
        *--next = static_cast<char>('0' + number % 10);
    }
    return next;
}

double round_above(double value)
{
    const double power = std::pow(10, std::floor(std::log10(value)));
    return power * (value <= power ? 1 : value <= 2 * power ? 2 : value <= 5 * power ? 5 : 10);
}
