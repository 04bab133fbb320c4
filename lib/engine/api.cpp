#include <memory>
#include <new>

#include "base/guard.hpp"
#include "engine/context.hpp"

struct S2vkContext {
    std::unique_ptr<s2vk::Context> engine;
    std::string error;
    S2vkStatus lasting_failure = S2VK_OK;
};

namespace {

using s2vk::required;

/// A refused argument leaves the context usable; a failure of the device or of memory does not.
template <class Body> S2vkStatus call(S2vkContext* context, Body&& body) {
    if (context == nullptr || context->lasting_failure != S2VK_OK) {
        return context != nullptr ? context->lasting_failure : S2VK_ERROR_INVALID;
    }
    const S2vkStatus status = s2vk::guarded(context->error, [&] { return body(*context->engine); });
    if (status == S2VK_ERROR_DEVICE || status == S2VK_ERROR_MEMORY) {
        context->lasting_failure = status;
    }
    return status;
}

} // namespace

const char* s2vk_version() {
    return S2VK_VERSION;
}

S2vkSettings s2vk_default_settings() {
    S2vkSettings settings{};
    settings.mode = S2VK_MODE_AUTO;
    return settings;
}

S2vkStatus s2vk_create(const S2vkSettings* settings, S2vkContext** context) {
    if (context == nullptr) {
        return S2VK_ERROR_INVALID;
    }
    S2vkContext* created = *context = new (std::nothrow) S2vkContext;
    if (created == nullptr) {
        return S2VK_ERROR_MEMORY;
    }
    created->lasting_failure = s2vk::guarded(created->error, [&] {
        created->engine = std::make_unique<s2vk::Context>(required(settings));
    });
    return created->lasting_failure;
}

void s2vk_destroy(S2vkContext* context) {
    delete context;
}

const char* s2vk_error(const S2vkContext* context) {
    return context != nullptr ? context->error.c_str() : "out of memory";
}

S2vkStatus s2vk_configure(S2vkContext* context, const S2vkInputs* inputs) {
    return call(context, [&](s2vk::Context& engine) { engine.configure(required(inputs)); });
}

const S2vkSetup* s2vk_setup(const S2vkContext* context) {
    return context != nullptr && context->engine ? context->engine->setup() : nullptr;
}

S2vkStatus s2vk_submit(S2vkContext* context, const S2vkSubmission* submission) {
    return call(context,
                [&](s2vk::Context& engine) { return engine.submit(required(submission)); });
}

S2vkStatus s2vk_receive(S2vkContext* context, int wait, S2vkResult* result) {
    return call(context,
                [&](s2vk::Context& engine) { return engine.receive(wait != 0, required(result)); });
}

S2vkStatus s2vk_flush(S2vkContext* context) {
    return call(context, [](s2vk::Context& engine) { engine.flush(); });
}

S2vkStatus s2vk_lend_buffer(S2vkContext* context, int input, S2vkBuffer* buffer) {
    return call(context, [&](s2vk::Context& engine) {
        S2vkBuffer& lent = required(buffer);
        lent = engine.lend(input);
    });
}

S2vkStatus s2vk_thumbnail(S2vkContext* context, const S2vkFormat* format,
                          const S2vkPicture* picture, int wait, S2vkThumbnail* thumbnail) {
    return call(context, [&](s2vk::Context& engine) {
        return engine.thumbnail(required(format), required(picture), wait != 0,
                                required(thumbnail));
    });
}

int s2vk_list_devices(const char* driver, void (*found)(void*, const S2vkDeviceInfo*),
                      void* opaque) {
    int count = 0;
    std::string why_none;
    s2vk::guarded(why_none, [&] {
        count = s2vk::list_devices(driver, [&](const S2vkDeviceInfo& device) {
            if (found != nullptr) {
                found(opaque, &device);
            }
        });
    });
    return count;
}
