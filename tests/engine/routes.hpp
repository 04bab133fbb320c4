#pragma once

#include <gmock/gmock.h>

#include "engine/session.hpp"
#include "support/check_values.hpp"
#include "support/pictures.hpp"
#include "vulkan/validated.hpp"

namespace s2vk::test {

/// One of the three ways from pictures to a score.
struct Route {
    const char* name;
    S2vkBackend backend;
    S2vkXyb xyb;

    [[nodiscard]] S2vkSettings settings() const {
        S2vkSettings settings = s2vk_default_settings();
        settings.backend = backend;
        settings.xyb = xyb;
        return settings;
    }
};

inline void PrintTo(const Route& route, std::ostream* out) {
    *out << route.name;
}

inline constexpr Route on_cpu{"cpu", S2VK_BACKEND_CPU, S2VK_XYB_CPU};
inline constexpr Route from_host_xyb{"xyb_cpu", S2VK_BACKEND_VULKAN, S2VK_XYB_CPU};
inline constexpr Route on_gpu{"xyb_gpu", S2VK_BACKEND_VULKAN, S2VK_XYB_GPU};

class EveryRoute : public Validated, public ::testing::WithParamInterface<Route> {
protected:
    S2vkSettings settings_ = GetParam().settings();
};

struct Pair {
    TestPicture reference;
    TestPicture distorted;

    explicit Pair(const CheckValue& check)
        : reference(check_picture(check.width, check.height, 1)),
          distorted(check_picture(check.width, check.height, check.step)) {}

    explicit Pair(const S2vkFormat& format, uint32_t seed = 1, double noise = 0.02,
                  Strides strides = {})
        : reference(scene_picture(format, seed, 0, strides)),
          distorted(scene_picture(format, seed, noise, strides)) {}

    [[nodiscard]] S2vkInputs inputs() const {
        return pair_of(reference.format(), distorted.format());
    }
    [[nodiscard]] S2vkSubmission submission() const {
        return submission_of(reference.picture(), distorted.picture());
    }
    [[nodiscard]] double score(const S2vkSettings& settings) const {
        return Session(settings, inputs()).score(submission());
    }
    [[nodiscard]] double score(Session& session) const {
        session.configure(inputs());
        return session.score(submission());
    }
};

/// The error that creating and configuring a context gives; empty if they succeed.
inline std::string start_up_error(const S2vkSettings& settings, const S2vkInputs& inputs) {
    try {
        const Session session(settings, inputs);
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

} // namespace s2vk::test
