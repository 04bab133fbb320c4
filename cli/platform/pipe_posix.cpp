#include "platform/pipe.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace s2vk::platform {

struct Pipe::State {
    ~State() { close(descriptor); }

    int descriptor = -1;
};

Pipe::Pipe(const std::string& name) : state_(std::make_shared<State>()) {
    state_->descriptor = name == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                     : open(name.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (state_->descriptor < 0) {
        throw std::system_error(errno, std::generic_category());
    }
}

std::optional<size_t> Pipe::read(std::span<uint8_t> data, std::chrono::milliseconds patience) {
    pollfd watched{.fd = state_->descriptor, .events = POLLIN, .revents = 0};
    if (poll(&watched, 1, static_cast<int>(patience.count())) <= 0) {
        return std::nullopt;
    }
    if (const ssize_t count = ::read(watched.fd, data.data(), data.size()); count >= 0) {
        return count;
    }
    if (errno != EINTR && errno != EAGAIN) {
        throw std::system_error(errno, std::generic_category());
    }
    return std::nullopt;
}

} // namespace s2vk::platform
