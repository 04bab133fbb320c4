// The public header declares Vulkan frames only after Vulkan's own.
#include <vulkan/vulkan.h>

#include "engine/context.hpp"

#include <cstdlib>
#include <format>
#include <utility>

#include "base/error.hpp"
#include "base/processors.hpp"
#include "color/format.hpp"
#include "color/settle.hpp"
#include "color/thumbnail.hpp"
#include "engine/cpu_backend.hpp"

namespace s2vk {
namespace {

constexpr int max_threads = 1024;

S2vkSettings checked(const S2vkSettings& settings) {
    const auto within = [](auto value, int last) {
        return static_cast<unsigned>(value) <= static_cast<unsigned>(last);
    };
    require(within(settings.backend, S2VK_BACKEND_CPU) && within(settings.xyb, S2VK_XYB_GPU) &&
                within(settings.mode, S2VK_MODE_FAST) &&
                within(settings.chroma, S2VK_CHROMA_NEAREST),
            "the back end, xyb, mode or chroma setting is none of its values");
    require(within(settings.threads, max_threads), "the thread count must be from 0 to 1024");
    require(settings.batch_size >= 0, "the batch size must not be negative");
    require(settings.backend != S2VK_BACKEND_CPU || settings.xyb != S2VK_XYB_GPU,
            "xyb=gpu needs the Vulkan back end, not backend=cpu");
    return settings;
}

bool is_given(const char* text) {
    return text != nullptr && *text != '\0';
}

bool demands_gpu(const S2vkSettings& settings) {
    return settings.backend == S2VK_BACKEND_VULKAN || settings.xyb == S2VK_XYB_GPU;
}

} // namespace

Context::Context(const S2vkSettings& settings)
    : settings_(checked(settings)),
      messenger_([settings](S2vkSeverity severity, const std::string& text) {
          if (settings.message != nullptr) {
              settings.message(settings.message_opaque, severity, text.c_str());
          }
      }),
      pool_(settings.threads > 0 ? settings.threads : processor_count()) {
    if (settings.backend != S2VK_BACKEND_CPU) {
        try_gpu(demands_gpu(settings) || is_given(settings.device) || is_given(settings.driver),
                [&] { gpu_ = std::make_unique<Gpu>(settings); });
    }
}

void Context::try_gpu(bool is_required, const std::function<void()>& attempt) {
    try {
        attempt();
    } catch (const std::runtime_error& error) {
        if (is_required) {
            throw;
        }
        // Having no GPU is ordinary; having one that fails is not.
        messenger_(gpu_ ? S2VK_WARNING : S2VK_INFO, std::format("Using the CPU: {}", error.what()));
    }
}

void Context::configure(const S2vkInputs& inputs) {
    require(in_flight_ == 0, "receive every result before configuring again");
    require(inputs.distorted_count >= 1 && inputs.distorted_count <= S2VK_MAX_DISTORTED,
            "there must be from 1 to 16 distorted inputs");
    const S2vkInputs settled = settle(inputs, messenger_);

    backend_.reset();
    workload_ = make_workload(settled, settings_);
    layouts_.clear();
    for (const Conversion& conversion : workload_.conversions) {
        layouts_.emplace_back(conversion.format);
    }
    if (gpu_) {
        try_gpu(demands_gpu(settings_), [&] {
            backend_ =
                gpu_->make_backend(workload_, settings_, settled.on_device != 0, pool_, messenger_);
        });
    }
    if (!backend_) {
        backend_ = make_cpu_backend(workload_, pool_);
    }
    setup_ = {};
    setup_.inputs = settled;
    backend_->describe(setup_);
}

Backend& Context::backend() {
    require(backend_ != nullptr, "the context is not configured");
    return *backend_;
}

void Context::check_picture(const S2vkPicture& picture, const S2vkFormat& format,
                            const PictureLayout& layout) const {
    if (picture.vulkan != nullptr) {
        require(settings_.borrowed_device != nullptr && backend_ && setup_.xyb == S2VK_XYB_GPU,
                "Vulkan frames need a borrowed device that makes the XYB; download them");
        // Here, so that a submission is refused before any of its frames is copied.
        require(
            (picture.vulkan->image_count == 1 ||
             std::cmp_equal(picture.vulkan->image_count, layout.planes.size())) &&
                format.model != S2VK_MODEL_PALETTE,
            "a Vulkan frame must be one image or one for each plane, and cannot have a palette");
        return;
    }
    for (size_t p = 0; p < layout.planes.size(); ++p) {
        const PictureLayout::Plane& plane = layout.planes[p];
        require(picture.planes[p] != nullptr, "a picture lacks one of its format's planes");
        require(plane.rows == 1 ||
                    static_cast<size_t>(std::abs(picture.strides[p])) >= plane.row_bytes,
                "a picture's stride is shorter than its rows");
    }
}

S2vkStatus Context::submit(const S2vkSubmission& submission) {
    Backend& scorer = backend();
    for (int input = 0; input < workload_.input_count(); ++input) {
        if (const S2vkPicture& picture = picture_of(submission, input);
            input == 0 || is_present(picture)) {
            check_picture(picture, workload_.conversions[input].format, layouts_[input]);
        }
    }
    require(submission.heat_map == nullptr ||
                (workload_.heat_map && is_present(submission.distorted[0]) &&
                 std::abs(submission.heat_map_stride) >= 3 * workload_.plan.size.width),
            "a heat map needs the heat_map setting, the first distorted picture and whole rows");
    if (!scorer.submit(submission)) {
        return S2VK_AGAIN;
    }
    ++in_flight_;
    return S2VK_OK;
}

S2vkStatus Context::receive(bool wait, S2vkResult& result) {
    if (in_flight_ == 0) {
        return S2VK_EMPTY;
    }
    if (!wait && !backend().is_ready()) {
        return S2VK_AGAIN;
    }
    --in_flight_;
    result = backend().take();
    return S2VK_OK;
}

S2vkBuffer Context::lend(int input) {
    Backend& lender = backend();
    require(input >= S2VK_REFERENCE && input < workload_.distorted_count(), "no such input");
    return lender.lend(input + 1);
}

S2vkStatus Context::thumbnail(const S2vkFormat& format, const S2vkPicture& picture, bool wait,
                              S2vkThumbnail& thumbnail) {
    check_layout(format, "the picture");
    check_picture(picture, format, PictureLayout(format));
    const std::optional<ThumbnailSource> source =
        picture.vulkan != nullptr ? backend().fetch_for_thumbnail(*picture.vulkan, format, wait)
                                  : ThumbnailSource{format, picture};
    if (!source) {
        return S2VK_AGAIN;
    }
    make_thumbnail(source->format, source->picture, thumbnail);
    return S2VK_OK;
}

} // namespace s2vk
