#include "decode/pipe_reader.hpp"

#include <system_error>

namespace s2vk {
namespace {

platform::Pipe open_pipe(const std::string& name) {
    try {
        return platform::Pipe(name);
    } catch (const std::system_error& failure) {
        throw InputFault(failure.code().message());
    }
}

} // namespace

PipeReader::PipeReader(const std::string& name, AVIOInterruptCB interrupt)
    : interrupt_(interrupt), pipe_(open_pipe(name)) {
    constexpr int buffer_size = 1 << 16;
    auto* buffer = static_cast<uint8_t*>(allocated(av_malloc(buffer_size)));
    context_ = allocated(avio_alloc_context(buffer, buffer_size, 0, this, read, nullptr, nullptr));
}

PipeReader::~PipeReader() {
    av_free(context_->buffer);
    avio_context_free(&context_);
}

int PipeReader::read(void* self, uint8_t* data, int size) {
    auto& reader = *static_cast<PipeReader*>(self);
    constexpr std::chrono::milliseconds patience{50};
    try {
        while (reader.interrupt_.callback(reader.interrupt_.opaque) == 0) {
            if (const auto count = reader.pipe_.read(std::span(data, size), patience)) {
                return *count > 0 ? static_cast<int>(*count) : AVERROR_EOF;
            }
        }
    } catch (const std::system_error& failure) {
        return AVERROR(failure.code().value());
    }
    return AVERROR_EXIT;
}

} // namespace s2vk
