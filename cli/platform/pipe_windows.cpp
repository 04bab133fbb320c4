#include "platform/pipe.hpp"

#include <algorithm>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <system_error>
#include <thread>

#include <io.h>

#include "platform/files.hpp"

namespace s2vk::platform {

/// A read of a shell's pipe cannot be given a time limit, so a thread of its own waits in it. That
/// thread may outlive the Pipe.
struct Pipe::State {
    void read_to_end(int descriptor) {
        constexpr size_t block_size = 1 << 16;
        constexpr size_t most_unread = 1 << 20;
        std::string block(block_size, '\0');
        for (bool goes_on = true; goes_on; changed.notify_all()) {
            const int64_t count = read_some(descriptor, block);
            const int cause = errno;
            std::unique_lock lock(mutex);
            changed.wait(lock, [this] { return arrived.size() < most_unread || is_abandoned; });
            if (count > 0) {
                arrived.append(block, 0, count);
            } else {
                ending = count == 0 ? 0 : cause;
            }
            goes_on = count > 0 && !is_abandoned;
        }
        close_file(descriptor);
    }

    void abandon() {
        const std::scoped_lock lock(mutex);
        is_abandoned = true;
        changed.notify_all();
    }

    std::mutex mutex;
    std::condition_variable changed;
    std::string arrived;
    std::optional<int> ending; ///< An errno value, or 0.
    bool is_abandoned = false;

    std::string taken; ///< The reader's alone.
    std::string_view unread;
};

Pipe::Pipe(const std::string& name) {
    const int descriptor = name == "-" ? _dup(_fileno(stdin)) : open_file(name, Access::read);
    if (descriptor < 0) {
        throw std::system_error(errno, std::generic_category());
    }
    const auto shared = std::make_shared<State>();
    state_ = {shared.get(), [shared](State* state) { state->abandon(); }};
    std::thread(&State::read_to_end, shared, descriptor).detach();
}

std::optional<size_t> Pipe::read(std::span<uint8_t> data, std::chrono::milliseconds patience) {
    State& state = *state_;
    if (state.unread.empty()) {
        std::unique_lock lock(state.mutex);
        if (!state.changed.wait_for(lock, patience,
                                    [&] { return !state.arrived.empty() || state.ending; })) {
            return std::nullopt;
        }
        if (const int cause = state.ending.value_or(0); state.arrived.empty() && cause != 0) {
            throw std::system_error(cause, std::generic_category());
        }
        state.taken.swap(state.arrived);
        state.arrived.clear();
        state.unread = state.taken;
        state.changed.notify_all();
    }
    const size_t count = std::min(data.size(), state.unread.size());
    std::copy_n(state.unread.begin(), count, data.begin());
    state.unread.remove_prefix(count);
    return count;
}

} // namespace s2vk::platform
