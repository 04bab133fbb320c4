#pragma once

#include "decode/libav.hpp"
#include "platform/pipe.hpp"

namespace s2vk {

/// Reads a pipe for FFmpeg. Unlike FFmpeg's own, it can be stopped while the writer is silent.
class PipeReader {
public:
    /// "-" is standard input.
    PipeReader(const std::string& name, AVIOInterruptCB interrupt);
    PipeReader(const PipeReader&) = delete;
    PipeReader& operator=(const PipeReader&) = delete;
    ~PipeReader();

    [[nodiscard]] AVIOContext* context() const { return context_; }

private:
    static int read(void* self, uint8_t* data, int size);

    AVIOInterruptCB interrupt_;
    platform::Pipe pipe_;
    AVIOContext* context_ = nullptr;
};

} // namespace s2vk
