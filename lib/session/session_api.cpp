#include <chrono>
#include <new>

#include "base/guard.hpp"
#include "pairing/refusal.hpp"
#include "report/run_log.hpp"
#include "report/settings.hpp"
#include "session/notes.hpp"
#include "session/session.hpp"

namespace s2vk {
namespace {

pairing::Settings pairing_settings(const S2vkSessionSettings& settings) {
    require(settings.subsample >= 0, "the subsampling step must not be negative");
    require(settings.window.first >= 0 &&
                (settings.window.end == 0 || settings.window.end > settings.window.first),
            "the window must end after it starts");
    std::vector landmarks(settings.distorted_landmarks,
                          settings.distorted_landmarks + settings.distorted_count);
    landmarks.push_back(settings.reference_landmarks);
    return {.distorted_count = settings.distorted_count,
            .sync = settings.sync,
            .offset = settings.offset,
            .subsample = std::max(settings.subsample, 1),
            .shortest = settings.shortest != 0,
            .window = settings.window,
            .landmarks = std::move(landmarks)};
}

} // namespace

/// A session with its logs, in the terms of the C API.
class LoggedSession {
public:
    LoggedSession(const S2vkSessionSettings& settings, S2vkLog& log)
        : settings_(settings), log_(log), scorer_(settings.engine),
          session_(pairing_settings(settings), scorer_, settings.align) {}

    void push(int input, const S2vkFrame& frame, std::shared_ptr<void> owner) {
        const auto [num, den] = frame.timing.time_base;
        require(num > 0 && den > 0, "a frame's time base must be positive");
        require(frame.picture.vulkan != nullptr || frame.picture.planes[0] != nullptr,
                "a frame has no picture");
        auto picture = std::make_shared<Picture>(frame.format, frame.picture, std::move(owner));
        if (settings_.download != nullptr) {
            picture->download = [this, handle = frame.handle] {
                S2vkPicture host{};
                if (settings_.download(settings_.opaque, handle, &host) < 0) {
                    throw Error(S2VK_ERROR_DEVICE, "a Vulkan frame could not be downloaded");
                }
                return host;
            };
        }
        session_.push(number_of(input), std::move(picture), frame.timing, frame.unscored != 0);
    }

    void end(int input) { session_.end(number_of(input)); }

    S2vkStatus pull(S2vkPace pace, S2vkSessionRow& row, int& needed) {
        output_.reset();
        auto step = session_.pull(pace);
        if (const auto* needs = std::get_if<Session::Needs>(&step)) {
            needed = public_number(needs->input);
            return S2VK_AGAIN;
        }
        auto* output = std::get_if<Session::Output>(&step);
        if (output == nullptr) {
            is_done_ = true;
            return S2VK_EMPTY;
        }
        if (output->follows_change) {
            log_.run().describe(*scorer_.setup());
        }
        if (output->has_scores()) {
            log_.run().add(output->row);
            ++rows_;
        }
        row = public_row(output_.emplace(std::move(*output)));
        return S2VK_OK;
    }

    void finish() {
        const pairing::Pairer& pairer = session_.pairer();
        if (rows_ == 0 && scorer_.setup() != nullptr) {
            log_.run().describe(*scorer_.setup());
        }
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
        // An interrupt ends the inputs as their files would, so only a window can tell.
        const Totals totals{pairer.tallies(), static_cast<double>(rows_) / elapsed.count(),
                            !is_done_ || (settings_.window.end > 0 && !pairer.covers_window())};
        log_.run().finish(totals);

        // A segment's counts mean something only once they are added up.
        const bool is_whole = settings_.window.first == 0 && settings_.window.end == 0;
        for (int input = 0; is_whole && input < settings_.distorted_count; ++input) {
            for (const S2vkNote& note : notes_of(input, totals.inputs[input])) {
                tell(note);
            }
        }
        for (const S2vkNote& note : notes_of_subsampling(settings_.subsample)) {
            tell(note);
        }
    }

    std::string tell(S2vkNote note) const {
        std::string text =
            word(note, input_name(note.input, settings_.distorted_count), Syntax::filter);
        note.text = text.c_str();
        note.input = public_number(note.input);
        if (settings_.note != nullptr) {
            settings_.note(settings_.opaque, &note);
        }
        return text;
    }

private:
    [[nodiscard]] int number_of(int input) const {
        require(input >= S2VK_REFERENCE && input < settings_.distorted_count, "no such input");
        return input == S2VK_REFERENCE ? settings_.distorted_count : input;
    }

    [[nodiscard]] int public_number(int input) const {
        return input == settings_.distorted_count ? S2VK_REFERENCE : input;
    }

    [[nodiscard]] S2vkSessionRow public_row(const Session::Output& output) const {
        S2vkSessionRow row{};
        row.row.time = output.row.time;
        std::ranges::copy(output.row.pairs, row.row.pairs);
        const Pictures& pictures = output.scored.pictures;
        for (int input = 0; input < settings_.distorted_count; ++input) {
            row.handles[input] = pictures[input] ? pictures[input]->owner.get() : nullptr;
        }
        if (!output.scored.heat_map.empty()) {
            row.heat_map = output.scored.heat_map.data();
            row.heat_map_width = pictures.back()->format.width;
            row.heat_map_height = pictures.back()->format.height;
        }
        return row;
    }

    S2vkSessionSettings settings_;
    S2vkLog& log_;
    Scorer scorer_;
    Session session_;
    std::optional<Session::Output> output_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    int64_t rows_ = 0;
    bool is_done_ = false;
};

} // namespace s2vk

struct S2vkSession {
    S2vkLog log;
    std::unique_ptr<s2vk::LoggedSession> logged;
    void (*release)(void* opaque, void* handle) = nullptr;
    void* opaque = nullptr;
    std::string error;
    S2vkStatus failure = S2VK_OK;
};

namespace {

template <class Body> S2vkStatus call_session(S2vkSession* session, Body&& body) {
    if (session == nullptr || session->failure != S2VK_OK) {
        return session != nullptr ? session->failure : S2VK_ERROR_INVALID;
    }
    const S2vkStatus status = s2vk::guarded(session->error, [&] {
        try {
            return body();
        } catch (const s2vk::pairing::Refusal& refusal) {
            throw s2vk::Error(refusal.status(), session->logged->tell(refusal.note()));
        }
    });
    session->failure = std::min(status, S2VK_OK);
    return status;
}

} // namespace

S2vkStatus s2vk_session_open(const S2vkSessionSettings* settings, S2vkSession** session) {
    if (session == nullptr) {
        return S2VK_ERROR_INVALID;
    }
    S2vkSession* opened = *session = new (std::nothrow) S2vkSession;
    if (opened == nullptr) {
        return S2VK_ERROR_MEMORY;
    }
    return call_session(opened, [&] {
        const S2vkSessionSettings& given = s2vk::required(settings);
        opened->release = given.release;
        opened->opaque = given.opaque;
        opened->log.open({.sinks = given.sinks,
                          .sink_count = given.sink_count,
                          .distorted_count = given.distorted_count,
                          .mode = given.engine.mode,
                          .chroma = given.engine.chroma,
                          .sync = s2vk::sync_name(given.sync),
                          .offset = given.offset,
                          .subsample = given.subsample,
                          .segment = given.window});
        opened->logged = std::make_unique<s2vk::LoggedSession>(given, opened->log);
    });
}

void s2vk_session_close(S2vkSession* session) {
    delete session;
}

const char* s2vk_session_error(const S2vkSession* session) {
    return session != nullptr ? session->error.c_str() : "out of memory";
}

S2vkStatus s2vk_session_push(S2vkSession* session, int input, const S2vkFrame* frame) {
    if (session == nullptr || frame == nullptr) {
        return call_session(session, [&] { s2vk::required(frame); });
    }
    std::shared_ptr<void> owner;
    const S2vkStatus status = s2vk::guarded(session->error, [&] {
        owner = {frame->handle,
                 [release = session->release, opaque = session->opaque](void* handle) {
                     if (release != nullptr) {
                         release(opaque, handle);
                     }
                 }};
    });
    return status != S2VK_OK ? status : call_session(session, [&] {
        session->logged->push(input, *frame, std::move(owner));
    });
}

S2vkStatus s2vk_session_end(S2vkSession* session, int input) {
    return call_session(session, [&] { session->logged->end(input); });
}

S2vkStatus s2vk_session_pull(S2vkSession* session, S2vkPace pace, S2vkSessionRow* row,
                             int* needed) {
    return call_session(session, [&] {
        return session->logged->pull(pace, s2vk::required(row), s2vk::required(needed));
    });
}

S2vkStatus s2vk_session_finish(S2vkSession* session) {
    return call_session(session, [&] { session->logged->finish(); });
}

S2vkLog* s2vk_session_log(S2vkSession* session) {
    return session != nullptr ? &session->log : nullptr;
}
