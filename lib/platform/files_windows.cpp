#include "platform/files.hpp"

#include <algorithm>
#include <cstdio>

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include "platform/wide_text_windows.hpp"

namespace s2vk::platform {
namespace {

constexpr size_t largest_transfer = 1 << 30;

/// The form in which a path may pass 260 characters, whatever program has loaded this library.
std::wstring unlimited_path(const std::string& path) {
    const std::wstring given = to_wide(path);
    std::wstring full(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
    full.resize(GetFullPathNameW(given.c_str(), full.size(), full.data(), nullptr));
    if (full.size() < MAX_PATH || full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)")) {
        return full;
    }
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

HANDLE handle_of(int descriptor) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime gives it as a number
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

} // namespace

int open_file(const std::string& path, Access access) {
    const int flags = access == Access::read ? _O_RDONLY : _O_WRONLY | _O_CREAT;
    return _wopen(unlimited_path(path).c_str(),
                  flags | (access == Access::write_new ? _O_EXCL : 0) | _O_BINARY | _O_NOINHERIT,
                  _S_IREAD | _S_IWRITE);
}

int duplicate_standard_output() {
    HANDLE copy = nullptr;
    if (DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_OUTPUT_HANDLE), GetCurrentProcess(),
                        &copy, 0, FALSE, DUPLICATE_SAME_ACCESS) == 0) {
        errno = EBADF;
        return -1;
    }
    return _open_osfhandle(reinterpret_cast<intptr_t>(copy), _O_WRONLY | _O_BINARY | _O_NOINHERIT);
}

bool close_file(int descriptor) {
    return _close(descriptor) == 0;
}

void remove_file(const std::string& path) {
    _wunlink(unlimited_path(path).c_str());
}

std::optional<int64_t> regular_file_size(int descriptor) {
    const bool is_regular = GetFileType(handle_of(descriptor)) == FILE_TYPE_DISK;
    return is_regular ? std::optional(_filelengthi64(descriptor)) : std::nullopt;
}

bool resize_file(int descriptor, int64_t size) {
    return _chsize_s(descriptor, size) == 0;
}

bool seek_file(int descriptor, int64_t position) {
    return _lseeki64(descriptor, position, SEEK_SET) >= 0;
}

bool flush_to_disk(int descriptor) {
    return _commit(descriptor) == 0;
}

int64_t read_some(int descriptor, std::string& text) {
    return _read(descriptor, text.data(), std::min(text.size(), largest_transfer));
}

int64_t write_some(int descriptor, std::string_view text) {
    return _write(descriptor, text.data(), std::min(text.size(), largest_transfer));
}

} // namespace s2vk::platform
