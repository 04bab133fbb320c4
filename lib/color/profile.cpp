#include "color/profile.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <mutex>

#include <lcms2.h>

#include "base/guard.hpp"

namespace s2vk {
namespace {

using Handle = std::shared_ptr<void>;
using Triple = std::array<float, 3>;

/// A multiple of 255, so that 8-bit codes need no interpolation.
constexpr int table_intervals = 1020;

/// Without the slope below zero, lcms2 would clip the colours outside BT.709.
constexpr ToneCurve linear_curve = {.exponent = 1, .c = 1};

Handle open_icc(std::span<const uint8_t> icc) {
    cmsHPROFILE profile = cmsOpenProfileFromMem(icc.data(), icc.size());
    return profile != nullptr ? Handle(profile, cmsCloseProfile) : nullptr;
}

/// Empty where the primaries span no colours.
std::vector<uint8_t> write_icc(const ToneCurve& curve, const Primaries& primaries) {
    const std::array parameters = {curve.exponent, curve.a, curve.b, curve.c, curve.d};
    const std::unique_ptr<cmsToneCurve, void (*)(cmsToneCurve*)> tone(
        cmsBuildParametricToneCurve(nullptr, 4, parameters.data()), cmsFreeToneCurve);
    const std::array tones = {tone.get(), tone.get(), tone.get()};
    const auto point = [](Chromaticity color) { return cmsCIExyY{color.x, color.y, 1}; };
    const cmsCIExyY white = point(primaries.white);
    const cmsCIExyYTRIPLE corners = {point(primaries.red), point(primaries.green),
                                     point(primaries.blue)};
    cmsHPROFILE made = tone ? cmsCreateRGBProfile(&white, &corners, tones.data()) : nullptr;
    if (made == nullptr) {
        return {};
    }
    const Handle profile(made, cmsCloseProfile);
    const std::unique_ptr<cmsMLU, void (*)(cmsMLU*)> name(cmsMLUalloc(nullptr, 1), cmsMLUfree);
    cmsMLUsetASCII(
        name.get(), "en", "US",
        std::format("gamma {:.3g}{}", curve.exponent, curve.d > 0 ? " with a toe" : "").c_str());
    cmsWriteTag(made, cmsSigProfileDescriptionTag, name.get());

    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(made, nullptr, &size);
    std::vector<uint8_t> icc(size);
    if (size == 0 || !cmsSaveProfileToMem(made, icc.data(), &size)) {
        return {};
    }
    // The time of making would tell equal profiles apart.
    std::fill_n(icc.begin() + offsetof(cmsICCHeader, date), sizeof(cmsDateTimeNumber), 0);
    return icc;
}

Handle bt709_with(const ToneCurve& curve) {
    return open_icc(write_icc(curve, bt709_chromaticities));
}

bool is_gray_profile(const Handle& profile) {
    return cmsGetColorSpace(profile.get()) == cmsSigGrayData;
}

/// With libjxl's intent and flags.
Handle make_transform(const Handle& from, const Handle& to, cmsUInt32Number output) {
    cmsHTRANSFORM transform = cmsCreateTransform(
        from.get(), is_gray_profile(from) ? TYPE_GRAY_FLT : TYPE_RGB_FLT, to.get(), output,
        INTENT_RELATIVE_COLORIMETRIC,
        cmsFLAGS_NOCACHE | cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_HIGHRESPRECALC);
    return transform != nullptr ? Handle(transform, cmsDeleteTransform) : nullptr;
}

Triple transformed(const Handle& transform, const Triple& signal) {
    Triple result{};
    cmsDoTransform(transform.get(), signal.data(), result.data(), 1);
    return result;
}

/// Whether two functions of a colour agree on a grid of `steps` a side, or on as many greys.
template <class One, class Other>
bool agree(const One& one, const Other& other, int steps, bool on_grays, float tolerance) {
    const int count = steps * steps * steps;
    const auto level = [](int index, int of) { return 5e-4F + static_cast<float>(index) / of; };
    for (int index = 0; index < count; ++index) {
        const float gray = level(index, count);
        const Triple signal =
            on_grays ? Triple{gray, gray, gray}
                     : Triple{level(index % steps, steps), level(index / steps % steps, steps),
                              level(index / steps / steps, steps)};
        if (!std::ranges::equal(one(signal), other(signal),
                                [&](float a, float b) { return std::abs(a - b) <= tolerance; })) {
            return false;
        }
    }
    return true;
}

/// As closely as libjxl asks before it takes a profile for one that it knows.
bool is_bt709_with(const Handle& profile, const ToneCurve& curve) {
    const Handle xyz(cmsCreateXYZProfile(), cmsCloseProfile);
    const Handle given = make_transform(profile, xyz, TYPE_XYZ_FLT);
    const Handle known = make_transform(bt709_with(curve), xyz, TYPE_XYZ_FLT);
    return given && known &&
           agree([&](const Triple& signal) { return transformed(given, signal); },
                 [&](const Triple& signal) { return transformed(known, signal); }, 5,
                 is_gray_profile(profile), 2e-4F);
}

std::optional<S2vkProfile::Tags> equivalent_tags(const Handle& profile) {
    // The curves of an HDR profile only give a tone-mapped preview.
    const auto* signal =
        static_cast<const cmsVideoSignalType*>(cmsReadTag(profile.get(), cmsSigcicpTag));
    if (signal != nullptr && is_hdr(signal->TransferCharacteristics)) {
        return {{signal->TransferCharacteristics, signal->ColourPrimaries}};
    }
    if (is_bt709_with(profile, srgb_curve)) {
        return {{transfer_srgb, primaries_bt709}};
    }
    if (is_bt709_with(profile, linear_curve)) {
        return {{transfer_linear, primaries_bt709}};
    }
    return std::nullopt;
}

std::string description_of(const Handle& profile) {
    std::array<char, 64> text{};
    cmsGetProfileInfoASCII(profile.get(), cmsInfoDescription, "en", "US", text.data(), text.size());
    std::string description = text.data();
    std::ranges::replace_if(description, [](char c) { return c < ' ' || c > '~'; }, '?');
    return description;
}

} // namespace

const S2vkProfile* icc_profile(std::span<const uint8_t> icc) {
    static std::mutex mutex;
    static std::map<std::string, S2vkProfile, std::less<>> profiles;
    const std::string_view bytes(reinterpret_cast<const char*>(icc.data()), icc.size());
    const std::scoped_lock lock(mutex);
    const auto found = profiles.find(bytes);
    return &(found != profiles.end() ? found : profiles.emplace(bytes, icc).first)->second;
}

const S2vkProfile* parametric_profile(const ToneCurve& curve, const Primaries& primaries) {
    return icc_profile(write_icc(curve, primaries));
}

} // namespace s2vk

S2vkProfile::S2vkProfile(std::span<const uint8_t> icc) {
    read(icc);
}

void S2vkProfile::read(std::span<const uint8_t> icc) {
    using namespace s2vk;
    const Handle profile = icc.empty() ? nullptr : open_icc(icc);
    if (!profile) {
        fault = "is damaged";
        return;
    }
    name = description_of(profile);
    if (!is_gray_profile(profile) && cmsGetColorSpace(profile.get()) != cmsSigRgbData) {
        fault = "is neither RGB nor grey";
        return;
    }
    tags = equivalent_tags(profile);
    if (tags) {
        return;
    }
    transform_ = make_transform(profile, bt709_with(linear_curve), TYPE_RGB_FLT);
    const auto exact = [&](const Color& signal) { return transformed(transform_, signal); };
    // Only what is not finite differs from itself.
    if (!transform_ || !agree(exact, exact, 5, false, 0)) {
        fault = "gives no way to linear light";
        return;
    }
    tabulate(is_gray_profile(profile));
    const auto tabulated = [&](const Color& signal) { return look_up(signal); };
    if (is_gray_profile(profile) || agree(exact, tabulated, 7, false, 1e-4F)) {
        transform_.reset();
    } else {
        tables_ = {};
    }
}

/// Most profiles are three curves and a matrix, which tables apply ten times as fast as lcms2.
void S2vkProfile::tabulate(bool is_gray) {
    for (int channel = 0; channel < 3; ++channel) {
        for (int step = 0; step <= s2vk::table_intervals; ++step) {
            Color signal{};
            signal[is_gray ? 0 : channel] = static_cast<float>(step) / s2vk::table_intervals;
            Color light = s2vk::transformed(transform_, signal);
            if (is_gray) {
                const float gray = light[1];
                light = {};
                light[channel] = gray;
            }
            tables_[channel].push_back(light);
        }
    }
}

/// Mirrored below zero, as the other curves are, and carried straight on above one.
S2vkProfile::Color S2vkProfile::look_up(const Color& signal) const {
    Color light{};
    for (int channel = 0; channel < 3; ++channel) {
        const float position = std::abs(signal[channel]) * s2vk::table_intervals;
        const int step = std::min(static_cast<int>(position), s2vk::table_intervals - 1);
        const float beyond = position - static_cast<float>(step);
        const float sign = signal[channel] < 0 ? -1 : 1;
        const Color& low = tables_[channel][step];
        const Color& high = tables_[channel][step + 1];
        for (int primary = 0; primary < 3; ++primary) {
            light[primary] += sign * (low[primary] + beyond * (high[primary] - low[primary]));
        }
    }
    return light;
}

void S2vkProfile::linearize(const std::array<float*, 3>& rows, int width) const {
    for (int x = 0; x < width; ++x) {
        const Color signal = {rows[0][x], rows[1][x], rows[2][x]};
        const Color light = transform_ ? s2vk::transformed(transform_, signal) : look_up(signal);
        for (int channel = 0; channel < 3; ++channel) {
            rows[channel][x] = light[channel];
        }
    }
}

const S2vkProfile* s2vk_icc_profile(const void* data, size_t size) {
    const S2vkProfile* profile = nullptr;
    std::string unused;
    s2vk::guarded(unused, [&] {
        profile = s2vk::icc_profile({static_cast<const uint8_t*>(data), data ? size : 0});
    });
    return profile;
}

const S2vkProfile* s2vk_gamma_profile(double exponent, int primaries) {
    const S2vkProfile* profile = nullptr;
    std::string unused;
    s2vk::guarded(unused, [&] {
        profile = s2vk::parametric_profile(
            {exponent}, s2vk::chromaticities_of(primaries).value_or(s2vk::bt709_chromaticities));
    });
    return profile;
}
