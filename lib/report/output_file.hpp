#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace s2vk {

/// A file that is opened early, to fail early, but replaced only by the first append. Nothing is
/// buffered and no append is left half done, so the file is whole however the process ends.
class OutputFile {
public:
    /// "-" is standard output. An existing file must be text.
    explicit OutputFile(std::string path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    /// Removes the file if this object made it and never wrote to it.
    ~OutputFile();

    /// `ending` follows `text` until the next append overwrites it, which must be no shorter.
    /// Pipes and terminals cannot take it back, so they do not get it.
    void append(std::string_view text, std::string_view ending = {});

    /// Writes the whole text and closes. If that fails, what the file held before is kept.
    void replace(std::string_view text);

    /// Some file systems report a failed write only here.
    void close();

private:
    [[nodiscard]] bool write_all(std::string_view text) const;
    [[noreturn]] void fail(int cause) const;

    std::string path_;
    int descriptor_ = -1;
    bool created_ = false;
    bool rewritable_ = false;
    int64_t size_ = 0; // without the ending
    std::string ending_;
};

} // namespace s2vk
