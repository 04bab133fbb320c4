#include "support/scalar_model.hpp"

#include <bit>
#include <cmath>
#include <span>

#include "metric/score.hpp"

namespace s2vk::test::model {
namespace {

using std::fma;

template <class Real> using Planes = std::array<Plane<Real>, 3>;

template <class Real, class Function> Plane<Real> generate(Size size, const Function& value_at) {
    Plane<Real> plane(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            plane.at(x, y) = value_at(x, y);
        }
    }
    return plane;
}

float horner(const std::array<float, 5>& coefficients, float x) {
    float sum = coefficients[4];
    for (int power = 3; power >= 0; --power) {
        sum = fma(sum, x, coefficients[power]);
    }
    return sum;
}

float srgb(float e) {
    if (e <= 0.04045F) {
        return e * (1 / 12.92F);
    }
    return horner({2.200248328e-04, 1.043637593e-02, 1.624820318e-01, 7.961564959e-01,
                   8.210152774e-01},
                  e) /
           horner({2.631846970e-01, 1.076976492e+00, 4.987528350e-01, -5.512498495e-02,
                   6.521209011e-03},
                  e);
}

constexpr float root_of_bias = 0.155954197F;

float biased_root(float t) {
    const float third = 1.0F / 3;
    const uint32_t exponent = std::bit_cast<uint32_t>(t) >> 23;
    float r = t == 0 ? 0 : std::bit_cast<float>(0x54800000 - exponent * 0x002AAAAA);
    for (int round = 0; round < 3; ++round) {
        r = fma(-(third * t), (r * r) * (r * r), 4.0F / 3 * r);
    }
    r = fma(third, fma(-t, (r * r) * (r * r), r), r);
    return fma(r * r, t, -root_of_bias);
}

double biased_root(double t) {
    return std::cbrt(t) - root_of_bias;
}

template <class Real> Planes<Real> xyb_of(const Planes<Real>& linear) {
    constexpr Real cones[3][3] = {{0.300000012, 0.621999979, 0.0780000016},
                                  {0.230000004, 0.691999972, 0.0780000016},
                                  {0.243422687, 0.204767451, 0.551809847}};
    Planes<Real> xyb = linear;
    for (size_t i = 0; i < linear[0].values.size(); ++i) {
        Real root[3];
        for (int cone = 0; cone < 3; ++cone) {
            Real t = 0.00379307335;
            for (int channel = 2; channel >= 0; --channel) {
                t = fma(cones[cone][channel], linear[channel].values[i], t);
            }
            root[cone] = biased_root(std::max<Real>(t, 0));
        }
        const Real y = Real(0.5) * (root[0] + root[1]);
        xyb[0].values[i] = (Real(0.5) * (root[0] - root[1])) * 14 + Real(0.42);
        xyb[1].values[i] = y + Real(0.01);
        xyb[2].values[i] = (root[2] - y) + Real(0.55);
    }
    return xyb;
}

template <class Real> Planes<Real> half_of(const Planes<Real>& linear) {
    Planes<Real> half;
    std::ranges::transform(linear, half.begin(), [](const Plane<Real>& p) {
        return generate<Real>(size_at_scale(p.size, 1), [&](int x, int y) {
            return (((p.at(2 * x, 2 * y) + p.clamped(2 * x + 1, 2 * y)) +
                     p.clamped(2 * x, 2 * y + 1)) +
                    p.clamped(2 * x + 1, 2 * y + 1)) /
                   4;
        });
    });
    return half;
}

constexpr double resonator_gain[3] = {0.055295235726086633, -0.058836687026949989,
                                      0.012955819110517063};
constexpr double resonator_feedback[3] = {1.9021130325903071, 1.1755705045849463,
                                          1.2246467991473532e-16};

/// One resonator's outputs. Index 0 is position -6, so the first two are its resting state.
std::vector<float> resonate(int resonator, std::span<const float> line, bool is_row) {
    const double n = resonator_gain[resonator];
    const double d = resonator_feedback[resonator];
    const double a[4] = {n, d * n, d * d * n - n, d * d * d * n - 2 * d * n};
    const double c[4] = {d, d * d - 1, d * d * d - 2 * d, d * d * d * d - 3 * d * d + 1};
    const double e[4] = {-1, -d, 1 - d * d, 2 * d - d * d * d};
    const auto single = [](double value) { return static_cast<float>(value); };
    const int length = static_cast<int>(line.size());
    const auto u = [&](int i) {
        return (i >= 6 ? line[i - 6] : 0) + (i + 4 < length ? line[i + 4] : 0);
    };

    std::vector<float> out = {0, 0};
    for (int i = -4; i < length; i = static_cast<int>(out.size()) - 6) {
        const float p = out[i + 5];
        const float q = out[i + 4];
        if (!is_row) {
            out.push_back(fma(single(n), u(i), fma(single(d), p, -q)));
        } else if (i < 8 || i >= length - 7) {
            out.push_back(fma(single(d), p, u(i) * single(n) - q));
        } else {
            for (int j = 0; j < 4; ++j) {
                float sum = u(i) * single(a[j]);
                for (int m = 1; m <= j; ++m) {
                    sum = fma(single(a[j - m]), u(i + m), sum);
                }
                out.push_back(fma(single(c[j]), p, fma(single(e[j]), q, sum)));
            }
        }
    }
    return out;
}

std::vector<float> blur_line(std::span<const float> line, bool is_row) {
    const std::array out = {resonate(0, line, is_row), resonate(1, line, is_row),
                            resonate(2, line, is_row)};
    std::vector<float> blurred(line.size());
    for (size_t i = 0; i < line.size(); ++i) {
        blurred[i] = out[0][i + 6] + (out[1][i + 6] + out[2][i + 6]);
    }
    return blurred;
}

std::vector<double> blur_line(std::span<const double> line, bool /*is_row*/) {
    constexpr double taps[5] = {0.26462110548819862, 0.21292859201042227, 0.10933537277746037,
                                0.036011114658364388, 0.0094143678096537068};
    const int length = static_cast<int>(line.size());
    std::vector<double> blurred(length);
    for (int i = 0; i < length; ++i) {
        for (int j = std::max(i - 4, 0); j < std::min(i + 5, length); ++j) {
            blurred[i] += taps[std::abs(j - i)] * line[j];
        }
    }
    return blurred;
}

/// Blurs the rows, and gives them back as columns.
template <class Real> Plane<Real> blur_and_turn(const Plane<Real>& plane, bool is_row) {
    Plane<Real> turned({plane.size.height, plane.size.width});
    for (int y = 0; y < plane.size.height; ++y) {
        const size_t width = plane.size.width;
        const auto line = blur_line(std::span(plane.values).subspan(y * width, width), is_row);
        for (int x = 0; x < plane.size.width; ++x) {
            turned.at(y, x) = line[x];
        }
    }
    return turned;
}

template <class Real> Plane<Real> blur_of(const Plane<Real>& plane) {
    return blur_and_turn(blur_and_turn(plane, true), false);
}

template <class Real> Plane<Real> blurred_product(const Plane<Real>& a, const Plane<Real>& b) {
    return blur_of(generate<Real>(a.size, [&](int x, int y) { return a.at(x, y) * b.at(x, y); }));
}

/// By MapKind.
template <class Real> Planes<double> error_maps(const Plane<Real>& a, const Plane<Real>& b) {
    const Plane<Real> mean_a = blur_of(a);
    const Plane<Real> mean_b = blur_of(b);
    const Plane<Real> aa = blurred_product(a, a);
    const Plane<Real> bb = blurred_product(b, b);
    const Plane<Real> ab = blurred_product(a, b);
    Planes<double> maps;
    maps.fill(Plane<double>(a.size));
    for (size_t i = 0; i < a.values.size(); ++i) {
        const Real ma = mean_a.values[i];
        const Real mb = mean_b.values[i];
        const Real luma = 1 - (ma - mb) * (ma - mb);
        const Real numerator = 2 * (ab.values[i] - ma * mb) + Real(0.0009);
        const Real denominator =
            ((aa.values[i] - ma * ma) + (bb.values[i] - mb * mb)) + Real(0.0009);
        const double g =
            (1.0 + std::abs(b.values[i] - mb)) / (1.0 + std::abs(a.values[i] - ma)) - 1;
        maps[map_structure].values[i] = std::max(0.0, 1.0 - (luma * numerator) / denominator);
        maps[map_artifact].values[i] = std::max(0.0, g);
        maps[map_detail_loss].values[i] = std::max(0.0, -g);
    }
    return maps;
}

/// The weights and the last formula are the library's; the check values vouch for them.
template <class Real> double score_of(Planes<Real> reference, Planes<Real> distorted) {
    const Plan plan = make_plan(reference[0].size, S2VK_MODE_REFERENCE);
    std::vector<PlaneSums> sums(plan.planes.size());
    for (int scale = 0; scale < plan.scales; ++scale) {
        const Planes<Real> a = xyb_of(reference);
        const Planes<Real> b = xyb_of(distorted);
        for (const Channel channel : {channel_x, channel_y, channel_b}) {
            const int plane = plan.find(channel, scale);
            const Planes<double> maps = error_maps(a[channel], b[channel]);
            for (int map = 0; map < map_count && plane >= 0; ++map) {
                for (const double error : maps[map].values) {
                    sums[plane].first[map] += error;
                    sums[plane].fourth[map] += (error * error) * (error * error);
                }
            }
        }
        reference = half_of(reference);
        distorted = half_of(distorted);
    }
    return s2vk::score(plan, sums).score;
}

Planes<double> widen(const Image& image) {
    Planes<double> wide;
    std::ranges::transform(image, wide.begin(), [](const Plane<float>& plane) {
        return generate<double>(plane.size, [&](int x, int y) { return plane.at(x, y); });
    });
    return wide;
}

} // namespace

Image srgb_to_linear(const TestPicture& picture, float background) {
    const S2vkFormat& format = picture.format();
    const auto signal = [&](int component, int x, int y) {
        const auto highest = static_cast<float>((1 << format.components[component].depth) - 1);
        return static_cast<float>(picture.code(component, x, y)) * (1 / highest);
    };
    Image linear;
    for (int channel = 0; channel < 3; ++channel) {
        linear[channel] = generate<float>({format.width, format.height}, [&](int x, int y) {
            const float e = signal(format.model == S2VK_MODEL_GRAY ? 0 : channel, x, y);
            const float a = format.has_alpha ? signal(3, x, y) : 1;
            return srgb((a * e) + ((1 - a) * background));
        });
    }
    return linear;
}

Image halve(const Image& linear) {
    return half_of(linear);
}

Image to_xyb(const Image& linear) {
    return xyb_of(linear);
}

Plane<float> blur(const Plane<float>& plane) {
    return blur_of(plane);
}

Plane<double> structure_map(const Plane<float>& reference, const Plane<float>& distorted) {
    return error_maps(reference, distorted)[map_structure];
}

double score(const Image& reference, const Image& distorted) {
    return score_of(reference, distorted);
}

double formula_score(const Image& reference, const Image& distorted) {
    return score_of(widen(reference), widen(distorted));
}

} // namespace s2vk::test::model
