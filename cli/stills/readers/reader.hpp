#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "stills/still.hpp"

namespace s2vk {

/// Gives a file's pictures as a viewer shows them. Failures are runtime errors with the cause.
class StillReader {
public:
    StillReader() = default;
    StillReader(const StillReader&) = delete;
    StillReader& operator=(const StillReader&) = delete;
    virtual ~StillReader() = default;

    [[nodiscard]] virtual bool is_animated() const = 0;
    virtual std::optional<Still> next() = 0;
};

/// For a file that holds one picture, which is decoded only once it is wanted.
class OneStill final : public StillReader {
public:
    explicit OneStill(std::function<Still()> decode) : decode_(std::move(decode)) {}

    [[nodiscard]] bool is_animated() const override { return false; }

    std::optional<Still> next() override {
        return decode_ ? std::optional(std::exchange(decode_, nullptr)()) : std::nullopt;
    }

private:
    std::function<Still()> decode_;
};

struct ReaderInput {
    Bytes bytes; ///< They outlast the reader.
    std::string path;
    int threads;
};

using OpenReader = std::unique_ptr<StillReader>(const ReaderInput& input);

OpenReader open_avif;
OpenReader open_heic;
OpenReader open_jpeg;
OpenReader open_jxl;
OpenReader open_png;
OpenReader open_webp;
/// For the lossless formats on whose pixels all decoders agree.
OpenReader open_with_ffmpeg;

template <auto release> struct Releaser {
    void operator()(auto* object) const { release(object); }
};

/// Owns an object of a C library.
template <class Object, auto release> using Owned = std::unique_ptr<Object, Releaser<release>>;

} // namespace s2vk
