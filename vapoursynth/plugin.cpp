#include <algorithm>
#include <cmath>
#include <format>

#include "frame_picture.hpp"
#include "pairing/refusal.hpp"
#include "session/notes.hpp"
#include "shared_scorer.hpp"
#include "vulkan/device_list.hpp"

namespace s2vk {
namespace {

using Node = std::shared_ptr<VSNode>;

/// The arguments of one call.
class Arguments {
public:
    Arguments(const VSMap* given, const VSAPI& api, VSCore* core)
        : given_(given), api_(api), core_(core) {}

    [[nodiscard]] Node clip(const char* name) const {
        Node node(api_.mapGetNode(given_, name, 0, nullptr), api_.freeNode);
        const VSVideoInfo& info = *api_.getVideoInfo(node.get());
        if (info.format.colorFamily == cfUndefined || info.width == 0) {
            throw std::runtime_error(
                std::format("the {} clip must have one format and size", name));
        }
        return node;
    }

    /// The clip itself, unless it has half floats or float YUV, which the engine does not read.
    [[nodiscard]] Node readable(const Node& node) const {
        const VSVideoFormat& format = api_.getVideoInfo(node.get())->format;
        const bool is_yuv = format.colorFamily == cfYUV;
        if (format.sampleType != stFloat || (format.bitsPerSample == 32 && !is_yuv)) {
            return node;
        }
        using Map = std::unique_ptr<VSMap, decltype(api_.freeMap)>;
        const Map request(api_.createMap(), api_.freeMap);
        api_.mapSetNode(request.get(), "clip", node.get(), maReplace);
        api_.mapSetInt(request.get(), "format",
                       api_.queryVideoFormatID(format.colorFamily, is_yuv ? stInteger : stFloat,
                                               is_yuv ? 16 : 32, format.subSamplingW,
                                               format.subSamplingH, core_),
                       maReplace);
        const Map reply(
            api_.invoke(api_.getPluginByNamespace("resize", core_), "Point", request.get()),
            api_.freeMap);
        if (const char* error = api_.mapGetError(reply.get())) {
            throw std::runtime_error(error);
        }
        return {api_.mapGetNode(reply.get(), "clip", 0, nullptr), api_.freeNode};
    }

    [[nodiscard]] std::string text(const char* name) const {
        int absent = 0;
        const char* value = api_.mapGetData(given_, name, 0, &absent);
        return absent != 0 ? "" : value;
    }

    /// The names are in the order of the enum's values.
    template <class Enum>
    Enum choice(const char* name, std::initializer_list<std::string> names, Enum otherwise) const {
        const std::string value = text(name);
        const auto* found = std::ranges::find(names, value);
        if (found == names.end() && !value.empty()) {
            throw std::runtime_error(std::format("{} cannot be '{}'", name, value));
        }
        return value.empty() ? otherwise : static_cast<Enum>(found - names.begin());
    }

    /// Vship's gpu_id counts only real GPUs.
    [[nodiscard]] std::string device() const {
        int absent = 0;
        const int64_t wanted = api_.mapGetInt(given_, "gpu_id", 0, &absent);
        if (wanted == 0 || !text("device").empty()) {
            return text("device");
        }
        std::vector<vulkan::DeviceSummary> gpus = vulkan::list_devices("");
        std::erase_if(gpus, [](const vulkan::DeviceSummary& gpu) { return !gpu.is_real_gpu; });
        std::ranges::stable_sort(gpus, std::greater(), &vulkan::DeviceSummary::rank);
        if (wanted < 0 || wanted >= std::ssize(gpus)) {
            throw std::runtime_error(
                std::format("gpu_id is {}, but there are {} GPUs", wanted, gpus.size()));
        }
        return std::to_string(gpus[wanted].index);
    }

private:
    const VSMap* given_;
    const VSAPI& api_;
    VSCore* core_;
};

struct Filter {
    const VSAPI& api;
    VSCore* core;
    Node distorted;
    std::array<Node, 2> scored; ///< The reference is last.
    std::unique_ptr<SharedScorer> scorer{};
};

/// Call inside a catch block.
std::string failure_text() {
    const std::string prefix = "SSIMULACRA2: ";
    try {
        throw;
    } catch (const pairing::Refusal& refusal) {
        return prefix + word(refusal.note(), "the distorted clip", Syntax::filter);
    } catch (const std::exception& failure) {
        return prefix + failure.what();
    }
}

const VSFrame* VS_CC get_frame(int number, int reason, void* instance, void** /*state*/,
                               VSFrameContext* context, VSCore* core, const VSAPI* api) {
    const auto& filter = *static_cast<Filter*>(instance);
    if (reason == arInitial) {
        for (const Node& node : {filter.distorted, filter.scored[0], filter.scored[1]}) {
            api->requestFrameFilter(number, node.get(), context);
        }
    }
    if (reason != arAllFramesReady) {
        return nullptr;
    }
    try {
        Pictures pictures;
        for (const Node& node : filter.scored) {
            pictures.push_back(picture_of(api->getFrameFilter(number, node.get(), context), *api));
        }
        const double score = filter.scorer->score(std::move(pictures)).score;
        if (!std::isfinite(score)) {
            throw std::runtime_error(std::format(
                "frame {} has no finite score: do its pictures hold NaN or infinity?", number));
        }
        const VSFrame* distorted = api->getFrameFilter(number, filter.distorted.get(), context);
        VSFrame* marked = api->copyFrame(distorted, core);
        api->freeFrame(distorted);
        api->mapSetFloat(api->getFramePropertiesRW(marked), "_SSIMULACRA2", score, maReplace);
        return marked;
    } catch (const std::exception&) {
        api->setFilterError(failure_text().c_str(), context);
        return nullptr;
    }
}

void start_scorer(Filter& filter, const Arguments& arguments) {
    VSCoreInfo core_info;
    filter.api.getCoreInfo(filter.core, &core_info);
    const std::string device = arguments.device();
    S2vkSettings settings = s2vk_default_settings();
    settings.backend = arguments.choice("backend", {"auto", "vulkan", "cpu"}, settings.backend);
    settings.mode = arguments.choice("mode", {"reference", "fast", "auto"}, settings.mode);
    settings.device = device.c_str();
    settings.threads = std::min(core_info.numThreads, 1024);
    settings.message_opaque = &filter;
    settings.message = [](void* opaque, S2vkSeverity severity, const char* text) {
        const auto& from = *static_cast<Filter*>(opaque);
        from.api.logMessage(severity == S2VK_WARNING ? mtWarning : mtDebug, text, from.core);
    };
    filter.scorer = std::make_unique<SharedScorer>(
        settings, arguments.choice("align", {"auto", "scale", "crop"}, S2VK_ALIGN_AUTO));
}

Pictures fetch_pair(const Filter& filter, int number) {
    Pictures pictures;
    for (const Node& node : filter.scored) {
        std::array<char, 1024> error{};
        const VSFrame* frame = filter.api.getFrame(number, node.get(), error.data(), error.size());
        if (frame == nullptr) {
            throw std::runtime_error(error.data());
        }
        pictures.push_back(picture_of(frame, filter.api));
    }
    return pictures;
}

std::unique_ptr<Filter> make_filter(const Arguments& arguments, const VSAPI& api, VSCore* core) {
    const Node distorted = arguments.clip("distorted");
    const Node reference = arguments.clip("reference");
    const VSVideoInfo& one = *api.getVideoInfo(distorted.get());
    const VSVideoInfo& other = *api.getVideoInfo(reference.get());
    // VapourSynth would repeat the shorter clip's last frame.
    if (one.numFrames != other.numFrames) {
        throw std::runtime_error(std::format("the reference has {} frames and the distorted clip "
                                             "{}; trim them to the frames that belong together",
                                             other.numFrames, one.numFrames));
    }
    auto filter = std::make_unique<Filter>(
        api, core, distorted,
        std::array{arguments.readable(distorted), arguments.readable(reference)});
    start_scorer(*filter, arguments);
    if (one.width != other.width || one.height != other.height) {
        filter->scorer->align(one.numFrames,
                              [&](int number) { return fetch_pair(*filter, number); });
    }
    return filter;
}

void VS_CC create(const VSMap* in, VSMap* out, void* /*data*/, VSCore* core, const VSAPI* api) {
    try {
        Filter* filter = make_filter(Arguments(in, *api, core), *api, core).release();
        std::vector<VSFilterDependency> needs{{filter->scored[0].get(), rpStrictSpatial},
                                              {filter->scored[1].get(), rpStrictSpatial}};
        if (filter->distorted != filter->scored[0]) {
            needs.push_back({filter->distorted.get(), rpStrictSpatial});
        }
        const auto free = [](void* instance, VSCore* /*core*/, const VSAPI* /*api*/) {
            delete static_cast<Filter*>(instance);
        };
        api->createVideoFilter(out, "SSIMULACRA2", api->getVideoInfo(filter->distorted.get()),
                               get_frame, free, fmParallel, needs.data(),
                               static_cast<int>(needs.size()), filter, core);
    } catch (const std::exception&) {
        api->mapSetError(out, failure_text().c_str());
    }
}

} // namespace
} // namespace s2vk

VS_EXTERNAL_API(void) VapourSynthPluginInit2(VSPlugin* plugin, const VSPLUGINAPI* api) {
    api->configPlugin("ssimulacra2_vk", "ssimulacra2_vk", "SSIMULACRA 2 on Vulkan or the CPU",
                      VS_MAKE_VERSION(S2VK_VERSION_MAJOR, S2VK_VERSION_MINOR),
                      VAPOURSYNTH_API_VERSION, 0, plugin);
    api->registerFunction("SSIMULACRA2",
                          "reference:vnode;distorted:vnode;numStream:int:opt;gpu_id:int:opt;"
                          "backend:data:opt;device:data:opt;mode:data:opt;align:data:opt;",
                          "clip:vnode;", s2vk::create, nullptr, plugin);
}
