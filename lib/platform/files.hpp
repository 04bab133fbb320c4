#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Files by their descriptors, which are binary and are not passed on to other programs. Paths are
/// UTF-8. A call that fails gives -1 or false, and sets errno.
namespace s2vk::platform {

enum class Access : uint8_t { read, write, write_new };

/// Writing makes the file if need be, and does not empty it.
int open_file(const std::string& path, Access access);
int duplicate_standard_output();
bool close_file(int descriptor);
void remove_file(const std::string& path);

/// Empty for a pipe or a device.
std::optional<int64_t> regular_file_size(int descriptor);
bool resize_file(int descriptor, int64_t size);
bool seek_file(int descriptor, int64_t position);
bool flush_to_disk(int descriptor);

/// These give the number of bytes, which may be less than was asked for.
int64_t read_some(int descriptor, std::string& text);
int64_t write_some(int descriptor, std::string_view text);

} // namespace s2vk::platform
