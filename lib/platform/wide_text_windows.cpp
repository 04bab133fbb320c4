#include "platform/wide_text_windows.hpp"

#include <array>

#include <windows.h>

namespace s2vk::platform {

std::wstring to_wide(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                    wide.data(), static_cast<int>(wide.size())));
    return wide;
}

std::string describe_error(unsigned long code) {
    std::array<wchar_t, 512> wide{};
    const DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS,
                                        nullptr, code, 0, wide.data(), wide.size(), nullptr);
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(length), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
    text.erase(text.find_last_not_of(". \r\n") + 1);
    return text.empty() ? "system error " + std::to_string(code) : text;
}

} // namespace s2vk::platform
