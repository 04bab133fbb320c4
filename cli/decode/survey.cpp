#include "decode/survey.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>

extern "C" {
#include <libavutil/hash.h>
}

#include "decode/video_reader.hpp"
#include "pairing/clock.hpp"

namespace s2vk {
namespace {

/// Calls `take` with each frame's timing and packet size, in the order they are shown, until it
/// gives false.
template <class Take>
void for_each_packet(const Input& input, const std::stop_token& stop, Take take) {
    // Frames are reordered by less than this, and never across a key frame.
    constexpr size_t reordering = 64;
    std::multimap<int64_t, int> waiting;
    const auto give_all_but = [&](size_t kept) {
        for (; waiting.size() > kept; waiting.erase(waiting.begin())) {
            if (!take(input.stream.timing(waiting.begin()->first, 0), waiting.begin()->second)) {
                return false;
            }
        }
        return true;
    };
    const std::unique_ptr<Demuxer> demuxer = input.reopen();
    bool lacks_times = false;
    try {
        while (const AvPacket packet = stop.stop_requested() ? nullptr : demuxer->read(stop)) {
            lacks_times = lacks_times || packet->pts == AV_NOPTS_VALUE;
            if (!give_all_but(lacks_times || (packet->flags & AV_PKT_FLAG_KEY) != 0 ? 0
                                                                                    : reordering)) {
                return;
            }
            if ((packet->flags & AV_PKT_FLAG_DISCARD) == 0 && packet->size > 0) {
                waiting.emplace(lacks_times ? packet->dts : packet->pts, packet->size);
            }
        }
    } catch (const InputFault&) { // NOLINT(bugprone-empty-catch): the run itself reports it
    }
    give_all_but(0);
}

pairing::Clock plain_clock() {
    return {0, S2VK_SYNC_TIME, 0, {}};
}

} // namespace

PacketSurvey survey_packets(const Input& input, const std::stop_token& stop) {
    pairing::Clock clock = plain_clock();
    int64_t bytes = 0;
    bool is_steady = true;
    double last_tick = -1;
    for_each_packet(input, stop, [&](const S2vkTiming& timing, int size) {
        const double ticks = av_q2d(input.stream.frame_rate) *
                             static_cast<double>(clock.stamp(timing).time) / pairing::second;
        is_steady =
            is_steady && std::abs(ticks - std::round(ticks)) < 0.2 && ticks > last_tick + 0.5;
        last_tick = ticks;
        bytes += size;
        return true;
    });
    return {clock.arrived(), bytes, clock.seconds(), is_steady};
}

int64_t frame_at(const Input& input, pairing::Micros time) {
    if (input.is_live) {
        return av_rescale_q(time, {1, pairing::second}, av_inv_q(input.stream.mean_rate));
    }
    pairing::Clock clock = plain_clock();
    int64_t earlier = 0;
    const auto is_earlier = [&](const S2vkTiming& timing, int /*size*/) {
        earlier +=
            static_cast<int>(clock.stamp(timing).time < time - pairing::container_rounding / 2);
        return earlier == clock.arrived();
    };
    if (input.reading.filter.empty()) {
        for_each_packet(input, {}, is_earlier);
        return earlier;
    }
    VideoReader reader(input, input.reopen(), 0);
    for (auto frame = reader.next(); frame && is_earlier(frame->timing, 0);) {
        frame = reader.next();
    }
    return earlier;
}

std::string content_hash(const std::string& path) {
    constexpr int64_t piece_bytes = 1 << 16;
    constexpr int64_t most_pieces = 1024;
    const auto size = static_cast<int64_t>(std::filesystem::file_size(path));
    AVHashContext* made = nullptr;
    av_check(av_hash_alloc(&made, "murmur3"));
    const std::unique_ptr<AVHashContext, AvDeleter<av_hash_freep>> hash(made);
    av_hash_init(made);
    std::ifstream file(path, std::ios::binary);
    std::string piece(piece_bytes, '\0');
    for (int64_t index = 0; index < most_pieces && file; ++index) {
        file.seekg(std::max(index * piece_bytes, (size - piece_bytes) * index / (most_pieces - 1)));
        const std::streamsize count = file.read(piece.data(), piece_bytes).gcount();
        av_hash_update(made, reinterpret_cast<const uint8_t*>(piece.data()), count);
    }
    std::array<char, 2 * AV_HASH_MAX_SIZE + 1> text{};
    av_hash_final_hex(made, reinterpret_cast<uint8_t*>(text.data()), text.size());
    return text.data();
}

} // namespace s2vk
