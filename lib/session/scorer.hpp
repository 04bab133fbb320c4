#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/context.hpp"

namespace s2vk {

/// A frame's pixels, which stay valid as long as this does.
struct Picture {
    S2vkFormat format{};
    S2vkPicture view{};
    std::shared_ptr<void> owner{};
    /// Of a Vulkan frame: gives the pixels in host memory.
    std::function<S2vkPicture()> download{};
    std::optional<S2vkPicture> downloaded{};

    [[nodiscard]] bool has_host_view() const { return view.vulkan == nullptr || download; }

    /// Downloads a Vulkan frame, once.
    S2vkPicture host_view();
};

bool is_same_format(const S2vkFormat& one, const S2vkFormat& other);

/// One picture for each input, the reference last. Null where an input is absent.
using Pictures = std::vector<std::shared_ptr<Picture>>;

struct Scored {
    Pictures pictures;
    S2vkResult result{};
    std::vector<uint8_t> heat_map{};
};

/// Keeps pictures in flight in the engine, and configures it for their formats as they change.
class Scorer {
public:
    explicit Scorer(const S2vkSettings& settings);

    /// Nothing may be in flight. A `tentative` setup goes unannounced, and suits no pictures.
    void configure(const Pictures& pictures, bool tentative = false);
    [[nodiscard]] bool suits(const Pictures& pictures) const;

    /// Null until configured.
    [[nodiscard]] const S2vkSetup* setup() const { return engine_.setup(); }

    /// Of the area that is scored. Without `wait`, false where a Vulkan frame has yet to arrive.
    bool thumbnail(int input, Picture& picture, bool wait, S2vkThumbnail& thumbnail);

    /// False where a result must be collected first. Without a reference, the pictures only wait
    /// their turn.
    bool submit(const Pictures& pictures, int64_t tag = 0);

    [[nodiscard]] bool is_idle() const { return jobs_.empty(); }

    /// The oldest submission, where there is one and, without `wait`, it is finished.
    std::optional<Scored> collect(bool wait);

    /// What to do before trying again, where collect() has just found the oldest unfinished.
    Backend::Pause pause() { return engine_.pause(); }

private:
    S2vkPicture view_of(Picture& picture) const;

    bool draws_heat_maps_;
    bool is_tentative_ = true;
    S2vkInputs inputs_{};
    std::deque<Scored> jobs_; ///< Outlives the engine, which may be reading their pictures.
    Context engine_;
};

} // namespace s2vk
