#pragma once

#include <memory>

#include "alignment/brightness_reader.hpp"
#include "ssimulacra2_vk_session.h"

namespace s2vk {

/// Tells from the pictures whether a distorted input of another size was scaled, or was cropped or
/// padded, and where. Pictures that look the same either way, as black ones do, leave it open.
class Aligner {
public:
    enum class State {
        presumed,     ///< Open, but the sizes alone will do if no pictures say otherwise.
        open,         ///< The placement is only the best so far.
        settled,      ///< The placement is final.
        out_of_shape, ///< It is a scaled copy with another display aspect ratio.
        undecidable,  ///< Many pictures have not settled it.
    };

    Aligner(S2vkAlign rule, const S2vkFormat& reference, const S2vkFormat& distorted);

    /// Whether these have the sizes and shapes that it was made for.
    [[nodiscard]] bool is_for(const S2vkFormat& reference, const S2vkFormat& distorted) const;

    [[nodiscard]] bool wants_pictures() const { return state_ <= State::open; }
    void look(const HostPicture& reference, const HostPicture& distorted);

    /// There are no more pictures.
    void finish();

    [[nodiscard]] State state() const { return state_; }
    [[nodiscard]] const S2vkArea& placement() const { return placement_; }

    /// Where the picture would lie, at its own size, if it was cropped or padded.
    [[nodiscard]] const S2vkArea& best_crop() const { return best_crop_; }
    [[nodiscard]] S2vkArea whole_reference() const;

private:
    [[nodiscard]] bool is_worth_searching(const HostPicture& reference,
                                          const HostPicture& distorted);
    void search(const HostPicture& reference, const HostPicture& distorted);
    [[nodiscard]] std::vector<Size> cropped_sizes() const;

    S2vkAlign rule_;
    S2vkFormat reference_;
    S2vkFormat distorted_;
    State state_ = State::open;
    S2vkArea best_crop_;
    S2vkArea placement_;
    std::unique_ptr<S2vkThumbnail> last_searched_; ///< Of the reference.
    int searches_ = 0;
};

} // namespace s2vk
