/* Joins Dear ImGui to the window and to OpenGL.
 *
 * The stock back ends are not used. They poll, and so lose keys that are pressed and released within one slow
 * frame; and Debian ships them as documentation, which slim systems leave out. */
#include <unistd.h>

#include "parts.h"
#include "shaders.h"

namespace
{

GLuint program, layout, buffers[2], atlas;

void map_keys(ImGuiIO &io)
{
    static const int keys[][2] = {
        {ImGuiKey_Tab, GLFW_KEY_TAB},
        {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
        {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
        {ImGuiKey_UpArrow, GLFW_KEY_UP},
        {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
        {ImGuiKey_Home, GLFW_KEY_HOME},
        {ImGuiKey_End, GLFW_KEY_END},
        {ImGuiKey_Delete, GLFW_KEY_DELETE},
        {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
        {ImGuiKey_Enter, GLFW_KEY_ENTER},
        {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
        {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
        {ImGuiKey_A, GLFW_KEY_A},
        {ImGuiKey_C, GLFW_KEY_C},
        {ImGuiKey_V, GLFW_KEY_V},
        {ImGuiKey_X, GLFW_KEY_X},
        {ImGuiKey_Y, GLFW_KEY_Y},
        {ImGuiKey_Z, GLFW_KEY_Z},
    };
    for (const auto &pair : keys)
        io.KeyMap[pair[0]] = pair[1];
}

/* NULL leaves Dear ImGui's own font, which is coarser. */
const char *find_font()
{
    static const char *const paths[] = {
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
        "/usr/share/fonts/TTF/DejaVuSans.ttf",
    };
    for (const char *path : paths)
        if (access(path, R_OK) == 0)
            return path;
    return nullptr;
}

} // namespace

throng_status backend_create(const window *screen, throng_error *error)
{
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    map_keys(io);
    io.ClipboardUserData = screen->handle;
    io.GetClipboardTextFn = [](void *handle) {
        return glfwGetClipboardString(static_cast<GLFWwindow *>(handle));
    };
    io.SetClipboardTextFn = [](void *handle, const char *text) {
        glfwSetClipboardString(static_cast<GLFWwindow *>(handle), text);
    };
    glGenTextures(1, &atlas);
    glGenBuffers(2, buffers);
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    bind_attribute(0, 2, GL_FLOAT, sizeof(ImDrawVert), offsetof(ImDrawVert, pos));
    bind_attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(ImDrawVert), offsetof(ImDrawVert, col));
    bind_attribute(2, 2, GL_FLOAT, sizeof(ImDrawVert), offsetof(ImDrawVert, uv));
    return program_create(SHADER_PANEL, "PLAIN", &program, error);
}

void backend_load_font(float scale)
{
    /* Latin, Greek and Cyrillic, for the names of users' files. */
    static const ImWchar letters[] = {0x20, 0x17f, 0x370, 0x45f, 0};
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    fonts->Clear();
    ImFontConfig config;
    config.SizePixels = std::round(FONT_HEIGHT * scale);
    config.RasterizerMultiply = 1.15F;
    if (const char *path = find_font())
        fonts->AddFontFromFileTTF(path, config.SizePixels, &config, letters);
    else
        fonts->AddFontDefault(&config);

    unsigned char *pixels = nullptr;
    int width = 0, height = 0;
    fonts->GetTexDataAsAlpha8(&pixels, &width, &height);
    glBindTexture(GL_TEXTURE_2D, atlas);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, pixels);
}

void backend_take_input(const window *screen)
{
    static double last_ms = clock_ms();
    const double now_ms = clock_ms();
    const input &now = screen->now;
    ImGuiIO &io = ImGui::GetIO();
    /* Capped, or a key that is down for one slow frame would repeat. */
    io.DeltaTime = static_cast<float>(std::fmin(std::fmax(now_ms - last_ms, 0.1), 100) / 1e3);
    last_ms = now_ms;
    io.DisplaySize = {static_cast<float>(screen->width), static_cast<float>(screen->height)};
    io.MousePos = {now.pointer[0], now.pointer[1]};
    io.MouseWheel = now.wheel;
    std::memcpy(io.MouseDown, now.buttons, sizeof now.buttons);
    static_assert(sizeof io.KeysDown >= sizeof now.keys, "every key needs a place");
    std::memcpy(io.KeysDown, now.keys, sizeof now.keys);
    io.KeyCtrl = input_has_control(&now);
    io.KeyShift = input_has_shift(&now);
    if (now.character)
        io.AddInputCharacter(now.character);
}

void backend_draw(const ImDrawData *data)
{
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "window_size"), data->DisplaySize.x, data->DisplaySize.y);
    glBindVertexArray(layout);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glEnable(GL_BLEND);
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < data->CmdListsCount; i++) {
        const ImDrawList &list = *data->CmdLists[i];
        glBufferData(GL_ARRAY_BUFFER, list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data, GL_STREAM_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, list.IdxBuffer.size_in_bytes(), list.IdxBuffer.Data,
                     GL_STREAM_DRAW);
        for (const ImDrawCmd &piece : list.CmdBuffer) {
            const ImVec4 clip = piece.ClipRect;
            glScissor(static_cast<GLint>(clip.x), static_cast<GLint>(data->DisplaySize.y - clip.w),
                      static_cast<GLsizei>(std::fmax(clip.z - clip.x, 0)),
                      static_cast<GLsizei>(std::fmax(clip.w - clip.y, 0)));
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(piece.ElemCount),
                           sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                           buffer_offset(piece.IdxOffset * sizeof(ImDrawIdx)));
        }
    }
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
}
