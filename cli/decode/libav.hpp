#pragma once

#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <utility>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/hwcontext.h>
#include <libavutil/pixdesc.h>

#include "frame_format.h"
}

/// Ownership, errors and messages of FFmpeg's libraries.
namespace s2vk {

template <auto Free> struct AvDeleter {
    template <class Object> void operator()(Object* object) const { Free(&object); }
};

using AvBuffer = std::unique_ptr<AVBufferRef, AvDeleter<av_buffer_unref>>;
using AvCodec = std::unique_ptr<AVCodecContext, AvDeleter<avcodec_free_context>>;
using AvFrame = std::unique_ptr<AVFrame, AvDeleter<av_frame_free>>;
using AvPacket = std::unique_ptr<AVPacket, AvDeleter<av_packet_free>>;

/// What is wrong with an input, without its name.
class InputFault : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// Throws an InputFault for a negative status, with what FFmpeg said of it.
int av_check(int status);

template <class Object> Object* allocated(Object* object) {
    if (object == nullptr) {
        throw std::bad_alloc();
    }
    return object;
}

inline AvFrame new_frame() {
    return AvFrame(allocated(av_frame_alloc()));
}

/// FFmpeg's messages go to standard error only if `verbose`.
void capture_av_messages(bool verbose);

/// The first error that FFmpeg has logged on this thread since the last call.
std::string take_av_error();

} // namespace s2vk
