/* What the panels' files share. */
#ifndef VIZ_PANELS_PARTS_H
#define VIZ_PANELS_PARTS_H

#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <imgui.h>

extern "C" {
#include "panels.h"
#include "picking.h"
}

/* In points. */
constexpr float FONT_HEIGHT = 14, SIDE_PANEL_WIDTH = 284, TUNING_PANEL_WIDTH = 370, GAP = 8;

constexpr ImU32 ACCENT = IM_COL32(255, 184, 92, 255);

/* For the small windows that float over the picture. */
constexpr ImGuiWindowFlags FLOATING = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                                      ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

inline float points(float count)
{
    return count * ImGui::GetFontSize() / FONT_HEIGHT;
}

inline ImU32 packed(colour tint)
{
    return IM_COL32(tint.red, tint.green, tint.blue, 255);
}

/* backend.cpp */
throng_status backend_create(const window *screen, throng_error *error);
void backend_load_font(float scale);
void backend_take_input(const window *screen);
void backend_draw(const ImDrawData *data);

/* widgets.cpp */
void hint(const char *text); /* a tooltip for the last item */
void swatch_row(ImU32 tint, const char *name, const char *value);
const char *grouped(uint64_t number, char (&text)[32]); /* with commas between the thousands */
double round_above(double value); /* the next of 1, 2, 5, 10, 20 and so on; `value` is above 0 */

/* Each of these has a file of its name. */
void side_panel(viewer *app);
void tuning_panel(viewer *app);
void knob_row(viewer *app, const throng_knob_info &knob, const char *entry, const char *label);
void stage_graph(const stage_history &history);
void legend(const viewer *app, ImVec2 bottom_left);
void inspector(viewer *app);
void squad_panel(viewer *app);

#endif
