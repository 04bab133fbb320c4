#pragma once

#include "base/error.hpp"
#include "ssimulacra2_vk_session.h"

namespace s2vk::pairing {

/// The inputs cannot be paired as asked. The note has the figures; session/notes words them.
class Refusal : public Error {
public:
    explicit Refusal(const S2vkNote& note)
        : Error(S2VK_ERROR_INVALID, "the inputs cannot be paired"), note_(note) {}

    [[nodiscard]] const S2vkNote& note() const { return note_; }

private:
    S2vkNote note_;
};

inline S2vkNote make_note(S2vkNoteKind kind, int input, int64_t count = 0, int64_t frame = 0,
                          int64_t reference_frame = 0) {
    return {kind, input, count, frame, reference_frame, nullptr, {}, {}};
}

} // namespace s2vk::pairing
