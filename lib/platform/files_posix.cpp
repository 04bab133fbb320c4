#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace s2vk::platform {

int open_file(const std::string& path, Access access) {
    const int flags = access == Access::read ? O_RDONLY : O_WRONLY | O_CREAT;
    return open(path.c_str(), flags | (access == Access::write_new ? O_EXCL : 0) | O_CLOEXEC, 0666);
}

int duplicate_standard_output() {
    return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
}

bool close_file(int descriptor) {
    return close(descriptor) == 0;
}

void remove_file(const std::string& path) {
    unlink(path.c_str());
}

std::optional<int64_t> regular_file_size(int descriptor) {
    struct stat status{};
    const bool is_regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    return is_regular ? std::optional(status.st_size) : std::nullopt;
}

bool resize_file(int descriptor, int64_t size) {
    return ftruncate(descriptor, size) == 0;
}

bool seek_file(int descriptor, int64_t position) {
    return lseek(descriptor, position, SEEK_SET) >= 0;
}

bool flush_to_disk(int descriptor) {
    return fsync(descriptor) == 0;
}

int64_t read_some(int descriptor, std::string& text) {
    return read(descriptor, text.data(), text.size());
}

int64_t write_some(int descriptor, std::string_view text) {
    return write(descriptor, text.data(), text.size());
}

} // namespace s2vk::platform
