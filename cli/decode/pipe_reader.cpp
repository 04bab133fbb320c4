#include "decode/pipe_reader.hpp"

#include <cerrno>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace s2vk {

PipeReader::PipeReader(const std::string& name, AVIOInterruptCB interrupt)
    : interrupt_(interrupt),
      descriptor_(name == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : open(name.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)) {
    av_check(descriptor_ < 0 ? AVERROR(errno) : 0);
    constexpr int buffer_size = 1 << 16;
    auto* buffer = static_cast<uint8_t*>(allocated(av_malloc(buffer_size)));
    context_ = allocated(avio_alloc_context(buffer, buffer_size, 0, this, read, nullptr, nullptr));
}

PipeReader::~PipeReader() {
    av_free(context_->buffer);
    avio_context_free(&context_);
    close(descriptor_);
}

int PipeReader::read(void* self, uint8_t* data, int size) {
    const auto& reader = *static_cast<PipeReader*>(self);
    constexpr int patience_ms = 50;
    while (reader.interrupt_.callback(reader.interrupt_.opaque) == 0) {
        pollfd watched{.fd = reader.descriptor_, .events = POLLIN, .revents = 0};
        if (poll(&watched, 1, patience_ms) <= 0) {
            continue;
        }
        const ssize_t count = ::read(reader.descriptor_, data, size);
        if (count >= 0) {
            return count > 0 ? static_cast<int>(count) : AVERROR_EOF;
        }
        if (errno != EINTR && errno != EAGAIN) {
            return AVERROR(errno);
        }
    }
    return AVERROR_EXIT;
}

} // namespace s2vk
