#include "color/settle.hpp"

#include <array>
#include <format>
#include <vector>

#include "arithmetic/parameters.h"
#include "base/error.hpp"
#include "base/input_name.hpp"
#include "color/area.hpp"
#include "color/format.hpp"
#include "color/profile.hpp"
#include "color/tags.hpp"

namespace s2vk {
namespace {

constexpr int reserved_code = 3;

struct Input {
    S2vkFormat& format;
    std::string name;
};

/// The reference, then the distorted inputs.
using Inputs = std::vector<Input>;

/// A tag that one input can take from another.
struct SharedTag {
    const char* option;
    int S2vkFormat::* field;
    std::string (*name)(int);
    bool (*supported)(int);
    bool (*alike)(int, int);
    bool yuv_only;

    [[nodiscard]] bool applies_to(const S2vkFormat& format) const {
        return !yuv_only || format.model == S2VK_MODEL_YUV;
    }

    [[nodiscard]] bool is_on(const S2vkFormat& format) const {
        return applies_to(format) && format.*field != S2VK_UNTAGGED;
    }
};

template <auto meaning>
constexpr SharedTag shared_tag(const char* option, int S2vkFormat::* field,
                               std::string (*name)(int), bool yuv_only) {
    return {option,
            field,
            name,
            [](int code) { return meaning(code).has_value(); },
            [](int one, int other) { return meaning(one) == meaning(other); },
            yuv_only};
}

constexpr SharedTag matrix_tag =
    shared_tag<luma_weights_of>("matrix", &S2vkFormat::matrix, matrix_name, true);
constexpr SharedTag transfer_tag =
    shared_tag<curve_of>("transfer", &S2vkFormat::transfer, transfer_name, false);
constexpr SharedTag primaries_tag =
    shared_tag<chromaticities_of>("primaries", &S2vkFormat::primaries, primaries_name, false);

bool is_yuv(const S2vkFormat& format) {
    return format.model == S2VK_MODEL_YUV;
}

bool is_rgb(const S2vkFormat& format) {
    return format.model == S2VK_MODEL_RGB || format.model == S2VK_MODEL_PALETTE;
}

bool is_subsampled(const S2vkFormat& format) {
    return format.log2_chroma_width > 0 || format.log2_chroma_height > 0;
}

bool is_scaled(const S2vkFormat& format, const S2vkFormat& reference) {
    return size_of(format) != size_of(placement_of(format, size_of(reference)));
}

bool has_same_grids(const S2vkFormat& format, const S2vkFormat& reference) {
    return !is_scaled(format, reference) &&
           format.log2_chroma_width == reference.log2_chroma_width &&
           format.log2_chroma_height == reference.log2_chroma_height;
}

/// Reserved code points say nothing, and neither does the RGB matrix on YUV samples.
void check_tag(const SharedTag& tag, const Input& input, bool is_reference) {
    int& code = input.format.*tag.field;
    if (code == 0 || code == reserved_code || !tag.applies_to(input.format)) {
        code = S2VK_UNTAGGED;
    }
    if (tag.field == &S2vkFormat::matrix && code == matrix_ipt_c2) {
        throw Error(S2VK_ERROR_UNSUPPORTED,
                    input.name +
                        " is Dolby Vision profile 5 (matrix=ipt-c2), whose samples are not "
                        "YUV until its metadata has reshaped them; convert it to HDR10 first, for "
                        "instance with the libplacebo filter of an FFmpeg that has it");
    }
    if (code != S2VK_UNTAGGED && !tag.supported(code)) {
        throw Error(S2VK_ERROR_UNSUPPORTED,
                    std::format("{} is tagged {}={}, which is not supported; if the tag is wrong, "
                                "override it with the {}{} option",
                                input.name, tag.option, tag.name(code), is_reference ? "ref_" : "",
                                tag.option));
    }
}

void check_placement(const Input& distorted, const S2vkFormat& reference) {
    const S2vkFormat& format = distorted.format;
    if (is_placed(format)) {
        constexpr int reach = 16 * S2VK_MAX_SIDE;
        const auto within = [](int value, int low) { return value >= low && value <= reach; };
        const S2vkArea& place = format.placement;
        if (!within(place.left, -reach) || !within(place.top, -reach) || !within(place.width, 1) ||
            !within(place.height, 1)) {
            throw Error(S2VK_ERROR_INVALID,
                        distorted.name + " has an impossible placement, " + area_name(place));
        }
    } else if (is_scaled(format, reference) && !have_same_shape(format, reference)) {
        throw Error(S2VK_ERROR_INVALID,
                    std::format("{} is {}x{} and the reference {}x{}: their display aspect ratios, "
                                "{:.3f} and {:.3f}, differ by over 1%, so crop or scale one first",
                                distorted.name, format.width, format.height, reference.width,
                                reference.height, display_aspect(format),
                                display_aspect(reference)));
    }
}

void check_common_area(const S2vkInputs& inputs) {
    if (const S2vkArea area = common_area(inputs);
        std::min(area.width, area.height) < S2VK_MIN_SIDE) {
        throw Error(S2VK_ERROR_INVALID,
                    "the inputs cover different parts of the reference; score them one at a time");
    }
}

/// An input that keeps its profile counts as sRGB for the others, which never inherit it.
void settle_profile(const Input& input, bool is_reference) {
    S2vkFormat& format = input.format;
    const S2vkProfile* profile = format.profile;
    if (profile == nullptr || is_hdr(format.transfer)) {
        format.profile = nullptr;
        return;
    }
    if (!profile->fault.empty()) {
        throw Error(S2VK_ERROR_UNSUPPORTED,
                    std::format("{} has a colour profile that {}; to read it as sRGB, set "
                                "the {}transfer option to iec61966-2-1",
                                input.name, profile->fault, is_reference ? "ref_" : ""));
    }
    const auto tags = profile->tags.value_or(S2vkProfile::Tags{transfer_srgb, primaries_bt709});
    format.transfer = tags.transfer;
    format.primaries = tags.primaries;
    format.profile = profile->tags ? nullptr : profile;
}

/// Video loses its tags in passing, but a picture that has none is sRGB.
void keep_pictures_srgb(S2vkFormat& format, const S2vkFormat& partner) {
    const bool video = is_yuv(format) || is_yuv(partner) || is_hdr(partner.transfer) ||
                       curve_of(partner.transfer) == curve_gamma24;
    const bool partner_is_tagged =
        partner.transfer != S2VK_UNTAGGED || partner.primaries != S2VK_UNTAGGED;
    if (!video && !format.is_float && partner_is_tagged) {
        format.transfer = format.transfer == S2VK_UNTAGGED ? transfer_srgb : format.transfer;
        format.primaries = format.primaries == S2VK_UNTAGGED ? primaries_bt709 : format.primaries;
    }
}

/// Linear light can hold either, and 10 bits with no tag may be HDR that lost it.
bool is_sdr(const S2vkFormat& format) {
    return format.transfer == S2VK_UNTAGGED
               ? format.components[0].depth < 10
               : !is_hdr(format.transfer) && format.transfer != transfer_linear;
}

void check_dynamic_ranges(const Input& reference, const Input& distorted) {
    const bool hdr_reference = is_hdr(reference.format.transfer);
    const Input& bright = hdr_reference ? reference : distorted;
    const Input& dim = hdr_reference ? distorted : reference;
    if (!is_hdr(bright.format.transfer) || !is_sdr(dim.format)) {
        return;
    }
    const std::string curve = transfer_name(bright.format.transfer);
    const std::string cause =
        dim.format.transfer == S2VK_UNTAGGED
            ? std::format("{}-bit with no transfer tag", dim.format.components[0].depth)
            : "transfer=" + transfer_name(dim.format.transfer);
    throw Error(S2VK_ERROR_INVALID,
                std::format("{0} is HDR (transfer={1}) but {2} is SDR ({3}), so the score would "
                            "measure the tone mapping; tone-map {0} first, with the filters that "
                            "made the other (such as zscale and tonemap). If both are HDR, "
                            "set the transfer option to {1} and primaries to {4}",
                            bright.name, curve, dim.name, cause,
                            bright.format.primaries == S2VK_UNTAGGED
                                ? "bt2020"
                                : primaries_name(bright.format.primaries)));
}

/// Fills in one tag on all inputs; `fallback` serves where neither of the first two has it.
void share_tag(const SharedTag& tag, const Inputs& inputs, int fallback,
               const Messenger& messenger) {
    S2vkFormat& reference = inputs[0].format;
    const bool own = tag.is_on(reference);
    const int shared = own                           ? reference.*tag.field
                       : tag.is_on(inputs[1].format) ? inputs[1].format.*tag.field
                                                     : fallback;
    for (const Input& input : inputs) {
        if (!tag.applies_to(input.format)) {
            continue;
        }
        int& code = input.format.*tag.field;
        code = code == S2VK_UNTAGGED ? shared : code;
        const bool profiled = !tag.yuv_only && (input.format.profile || reference.profile);
        if (tag.alike(code, shared) || !tag.applies_to(reference) || profiled) {
            continue;
        }
        if (!own) {
            throw Error(
                S2VK_ERROR_INVALID,
                std::format("the reference has no {0} tag, and the distorted inputs differ: "
                            "the first is read as {1}, but {2} is tagged {3}; give the "
                            "reference's with the ref_{0} option",
                            tag.option, tag.name(shared), input.name, tag.name(code)));
        }
        messenger(S2VK_WARNING,
                  std::format("{0} is tagged {1}={2} and the reference {1}={3}; each is read as "
                              "tagged, and the {1} option overrides both",
                              input.name, tag.option, tag.name(code), tag.name(shared)));
    }
}

void share_matrix(const Inputs& inputs, const Messenger& messenger) {
    const S2vkFormat& reference = inputs[0].format;
    for (const Input& input : inputs) {
        const S2vkFormat& partner = &input == &inputs[0] ? inputs[1].format : reference;
        if (is_yuv(input.format) && input.format.matrix == S2VK_UNTAGGED && is_rgb(partner)) {
            input.format.matrix = matrix_smpte170m;
            messenger(S2VK_WARNING,
                      input.name + " is YUV with no matrix tag and is compared with RGB, so it is "
                                   "read as BT.601, as FFmpeg's own conversion makes it; the "
                                   "matrix option overrides this");
        }
    }
    const bool high_definition = reference.width >= 1280 || reference.height > 576;
    share_tag(matrix_tag, inputs, high_definition ? matrix_bt709 : matrix_smpte170m, messenger);
    for (const Input& input : inputs) {
        if (is_rgb(input.format)) {
            input.format.matrix = matrix_rgb;
        }
    }
}

int default_transfer(const S2vkFormat& reference) {
    const bool jpeg = reference.range == S2VK_RANGE_FULL && reference.matrix == matrix_bt470bg &&
                      reference.siting == S2VK_SITING_CENTER;
    return !is_yuv(reference) || jpeg ? transfer_srgb : transfer_bt709;
}

void settle_range(const Input& input, const S2vkFormat& reference, const Messenger& messenger) {
    S2vkFormat& format = input.format;
    format.range = range_of(format);
    if (format.model == reference.model && format.range != reference.range) {
        messenger(S2VK_WARNING,
                  std::format("{} has range={} and the reference range={}; each is read by its "
                              "own, and the range option overrides both",
                              input.name, range_name(format.range), range_name(reference.range)));
    }
}

void settle_siting(S2vkFormat& format, const S2vkFormat& reference) {
    // Encoders relabel the siting without resampling.
    if (has_same_grids(format, reference)) {
        format.siting = reference.siting;
    }
    if (format.siting == S2VK_SITING_UNTAGGED) {
        format.siting = S2VK_SITING_LEFT;
    }
}

void settle_fields(S2vkFormat& format, const S2vkFormat& reference) {
    // Encoders drop and set the flag without resampling.
    if (has_same_grids(format, reference)) {
        format.interlaced = reference.interlaced;
    } else if (is_scaled(format, reference) && !reference.interlaced) {
        format.interlaced = 0;
    }
}

void warn_of_lone_alpha(const Input& input, const S2vkFormat& reference,
                        const Messenger& messenger) {
    if (reference.has_alpha && !input.format.has_alpha) {
        messenger(S2VK_WARNING, input.name + " has no alpha but the reference has, so wherever the "
                                             "reference is transparent the score is very low");
    }
}

std::string describe_samples(const S2vkFormat& format) {
    const char* model = std::array{"YUV", "RGB", "grey", "palette"}.at(format.model);
    std::string text = format.is_float
                           ? std::format("float {}", model)
                           : std::format("{}-bit {}", format.components[0].depth, model);
    if (is_yuv(format)) {
        const int across = 4 >> format.log2_chroma_width;
        text += std::format(" 4:{}:{}", across, format.log2_chroma_height > 0 ? 0 : across);
    }
    return format.has_alpha ? text + " with alpha" : text;
}

void describe(const Input& input, const S2vkFormat& reference, const Messenger& messenger) {
    const S2vkFormat& format = input.format;
    std::string line = std::format("{} is read as {}x{} {}", input.name, format.width,
                                   format.height, describe_samples(format));
    if (is_yuv(format)) {
        line += ", matrix=" + matrix_name(format.matrix);
    }
    line += ", range=" + range_name(format.range);
    line += format.profile != nullptr
                ? std::format(", profile \"{}\"", format.profile->name)
                : std::format(", transfer={}, primaries={}", transfer_name(format.transfer),
                              primaries_name(format.primaries));
    if (is_subsampled(format)) {
        line += ", chroma sited " + siting_name(format.siting);
    }
    messenger(S2VK_INFO, format.interlaced ? line + ", interlaced" : line);
    if (is_scaled(format, reference)) {
        const S2vkArea place = placement_of(format, size_of(reference));
        messenger(S2VK_INFO,
                  std::format("{} is resampled from {}x{} to the reference's {}x{}", input.name,
                              format.width, format.height, place.width, place.height));
    }
}

Inputs name_inputs(S2vkInputs& inputs) {
    if (inputs.distorted_count < 1 || inputs.distorted_count > S2VK_MAX_DISTORTED) {
        throw Error(S2VK_ERROR_INVALID,
                    std::format("there are {} distorted inputs, but there must be from 1 to {}",
                                inputs.distorted_count, int{S2VK_MAX_DISTORTED}));
    }
    Inputs named = {{inputs.reference, "the reference"}};
    for (int index = 0; index < inputs.distorted_count; ++index) {
        named.push_back({inputs.distorted[index], input_name(index, inputs.distorted_count)});
    }
    return named;
}

} // namespace

S2vkInputs settle(const S2vkInputs& inputs, const Messenger& messenger) {
    S2vkInputs settled = inputs;
    settled.reference.placement = {};
    const S2vkFormat& reference = settled.reference;
    const Inputs named = name_inputs(settled);
    for (const Input& input : named) {
        check_layout(input.format, input.name.c_str());
        check_placement(input, reference);
        settle_profile(input, &input.format == &reference);
        for (const SharedTag& tag : {matrix_tag, transfer_tag, primaries_tag}) {
            check_tag(tag, input, &input.format == &reference);
        }
    }

    check_common_area(settled);
    for (const Input& input : std::span(named).subspan(1)) {
        check_dynamic_ranges(named[0], input);
        keep_pictures_srgb(input.format, reference);
    }
    keep_pictures_srgb(settled.reference, settled.distorted[0]);
    share_tag(transfer_tag, named, default_transfer(reference), messenger);
    share_tag(primaries_tag, named, primaries_bt709, messenger);
    share_matrix(named, messenger);
    bool hdr = false;
    for (const Input& input : named) {
        settle_range(input, reference, messenger);
        settle_siting(input.format, reference);
        settle_fields(input.format, reference);
        warn_of_lone_alpha(input, reference, messenger);
        describe(input, reference, messenger);
        hdr = hdr || is_hdr(input.format.transfer);
    }
    if (const S2vkArea area = common_area(settled); is_cut(settled)) {
        messenger(S2VK_INFO, "the pictures are cropped or padded, so only " +
                                 common_area_name(area, size_of(reference)) + " is scored");
    }
    if (hdr) {
        messenger(S2VK_INFO, "HDR is scored with 100 nits as white; the metric was fitted on SDR, "
                             "so compare these scores only with each other; mode=auto takes the "
                             "fast mode, as the other's rounding noise grows with brightness");
    }
    return settled;
}

} // namespace s2vk
