#pragma once

namespace s2vk::vulkan {

/// How the planes of little weight are stored, where their values fit in 16 bits.
enum class Storage { bits16, packed, float32 };

enum class Fma {
    plain,    ///< GLSL's, which a driver may split.
    promised, ///< That of VK_KHR_shader_fma, which it may not.
    emulated, ///< In float64.
};

/// A way to run the shaders. All give the same scores on a device that runs them rightly.
struct Variant {
    bool converts = true; ///< The device makes the XYB; otherwise the host uploads it.
    Fma fma = Fma::plain;
    Storage storage = Storage::packed;
};

} // namespace s2vk::vulkan
