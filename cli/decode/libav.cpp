#include "decode/libav.hpp"

#include <array>
#include <cstdio>
#include <string_view>

namespace s2vk {
namespace {

// Not a string: with MinGW, a thread's storage can be freed before its destructors have run.
thread_local std::array<char, 512> first_error;

void note_message(void* source, int level, const char* format, va_list arguments) {
    if (level <= AV_LOG_ERROR && first_error[0] == '\0') {
        va_list copy;
        va_copy(copy, arguments);
        std::vsnprintf(first_error.data(), first_error.size(), format, copy);
        va_end(copy);
        first_error[std::string_view(first_error.data()).find_last_not_of(".\n ") + 1] = '\0';
    }
    av_log_default_callback(source, level, format, arguments);
}

} // namespace

void capture_av_messages(bool verbose) {
    av_log_set_level(verbose ? AV_LOG_INFO : AV_LOG_QUIET);
    av_log_set_callback(note_message);
}

std::string take_av_error() {
    std::string said = first_error.data();
    first_error[0] = '\0';
    return said;
}

int av_check(int status) {
    const std::string said = take_av_error();
    if (status < 0) {
        std::array<char, AV_ERROR_MAX_STRING_SIZE> kind{};
        av_strerror(status, kind.data(), kind.size());
        throw InputFault(kind.data() + (said.empty() ? "" : " (" + said + ")"));
    }
    return status;
}

} // namespace s2vk
