// The public header declares Vulkan frames only after Vulkan's own.
#include <vulkan/vulkan.h>

#include "engine/context.hpp"

#include <cstdlib>
#include <cstring>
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
                within(settings.mode, S2VK_MODE_AUTO) &&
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

S2vkInputs Context::settled(const S2vkInputs& inputs, bool quietly) const {
    require(in_flight_ == 0, "receive every result before configuring again");
    require(inputs.distorted_count >= 1 && inputs.distorted_count <= S2VK_MAX_DISTORTED,
            "there must be from 1 to 16 distorted inputs");
    return settle(inputs,
                  quietly ? Messenger([](S2vkSeverity, const std::string&) {}) : messenger_);
}

std::unique_ptr<Context::Configuration> Context::make_configuration(const S2vkInputs& inputs) {
    auto made = std::make_unique<Configuration>(make_workload(inputs, settings_));
    for (const Conversion& conversion : made->workload.conversions) {
        made->layouts.emplace_back(conversion.format);
    }
    if (gpu_) {
        const Residence residence = inputs.on_device == 0 ? Residence::host
                                    : can_download_       ? Residence::device_or_downloaded
                                                          : Residence::device;
        try_gpu(demands_gpu(settings_), [&] {
            made->backend =
                gpu_->make_backend(made->workload, settings_, residence, pool_, messenger_);
        });
    }
    if (!made->backend) {
        made->backend = make_cpu_backend(made->workload, pool_);
    }
    made->setup.inputs = inputs;
    made->setup.mode = made->workload.plan.mode;
    made->setup.area = made->workload.area;
    made->backend->describe(made->setup);
    return made;
}

void Context::configure(const S2vkInputs& inputs, bool quietly) {
    const S2vkInputs wanted = settled(inputs, quietly);
    spare_.reset();
    current_.reset();
    current_ = make_configuration(wanted);
}

void Context::switch_fields(const S2vkInputs& inputs) {
    const S2vkInputs wanted = settled(inputs, /*quietly=*/true);
    const auto suits = [&] {
        return current_ && std::memcmp(&current_->setup.inputs, &wanted, sizeof wanted) == 0;
    };
    if (!suits()) {
        std::swap(current_, spare_);
    }
    if (!suits()) {
        current_.reset();
        current_ = make_configuration(wanted);
    }
}

Backend& Context::backend() {
    require(current_ != nullptr, "the context is not configured");
    return *current_->backend;
}

void Context::check_picture(const S2vkPicture& picture, const S2vkFormat& format,
                            const PictureLayout& layout) const {
    if (picture.vulkan != nullptr) {
        require(settings_.borrowed_device != nullptr && current_ && setup()->xyb == S2VK_XYB_GPU,
                "Vulkan frames need a borrowed device that makes the XYB; download them");
        // Here, so that a submission is refused before any of its frames is copied.
        require(
            (picture.vulkan->image_count == 1 ||
             std::cmp_equal(picture.vulkan->image_count, layout.planes.size())) &&
                format.model != S2VK_MODEL_PALETTE,
            "a Vulkan frame must be one image or one for each plane, and cannot have a palette");
        return;
    }
    layout.check(picture);
}

S2vkStatus Context::submit(const S2vkSubmission& submission) {
    Backend& scorer = backend();
    const Workload& workload = current_->workload;
    for (int input = 0; input < workload.input_count(); ++input) {
        if (const S2vkPicture& picture = picture_of(submission, input);
            input == 0 || is_present(picture)) {
            check_picture(picture, workload.conversions[input].format, current_->layouts[input]);
        }
    }
    require(submission.heat_map == nullptr ||
                (workload.heat_map && is_present(submission.distorted[0]) &&
                 std::abs(submission.heat_map_stride) >= 3 * workload.reference_size().width),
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
    require(input >= S2VK_REFERENCE && input < current_->workload.distorted_count(),
            "no such input");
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
