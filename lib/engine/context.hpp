#pragma once

#include <memory>
#include <string>

#include "engine/gpu.hpp"
#include "workload/picture_layout.hpp"

namespace s2vk {

/// What stands behind the C API: it checks the caller's arguments and chooses the back end.
class Context {
public:
    explicit Context(const S2vkSettings& settings);

    /// Whether the caller can download its Vulkan frames, should the next setup not take them.
    void set_can_download(bool can) { can_download_ = can; }

    /// With `quietly`, it does not say how the inputs are read.
    void configure(const S2vkInputs& inputs, bool quietly = false);

    /// For inputs that differ from the last only in which are interlaced. A broadcast may change
    /// that every few frames, so this says nothing, and keeps the last back end for its return.
    void switch_fields(const S2vkInputs& inputs);

    [[nodiscard]] const S2vkSetup* setup() const { return current_ ? &current_->setup : nullptr; }

    S2vkStatus submit(const S2vkSubmission& submission);
    S2vkStatus receive(bool wait, S2vkResult& result);
    Backend::Pause pause() { return backend().pause(); }
    void flush() { backend().flush(); }
    S2vkBuffer lend(int input);
    S2vkStatus thumbnail(const S2vkFormat& format, const S2vkPicture& picture, bool wait,
                         S2vkThumbnail& thumbnail);

    void tell(S2vkSeverity severity, const std::string& text) const { messenger_(severity, text); }

private:
    struct Configuration {
        Workload workload;
        std::vector<PictureLayout> layouts{};
        std::unique_ptr<Backend> backend{};
        S2vkSetup setup{};
    };

    [[nodiscard]] S2vkInputs settled(const S2vkInputs& inputs, bool quietly) const;
    std::unique_ptr<Configuration> make_configuration(const S2vkInputs& inputs);
    Backend& backend();
    void try_gpu(bool is_required, const std::function<void()>& attempt);
    void check_picture(const S2vkPicture& picture, const S2vkFormat& format,
                       const PictureLayout& layout) const;

    S2vkSettings settings_;
    Messenger messenger_;
    ThreadPool pool_;
    std::unique_ptr<Gpu> gpu_;
    std::unique_ptr<Configuration> current_;
    std::unique_ptr<Configuration> spare_;
    int in_flight_ = 0;
    bool can_download_ = false;
};

} // namespace s2vk
