#include "scoring/recorder.hpp"

#include "logs/merge.hpp"
#include "report/settings.hpp"

namespace s2vk {

Recorder::Recorder(const ScoreRequest& request, size_t encodes, std::span<const S2vkLogSink> sinks,
                   std::shared_future<Json> more_settings, Console& console)
    : request_(request), more_settings_(std::move(more_settings)), console_(console),
      log_(sinks, encodes) {}

void Recorder::start(const pairing::Settings& pairing, bool may_start_again) {
    settings_ = std::make_unique<RunLog>(S2vkLogSettings{.sinks = nullptr,
                                                         .sink_count = 0,
                                                         .distorted_count = pairing.distorted_count,
                                                         .mode = request_.engine.mode,
                                                         .chroma = request_.engine.chroma,
                                                         .sync = sync_name(pairing.sync),
                                                         .offset = pairing.offset,
                                                         .subsample = pairing.subsample,
                                                         .segment = pairing.window});
    record_ = {};
    repeats_ = 0;
    is_holding_ = may_start_again;
    console_.count_rows(0);
}

void Recorder::rewind() {
    repeats_ = record_.rows.size();
}

void Recorder::describe(const S2vkSetup& setup) {
    settings_->describe(setup);
}

void Recorder::add(Row row, bool is_confirmed) {
    if (repeats_ > 0) {
        --repeats_;
        return;
    }
    settings_->add(row);
    record_.rows.push_back(std::move(row));
    console_.count_rows(std::ssize(record_.rows));
    is_holding_ = is_holding_ && !is_confirmed;
    if (!is_holding_ && (log_.started() || more_settings_.wait_for(std::chrono::seconds(0)) ==
                                               std::future_status::ready)) {
        write();
    }
}

void Recorder::write() {
    if (record_.settings.is_null()) {
        record_.settings = settings_->log().settings();
        record_.settings.update(more_settings_.get());
        log_.set_settings(record_.settings);
    }
    while (written_ < record_.rows.size()) {
        log_.add(record_.rows[written_++]);
    }
}

void Recorder::end_logs() {
    write();
    record_.changes = settings_->log().changes();
    record_.totals.fps = console_.rows_per_second();
    record_.has_summary = true;
    finish_log(log_, record_);
}

Record Recorder::finish(const Outcome& outcome) {
    record_.totals = {
        .inputs = outcome.tallies, .cut_short = !outcome.faults.empty(), .faults = outcome.faults};
    end_logs();
    return std::move(record_);
}

void Recorder::abandon() {
    if (!record_.rows.empty()) {
        end_logs();
    }
}

} // namespace s2vk
