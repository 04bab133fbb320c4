#include "decode/libav.hpp"

#include <array>
#include <cstdio>
#include <utility>

namespace s2vk {
namespace {

thread_local std::string first_error;

void note_message(void* source, int level, const char* format, va_list arguments) {
    if (level <= AV_LOG_ERROR && first_error.empty()) {
        std::array<char, 512> line{};
        va_list copy;
        va_copy(copy, arguments);
        std::vsnprintf(line.data(), line.size(), format, copy);
        va_end(copy);
        first_error = line.data();
        first_error.erase(first_error.find_last_not_of(".\n ") + 1);
    }
    av_log_default_callback(source, level, format, arguments);
}

} // namespace

void capture_av_messages(bool verbose) {
    av_log_set_level(verbose ? AV_LOG_INFO : AV_LOG_QUIET);
    av_log_set_callback(note_message);
}

std::string take_av_error() {
    return std::exchange(first_error, {});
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
