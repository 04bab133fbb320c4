#include "report/output_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.hpp"

namespace s2vk {
namespace {

/// Such as a video, which lands here when an option's value is forgotten in front of it.
bool holds_more_than_text(const std::string& path) {
    std::string start(4096, '\0');
    start.resize(std::ifstream(path).read(start.data(), std::ssize(start)).gcount());
    return start.starts_with("YUV4MPEG") ||
           std::ranges::any_of(start, [](unsigned char byte) { return byte < '\t'; });
}

} // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
    if (path_ == "-") {
        descriptor_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    } else {
        constexpr int flags = O_WRONLY | O_CREAT | O_CLOEXEC;
        descriptor_ = open(path_.c_str(), flags | O_EXCL, 0666);
        created_ = descriptor_ >= 0;
        if (!created_ && errno == EEXIST) {
            descriptor_ = open(path_.c_str(), flags, 0666);
        }
    }
    if (descriptor_ < 0) {
        fail(errno);
    }
    struct stat status{};
    rewritable_ = path_ != "-" && fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode);
    if (rewritable_ && holds_more_than_text(path_)) {
        ::close(descriptor_);
        throw Error(S2VK_ERROR_IO,
                    "will not replace '" + path_ +
                        "', which is not a text file; remove it or give another name");
    }
}

OutputFile::~OutputFile() {
    if (descriptor_ < 0) {
        return;
    }
    ::close(descriptor_);
    if (created_ && size_ == 0) {
        unlink(path_.c_str());
    }
}

void OutputFile::append(std::string_view text, std::string_view ending) {
    if (!rewritable_) {
        if (!write_all(text)) {
            fail(errno);
        }
        return;
    }
    if (size_ == 0 && ftruncate(descriptor_, 0) != 0) {
        fail(errno);
    }
    if (!write_all(std::string(text).append(ending))) {
        const int cause = errno;
        std::ignore = ftruncate(descriptor_, size_ + std::ssize(ending_));
        std::ignore = write_all(ending_);
        fail(cause);
    }
    size_ += std::ssize(text);
    ending_ = ending;
}

// In place, not by renaming, which would lose links and permissions. The new text goes after the
// old first, so that the old is overwritten only once there is known to be room.
void OutputFile::replace(std::string_view text) {
    struct stat old{};
    if (rewritable_ && fstat(descriptor_, &old) == 0 && old.st_size < std::ssize(text)) {
        size_ = old.st_size;
        const bool has_room = write_all(text.substr(size_)) && fsync(descriptor_) == 0;
        const int cause = errno;
        size_ = 0;
        if (!has_room) {
            std::ignore = ftruncate(descriptor_, old.st_size);
            fail(cause);
        }
    }
    if (!write_all(text) || (rewritable_ && ftruncate(descriptor_, std::ssize(text)) != 0)) {
        fail(errno);
    }
    close();
}

void OutputFile::close() {
    if (::close(std::exchange(descriptor_, -1)) != 0) {
        fail(errno);
    }
}

bool OutputFile::write_all(std::string_view text) const {
    for (size_t done = 0; done < text.size();) {
        const std::string_view rest = text.substr(done);
        const ssize_t written = rewritable_ ? pwrite(descriptor_, rest.data(), rest.size(),
                                                     size_ + static_cast<int64_t>(done))
                                            : write(descriptor_, rest.data(), rest.size());
        if (written >= 0) {
            done += written;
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
