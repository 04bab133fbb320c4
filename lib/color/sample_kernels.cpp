#include "color/sample_kernels.hpp"

#include <algorithm>
#include <cstring>

#include "color/format.hpp"
#include "color/simd_targets.hpp"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "color/sample_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
#include "color/real-inl.hpp"

namespace s2vk::HWY_NAMESPACE {
namespace {

// Besides a step of 1, 2 or 4 bytes, read_row knows these.
constexpr int short_step = -1; ///< Up to 8 bytes, so that two vectors hold a vector of samples.
constexpr int any_step = -2;

/// Each lane's low bytes are a sample's word.
template <int step> HWY_INLINE Words load_words(const uint8_t* from, int pitch) {
    const Words offsets = hn::Iota(words, 0) * hn::Set(words, pitch);
    if constexpr (step == any_step) {
        return hn::GatherOffset(words, reinterpret_cast<const uint32_t*>(from),
                                hn::BitCast(indices, offsets));
    } else if constexpr (step == short_step) {
        const Words holders = hn::TwoTablesLookupLanes(
            words, load_words<4>(from, 4), load_words<4>(from + 4 * lanes, 4),
            hn::IndicesFromVec(words, hn::ShiftRight<2>(offsets)));
        return holders >> hn::ShiftLeft<3>(offsets & hn::Set(words, 3));
    } else {
        const hn::Rebind<hwy::UnsignedFromSize<step>, WordTag> narrow;
        const hn::Repartition<uint8_t, decltype(narrow)> bytes;
        const auto loaded = hn::BitCast(narrow, hn::LoadU(bytes, from));
        if constexpr (step == 4) {
            return loaded;
        } else {
            return hn::PromoteTo(words, loaded);
        }
    }
}

HWY_INLINE Words bits_of(Words word, int shift, int depth) {
    return (word >> hn::Set(words, shift)) & hn::Set(words, (1U << depth) - 1);
}

HWY_INLINE Floats less_offset(Words code, float offset) {
    return hn::ConvertTo(floats, hn::BitCast(indices, code)) - hn::Set(floats, offset);
}

enum class Coding { byte, bits, palette, ieee };

template <Coding coding> HWY_INLINE Floats decode(const SampleSource& source, Words word) {
    if constexpr (coding == Coding::ieee) {
        const Floats value = hn::BitCast(floats, word);
        const Floats limit = hn::Set(floats, source.float_limit);
        return hn::Clamp(hn::IfThenZeroElse(hn::IsNaN(value), value), hn::Neg(limit), limit);
    } else if constexpr (coding == Coding::byte) {
        return less_offset(word, source.offset);
    } else {
        Words code = bits_of(word, source.layout.shift, source.layout.depth);
        if constexpr (coding == Coding::palette) {
            code = bits_of(hn::GatherIndex(words, source.palette, hn::BitCast(indices, code)),
                           source.palette_shift, 8);
        }
        return less_offset(code, source.offset);
    }
}

template <int step, Coding coding>
void read_row(const SampleSource& shared, const uint8_t* row, float* HWY_RESTRICT samples) {
    const SampleSource source = shared;
    const int pitch = step > 0 ? step : source.layout.step;
    const int row_bytes = (source.width - 1) * pitch + word_bytes(source.layout);
    const int load_bytes = lanes * (step == short_step ? 8 : pitch);
    int x = 0;
    for (; x * pitch + load_bytes <= row_bytes; x += lanes) {
        hwy::Prefetch(row + x * pitch + source.upcoming);
        hn::StoreU(decode<coding>(source, load_words<step>(row + x * pitch, pitch)), floats,
                   samples + x);
    }
    for (; x < source.width; x += lanes) {
        alignas(uint32_t) uint8_t rest[lanes * (step > 0             ? step
                                                : step == short_step ? 8
                                                                     : max_step)] = {};
        std::memcpy(rest, row + x * pitch, row_bytes - x * pitch);
        hn::StoreU(decode<coding>(source, load_words<step>(rest, pitch)), floats, samples + x);
    }
}

template <Coding coding>
void read_coded_row(const SampleSource& source, const uint8_t* row, float* samples) {
    switch (source.layout.step) {
    case 1:
        return read_row<1, coding>(source, row, samples);
    case 2:
        return read_row<2, coding>(source, row, samples);
    case 4:
        return read_row<4, coding>(source, row, samples);
    default:
        return source.layout.step <= 8 ? read_row<short_step, coding>(source, row, samples)
                                       : read_row<any_step, coding>(source, row, samples);
    }
}

void read_samples(const SampleSource& source, int row, float* samples) {
    const uint8_t* bytes = source.first + row * source.stride;
    if (source.float_limit > 0) {
        read_coded_row<Coding::ieee>(source, bytes, samples);
    } else if (source.palette) {
        read_coded_row<Coding::palette>(source, bytes, samples);
    } else if (source.layout.step == 1 && source.layout.depth == 8) {
        read_row<1, Coding::byte>(source, bytes, samples);
    } else {
        read_coded_row<Coding::bits>(source, bytes, samples);
    }
}

template <int count> void mix_counted_rows(RowTaps taps, bool resume, int width, float* sum) {
    using real = Bundle<0, 1>;
    for (int x = 0; x < width; x += real::size) {
        const real first = real::load(taps.rows[0] + x);
        real mixed =
            resume ? fused(taps.weights[0], first, real::load(sum + x)) : taps.weights[0] * first;
        for (int tap = 1; tap < count; ++tap) {
            mixed = fused(taps.weights[tap], real::load(taps.rows[tap] + x), mixed);
        }
        mixed.store(sum + x);
    }
}

void mix_rows(const RowTaps& taps, bool resume, int width, float* sum) {
    constexpr std::array kernels = {mix_counted_rows<1>, mix_counted_rows<2>, mix_counted_rows<3>,
                                    mix_counted_rows<4>};
    kernels[taps.count - 1](taps, resume, width, sum);
}

/// The even or the odd outputs of a doubling.
struct Phase {
    HWY_INLINE Phase(const ColumnTaps& taps, const float* row, int parity)
        : source(row + taps.first[parity]) {
        for (size_t tap = 0; tap < 4; ++tap) {
            weights[tap] = taps.weights[tap * taps.first.size() + parity];
        }
    }

    [[nodiscard]] HWY_INLINE bool copies() const {
        return weights == std::array{0.F, 1.F, 0.F, 0.F};
    }

    [[nodiscard]] HWY_INLINE Floats mix(int at) const {
        Floats sum = hn::Set(floats, weights[0]) * hn::LoadU(floats, source + at);
        for (int tap = 1; tap < 4; ++tap) {
            sum = fused_vector(hn::Set(floats, weights[tap]), hn::LoadU(floats, source + at + tap),
                               sum);
        }
        return sum;
    }

    const float* source;
    std::array<float, 4> weights{};
};

void double_columns(const ColumnTaps& taps, const float* source, float* HWY_RESTRICT output) {
    const Phase even(taps, source, 0);
    const Phase odd(taps, source, 1);
    const bool cosited = even.copies();
    for (int at = 0, width = taps.width; 2 * at < width; at += lanes) {
        const Floats evens = cosited ? hn::LoadU(floats, even.source + at + 1) : even.mix(at);
        const Floats odds = odd.mix(at);
        hn::StoreU(hn::InterleaveWholeLower(floats, evens, odds), floats, output + 2 * at);
        hn::StoreU(hn::InterleaveWholeUpper(floats, evens, odds), floats, output + 2 * at + lanes);
    }
}

/// Fetches a vector's samples at one tap, where they lie within `vectors` vectors (0: anywhere).
template <int vectors> HWY_INLINE Floats fetch(const float* first, hn::Vec<IndexTag> offsets) {
    if constexpr (vectors == 1) {
        return hn::TableLookupLanes(hn::LoadU(floats, first), hn::IndicesFromVec(floats, offsets));
    } else if constexpr (vectors == 2) {
        return hn::TwoTablesLookupLanes(floats, hn::LoadU(floats, first),
                                        hn::LoadU(floats, first + lanes),
                                        hn::IndicesFromVec(floats, offsets));
    } else {
        return hn::GatherIndex(floats, first, offsets);
    }
}

template <int vectors> HWY_INLINE Floats mix_at(const ColumnTaps& taps, const float* row, int x) {
    const auto offsets = hn::LoadU(indices, &taps.first[x]) - hn::Set(indices, taps.first[x]);
    const float* source = row + taps.first[x];
    const float* weights = &taps.weights[x];
    Floats sum = hn::LoadU(floats, weights) * fetch<vectors>(source, offsets);
    for (int tap = 1; tap < taps.taps; ++tap) {
        weights += taps.first.size();
        sum = fused_vector(hn::LoadU(floats, weights), fetch<vectors>(source + tap, offsets), sum);
    }
    return sum;
}

void mix_columns(const ColumnTaps& taps, const float* source, float* HWY_RESTRICT output) {
    if (taps.doubling) {
        return double_columns(taps, source, output);
    }
    for (int x = 0; x < taps.width; x += lanes) {
        const int reach = taps.first[x + lanes - 1] - taps.first[x];
        const Floats sum = reach < lanes       ? mix_at<1>(taps, source, x)
                           : reach < 2 * lanes ? mix_at<2>(taps, source, x)
                                               : mix_at<0>(taps, source, x);
        hn::StoreU(sum, floats, output + x);
    }
}

} // namespace
} // namespace s2vk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace s2vk {

HWY_EXPORT(read_samples);
HWY_EXPORT(mix_rows);
HWY_EXPORT(mix_columns);

SampleSource locate_samples(const S2vkFormat& format, const S2vkPicture& picture, int component,
                            float offset, float float_limit) {
    const bool palette = format.model == S2VK_MODEL_PALETTE;
    const int stored = palette ? 0 : component;
    const S2vkComponent& layout = format.components[stored];
    return {static_cast<const uint8_t*>(picture.planes[layout.plane]) + layout.offset,
            picture.strides[layout.plane],
            picture.strides[layout.plane],
            component_size(format, stored).width,
            layout,
            offset,
            float_limit,
            palette ? static_cast<const uint32_t*>(picture.planes[1]) : nullptr,
            palette_shifts[component]};
}

void read_samples(const SampleSource& source, int row, float* samples) {
    HWY_DYNAMIC_DISPATCH(read_samples)(source, row, samples);
}

void mix_rows(const RowTaps& taps, bool resume, int width, float* sum) {
    HWY_DYNAMIC_DISPATCH(mix_rows)(taps, resume, width, sum);
}

void mix_columns(const ColumnTaps& taps, const float* source, float* output) {
    HWY_DYNAMIC_DISPATCH(mix_columns)(taps, source, output);
}

void ColumnTaps::assign(const ResampleTable& table, int output_width, int source_width) {
    taps = table.taps;
    width = output_width;
    left = right = 0;
    if (table.identity()) {
        return;
    }
    const int32_t last = table.first[width - 1];
    left = std::max(-table.first[0], 0);
    right = std::max(last + taps - source_width, 0);

    const float* by_output = table.weights.data();
    doubling = taps == 4 && std::equal(by_output + 2 * taps, by_output + width * taps, by_output);
    for (int x = 2; x < width && doubling; ++x) {
        doubling = table.first[x] == table.first[x - 2] + 1;
    }

    const int listed = doubling ? 2 : width;
    first.assign(table.first.begin(), table.first.begin() + listed);
    first.resize(round_up(listed, row_granule), last);
    weights.assign(first.size() * taps, 0);
    for (int x = 0; x < listed; ++x) {
        for (int tap = 0; tap < taps; ++tap) {
            weights[tap * first.size() + x] = by_output[x * taps + tap];
        }
    }
}

} // namespace s2vk
#endif
