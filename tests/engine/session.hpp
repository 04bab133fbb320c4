#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "ssimulacra2_vk.h"

namespace s2vk::test {

inline S2vkInputs pair_of(const S2vkFormat& reference, const S2vkFormat& distorted) {
    return {.reference = reference, .distorted = {distorted}, .distorted_count = 1, .on_device = 0};
}

inline S2vkSubmission submission_of(const S2vkPicture& reference, const S2vkPicture& distorted) {
    S2vkSubmission submission{};
    submission.reference = reference;
    submission.distorted[0] = distorted;
    return submission;
}

/// A configured context, used only through the C API. Failures are thrown.
class Session {
public:
    Session(S2vkSettings settings, const S2vkInputs& inputs) {
        settings.message_opaque = &messages;
        settings.message = [](void* opaque, S2vkSeverity /*severity*/, const char* text) {
            static_cast<std::string*>(opaque)->append(text).append("\n");
        };
        S2vkContext* context = nullptr;
        const S2vkStatus status = s2vk_create(&settings, &context);
        context_.reset(context);
        check(status);
        configure(inputs);
    }

    [[nodiscard]] S2vkContext* context() const { return context_.get(); }
    [[nodiscard]] const S2vkSetup& setup() const { return *s2vk_setup(context()); }

    void configure(const S2vkInputs& inputs) const { check(s2vk_configure(context(), &inputs)); }

    [[nodiscard]] S2vkBuffer lend(int input) const {
        S2vkBuffer buffer;
        check(s2vk_lend_buffer(context(), input, &buffer));
        return buffer;
    }

    /// False when the context is full.
    bool submit(const S2vkSubmission& submission) {
        return check(s2vk_submit(context(), &submission)) == S2VK_OK;
    }

    S2vkResult receive() {
        S2vkResult result{};
        check(s2vk_receive(context(), 1, &result));
        return result;
    }

    std::vector<S2vkResult> drain() {
        std::vector<S2vkResult> results;
        for (S2vkResult result; check(s2vk_receive(context(), 1, &result)) == S2VK_OK;) {
            results.push_back(result);
        }
        return results;
    }

    /// The first score of one submission, with nothing else in flight.
    double score(const S2vkSubmission& submission) {
        submit(submission);
        return receive().scores[0].score;
    }

    std::string messages;

private:
    S2vkStatus check(S2vkStatus status) const {
        if (status < 0) {
            throw Error(status, s2vk_error(context()));
        }
        return status;
    }

    std::unique_ptr<S2vkContext, decltype(&s2vk_destroy)> context_{nullptr, s2vk_destroy};
};

} // namespace s2vk::test
