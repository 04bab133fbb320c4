#include "report/output_file.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "platform/files.hpp"

namespace s2vk {
namespace {

/// Such as a video, which lands here when an option's value is forgotten in front of it.
bool holds_more_than_text(const std::string& path) {
    const int descriptor = platform::open_file(path, platform::Access::read);
    if (descriptor < 0) {
        return false;
    }
    std::string start(4096, '\0');
    start.resize(std::max<int64_t>(platform::read_some(descriptor, start), 0));
    platform::close_file(descriptor);
    return start.starts_with("YUV4MPEG") ||
           std::ranges::any_of(start, [](unsigned char byte) { return byte < '\t'; });
}

} // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
    if (path_ == "-") {
        descriptor_ = platform::duplicate_standard_output();
    } else {
        descriptor_ = platform::open_file(path_, platform::Access::write_new);
        created_ = descriptor_ >= 0;
        if (!created_ && errno == EEXIST) {
            descriptor_ = platform::open_file(path_, platform::Access::write);
        }
    }
    if (descriptor_ < 0) {
        fail(errno);
    }
    rewritable_ = path_ != "-" && platform::regular_file_size(descriptor_);
    if (rewritable_ && holds_more_than_text(path_)) {
        platform::close_file(descriptor_);
        throw Error(S2VK_ERROR_IO,
                    "will not replace '" + path_ +
                        "', which is not a text file; remove it or give another name");
    }
}

OutputFile::~OutputFile() {
    if (descriptor_ < 0) {
        return;
    }
    platform::close_file(descriptor_);
    if (created_ && size_ == 0) {
        platform::remove_file(path_);
    }
}

void OutputFile::append(std::string_view text, std::string_view ending) {
    if (!rewritable_) {
        if (!write_all(text)) {
            fail(errno);
        }
        return;
    }
    if (size_ == 0 && !platform::resize_file(descriptor_, 0)) {
        fail(errno);
    }
    if (!write_all(std::string(text).append(ending))) {
        const int cause = errno;
        platform::resize_file(descriptor_, size_ + std::ssize(ending_));
        std::ignore = write_all(ending_);
        fail(cause);
    }
    size_ += std::ssize(text);
    ending_ = ending;
}

// In place, not by renaming, which would lose links and permissions. The new text goes after the
// old first, so that the old is overwritten only once there is known to be room.
void OutputFile::replace(std::string_view text) {
    const std::optional<int64_t> old_size = platform::regular_file_size(descriptor_);
    if (rewritable_ && old_size && *old_size < std::ssize(text)) {
        size_ = *old_size;
        const bool has_room = write_all(text.substr(size_)) && platform::flush_to_disk(descriptor_);
        const int cause = errno;
        size_ = 0;
        if (!has_room) {
            platform::resize_file(descriptor_, *old_size);
            fail(cause);
        }
    }
    if (!write_all(text) ||
        (rewritable_ && !platform::resize_file(descriptor_, std::ssize(text)))) {
        fail(errno);
    }
    close();
}

void OutputFile::close() {
    if (!platform::close_file(std::exchange(descriptor_, -1))) {
        fail(errno);
    }
}

bool OutputFile::write_all(std::string_view text) const {
    if (rewritable_ && !platform::seek_file(descriptor_, size_)) {
        return false;
    }
    while (!text.empty()) {
        if (const int64_t written = platform::write_some(descriptor_, text); written >= 0) {
            text.remove_prefix(written);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

void OutputFile::fail(int cause) const {
    const std::string name = path_ == "-" ? "standard output" : "'" + path_ + "'";
    throw Error(S2VK_ERROR_IO,
                "cannot write " + name + ": " + std::generic_category().message(cause));
}

} // namespace s2vk
