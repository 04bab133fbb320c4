#include "base/guard.hpp"

#include <new>

namespace s2vk {

S2vkStatus current_failure(std::string& error_text) noexcept {
    const auto fail = [&](S2vkStatus status, const char* text) {
        try {
            error_text = text;
        } catch (const std::bad_alloc&) {
            error_text.clear();
        }
        return status;
    };
    try {
        throw;
    } catch (const Error& error) {
        return fail(error.status(), error.what());
    } catch (const std::bad_alloc&) {
        return fail(S2VK_ERROR_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        // Vulkan-Hpp's exceptions, which name the call and its result.
        return fail(S2VK_ERROR_DEVICE, error.what());
    }
}

} // namespace s2vk
