// The shared arithmetic's prelude for Highway: a `real` is one or more vectors. A kernel file
// includes this once for each target, between HWY_BEFORE_NAMESPACE and HWY_AFTER_NAMESPACE.

#include "arithmetic/cpp_keywords.h"
#include "arithmetic/parameters.h"

namespace s2vk::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::ScalableTag<float>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using IndexTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;

inline constexpr FloatTag floats;
inline constexpr WordTag words;
inline constexpr IndexTag indices;
inline constexpr int lanes = hn::MaxLanes(floats);

#if HWY_NATIVE_FMA

HWY_INLINE Floats fused_vector(Floats a, Floats b, Floats c) {
    return hn::MulAdd(a, b, c);
}

#else

/// The product is exact in float64. Rounding the sum to odd there keeps the second rounding, to
/// float32, from meeting a false tie.
template <class Doubles> HWY_INLINE Doubles fused_to_odd(Doubles a, Doubles b, Doubles c) {
    const hn::DFromV<Doubles> doubles;
    const hn::RebindToUnsigned<decltype(doubles)> bits;
    const Doubles product = a * b;
    const Doubles sum = product + c;
    const Doubles c_part = sum - product;
    const Doubles error = (product - (sum - c_part)) + (c - c_part);
    const auto inexact =
        hn::ShiftRight<63>(hn::BitCast(bits, hn::VecFromMask(doubles, error != hn::Zero(doubles))));
    const auto overshot = hn::ShiftRight<63>(hn::BitCast(bits, hn::Xor(sum, error))) & inexact;
    return hn::BitCast(doubles, (hn::BitCast(bits, sum) - overshot) | inexact);
}

[[gnu::noinline]] inline Floats fused_vector(Floats a, Floats b, Floats c) {
    const hn::RepartitionToWide<FloatTag> wide;
    const hn::Half<FloatTag> half;
    const auto lower = fused_to_odd(hn::PromoteLowerTo(wide, a), hn::PromoteLowerTo(wide, b),
                                    hn::PromoteLowerTo(wide, c));
    const auto upper = fused_to_odd(hn::PromoteUpperTo(wide, a), hn::PromoteUpperTo(wide, b),
                                    hn::PromoteUpperTo(wide, c));
    return hn::Combine(floats, hn::DemoteTo(half, upper), hn::DemoteTo(half, lower));
}

#endif

// GCC leaves friends out of the target that HWY_BEFORE_NAMESPACE sets.
#define S2VK_FRIEND friend HWY_ATTR HWY_INLINE

template <int... i> struct WordBundle {
    Words v[sizeof...(i)];

    S2VK_FRIEND WordBundle operator>>(const WordBundle& a, int bits) {
        return {hn::ShiftRightSame(a.v[i], bits)...};
    }
    S2VK_FRIEND WordBundle operator*(const WordBundle& a, uint32_t b) {
        return {hn::Mul(a.v[i], hn::Set(words, b))...};
    }
    S2VK_FRIEND WordBundle operator-(uint32_t a, const WordBundle& b) {
        return {hn::Sub(hn::Set(words, a), b.v[i])...};
    }
};

/// Neighbouring vectors, indexed by `i`. Each operation runs on all of them in turn, which gives
/// the processor independent work where the arithmetic is one long chain.
template <int... i> struct Bundle {
    using Word = WordBundle<i...>;
    struct Condition {
        hn::Mask<FloatTag> v[sizeof...(i)];
    };
    static constexpr int size = sizeof...(i) * lanes;

    Floats v[sizeof...(i)];

    Bundle() = default;
    HWY_INLINE Bundle(float value) : v{(void(i), hn::Set(floats, value))...} {}
    HWY_INLINE Bundle(decltype(void(i), Floats())... vectors) : v{vectors...} {}
    HWY_INLINE explicit Bundle(const Word& bits) : v{hn::BitCast(floats, bits.v[i])...} {}

    HWY_INLINE static Bundle load(const float* from) {
        return {hn::LoadU(floats, from + i * lanes)...};
    }
    HWY_INLINE void store(float* to) const { (hn::StoreU(v[i], floats, to + i * lanes), ...); }

    S2VK_FRIEND Bundle operator+(const Bundle& a, const Bundle& b) {
        return {hn::Add(a.v[i], b.v[i])...};
    }
    S2VK_FRIEND Bundle operator-(const Bundle& a, const Bundle& b) {
        return {hn::Sub(a.v[i], b.v[i])...};
    }
    S2VK_FRIEND Bundle operator*(const Bundle& a, const Bundle& b) {
        return {hn::Mul(a.v[i], b.v[i])...};
    }
    // The compiler folds this, unlike hn::Neg, into a fused multiply-add.
    S2VK_FRIEND Bundle negate(const Bundle& a) { return {Floats{-a.v[i].raw}...}; }
    S2VK_FRIEND Condition operator<(const Bundle& a, const Bundle& b) {
        return {hn::Lt(a.v[i], b.v[i])...};
    }
    S2VK_FRIEND Condition operator>(const Bundle& a, const Bundle& b) { return b < a; }

    S2VK_FRIEND Bundle fused(const Bundle& a, const Bundle& b, const Bundle& c) {
        return {fused_vector(a.v[i], b.v[i], c.v[i])...};
    }
    S2VK_FRIEND Bundle divide(const Bundle& a, const Bundle& b) {
        return {hn::Div(a.v[i], b.v[i])...};
    }
    S2VK_FRIEND Bundle rough_divide(const Bundle& a, const Bundle& b) { return divide(a, b); }
    S2VK_FRIEND Bundle select(const Condition& when, const Bundle& a, const Bundle& b) {
        return {hn::IfThenElse(when.v[i], a.v[i], b.v[i])...};
    }
    S2VK_FRIEND Bundle min(const Bundle& a, const Bundle& b) {
        return {hn::Min(a.v[i], b.v[i])...};
    }
    S2VK_FRIEND Bundle max(const Bundle& a, const Bundle& b) {
        return {hn::Max(a.v[i], b.v[i])...};
    }
    S2VK_FRIEND Bundle abs(const Bundle& a) { return {hn::Abs(a.v[i])...}; }
    S2VK_FRIEND Bundle copy_sign(const Bundle& magnitude, const Bundle& sign) {
        return {hn::CopySignToAbs(magnitude.v[i], sign.v[i])...};
    }
    S2VK_FRIEND Word to_word(const Bundle& a) { return {hn::BitCast(words, a.v[i])...}; }
};

template <int... i> HWY_INLINE Bundle<i...> from_word(const WordBundle<i...>& bits) {
    return Bundle<i...>(bits);
}

} // namespace s2vk::HWY_NAMESPACE
