#pragma once

#include <deque>

#include "decode/input.hpp"

namespace s2vk {

/// An input cannot be decoded in segments, or has not decoded as its packets foretold.
class NeedsOnePass : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// The packets from one key frame up to the next, in decoding order. Each is its own `opaque`.
struct Gop {
    int64_t number = 0;
    std::vector<AvPacket> packets;
    bool is_suspect = false; ///< Of damage, which only software would report.
};

/// A frame before it is decoded.
struct CodedFrame {
    std::shared_ptr<const Gop> gop;
    std::shared_ptr<const Gop> earlier_gop; ///< Where it is shown before its own key frame.
    size_t packet = 0;
    int lead = 0; ///< Frames that would be decoded only to get to this one.
    S2vkTiming timing{};

    [[nodiscard]] const Gop& first_gop() const { return earlier_gop ? *earlier_gop : *gop; }
    [[nodiscard]] const AVPacket& own_packet() const { return *gop->packets[packet]; }
};

/// Foretells an input's frames, in the order they are shown, from its packets alone. It reads the
/// file once from its start, since seeking is inexact in many containers.
class FrameIndex {
public:
    /// Throws NeedsOnePass for an input whose packets cannot tell, here or when they come.
    /// Intra codecs can be indexed too, but hardware need not decode them exactly.
    FrameIndex(const Input& input, std::unique_ptr<Demuxer> demuxer, bool allows_intra = false);

    /// Throws for the reasons that need no packet.
    static void check(const Input& input, bool allows_intra = false);

    /// Null past the end.
    const CodedFrame* peek(size_t ahead = 0);
    std::optional<CodedFrame> next();

private:
    [[noreturn]] void refuse(const std::string& reason) const;
    AvPacket read();
    void read_gop();

    const Input& input_;
    std::unique_ptr<Demuxer> demuxer_;
    AvPacket next_key_;
    std::shared_ptr<const Gop> last_gop_;
    std::deque<CodedFrame> frames_;
};

} // namespace s2vk
