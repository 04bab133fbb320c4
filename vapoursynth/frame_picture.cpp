#include "frame_picture.hpp"

#include <array>
#include <climits>

namespace s2vk {
namespace {

void describe_samples(const VSVideoFormat& samples, S2vkFormat& format) {
    format.model = samples.colorFamily == cfRGB    ? S2VK_MODEL_RGB
                   : samples.colorFamily == cfGray ? S2VK_MODEL_GRAY
                                                   : S2VK_MODEL_YUV;
    format.is_float = static_cast<int>(samples.sampleType == stFloat);
    format.log2_chroma_width = samples.subSamplingW;
    format.log2_chroma_height = samples.subSamplingH;
    for (int plane = 0; plane < samples.numPlanes; ++plane) {
        format.components[plane] = {plane, samples.bytesPerSample, 0, 0, samples.bitsPerSample};
    }
}

// The tags are H.273's code points, as the library's are.
void describe_properties(const VSMap* properties, const VSAPI& api, S2vkFormat& format) {
    const auto number = [&](const char* key, int lowest, int highest, int otherwise) {
        int error = 0;
        const int value = api.mapGetIntSaturated(properties, key, 0, &error);
        return error == 0 && value >= lowest && value <= highest ? value : otherwise;
    };
    format.matrix =
        format.model == S2VK_MODEL_YUV ? number("_Matrix", 1, 255, S2VK_UNTAGGED) : S2VK_UNTAGGED;
    format.transfer = number("_Transfer", 1, 255, S2VK_UNTAGGED);
    format.primaries = number("_Primaries", 1, 255, S2VK_UNTAGGED);
    constexpr std::array ranges{S2VK_RANGE_FULL, S2VK_RANGE_LIMITED, S2VK_RANGE_UNTAGGED};
    format.range = ranges[number("_ColorRange", 0, 1, 2)];
    format.siting = static_cast<S2vkSiting>(number("_ChromaLocation", 0, 5, -1) + 1);
    format.interlaced = static_cast<int>(number("_FieldBased", 1, 2, 0) != 0);
    const int num = number("_SARNum", 1, INT_MAX, 0);
    const int den = number("_SARDen", 1, INT_MAX, 0);
    if (num > 0 && den > 0 && num != den) {
        format.aspect_num = num;
        format.aspect_den = den;
    }
}

} // namespace

std::shared_ptr<Picture> picture_of(const VSFrame* frame, const VSAPI& api) {
    const std::shared_ptr<const VSFrame> held(frame, api.freeFrame);
    auto picture = std::make_shared<Picture>();
    picture->owner = std::const_pointer_cast<VSFrame>(held);
    const VSVideoFormat& samples = *api.getVideoFrameFormat(frame);
    picture->format.width = api.getFrameWidth(frame, 0);
    picture->format.height = api.getFrameHeight(frame, 0);
    describe_samples(samples, picture->format);
    describe_properties(api.getFramePropertiesRO(frame), api, picture->format);
    for (int plane = 0; plane < samples.numPlanes; ++plane) {
        picture->view.planes[plane] = api.getReadPtr(frame, plane);
        picture->view.strides[plane] = api.getStride(frame, plane);
    }
    return picture;
}

} // namespace s2vk
