#include "stills/pairs.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "report/text.hpp"
#include "stills/still_file.hpp"

namespace s2vk {
namespace {

namespace fs = std::filesystem;

/// A damaged picture is listed too, so that it fails and is not passed over.
bool is_listed(const fs::directory_entry& entry) {
    static const std::set<std::string> extensions = {".avif", ".heic", ".heif", ".jpeg",
                                                     ".jpg",  ".jxl",  ".png",  ".webp"};
    return entry.is_regular_file() &&
           (extensions.contains(lower_case(entry.path().extension().string())) || is_still(entry));
}

/// Relative to the folder, in order. Hidden files and the other inputs' folders are left out.
std::vector<fs::path> list_pictures(const fs::path& folder, std::span<const fs::path> inputs) {
    std::vector<fs::path> names;
    for (fs::recursive_directory_iterator entry(folder); entry != fs::end(entry); ++entry) {
        const auto is_this = [&](const fs::path& input) { return fs::equivalent(input, *entry); };
        if (entry->path().filename().string().starts_with('.') ||
            (entry->is_directory() && std::ranges::any_of(inputs, is_this))) {
            entry.disable_recursion_pending();
        } else if (is_listed(*entry)) {
            names.push_back(entry->path().lexically_relative(folder));
        }
    }
    if (names.empty()) {
        throw std::runtime_error("'" + folder.string() + "' holds no pictures");
    }
    std::ranges::sort(names);
    return names;
}

fs::path without_extension(fs::path name) {
    return name.replace_extension();
}

class Originals {
public:
    explicit Originals(const std::vector<fs::path>& names) : names_(names.begin(), names.end()) {
        for (const fs::path& name : names) {
            by_stem_[without_extension(name)].push_back(name);
        }
    }

    [[nodiscard]] const std::set<fs::path>& names() const { return names_; }

    /// Empty where there is none.
    [[nodiscard]] fs::path of(const fs::path& encode) const {
        fs::path stem = without_extension(encode);
        if (names_.contains(stem)) {
            return stem; // as for a.png.avif
        }
        const auto found = by_stem_.find(stem);
        if (found == by_stem_.end()) {
            return {};
        }
        const std::vector<fs::path>& choices = found->second;
        if (choices.size() > 1 && !names_.contains(encode)) {
            throw std::runtime_error(
                std::format("'{0}' could be of '{1}' or of '{2}'; name it '{1}{3}' or '{2}{3}'",
                            encode.string(), choices[0].string(), choices[1].string(),
                            encode.extension().string()));
        }
        return choices.size() > 1 ? encode : choices[0];
    }

private:
    std::set<fs::path> names_;
    std::map<fs::path, std::vector<fs::path>> by_stem_;
};

void note_unpaired(const std::set<fs::path>& names, const fs::path& folder, const fs::path& other,
                   std::vector<std::string>& notes) {
    if (!names.empty()) {
        notes.push_back(
            std::format("Not scored, for want of a partner in '{}': '{}'{}.", other.string(),
                        (folder / *names.begin()).string(),
                        names.size() > 1 ? std::format(" and {} more", names.size() - 1) : ""));
    }
}

void pair_folders(const fs::path& reference, const Originals& originals, const EncodeFile& encode,
                  const std::vector<fs::path>& names, StillPairs& found) {
    std::set<fs::path> unused = originals.names();
    std::set<fs::path> strays;
    std::vector<StillPair> pairs;
    for (const fs::path& name : names) {
        if (const fs::path original = originals.of(name); original.empty()) {
            strays.insert(name);
        } else {
            unused.erase(original);
            pairs.push_back({reference / original, encode.name / name, encode.name, encode.group});
        }
    }
    if (pairs.empty()) {
        throw std::runtime_error(std::format("no picture in '{}' has the name of one in '{}'",
                                             encode.name, reference.string()));
    }
    const bool has_several_of_each = pairs.size() + unused.size() > originals.names().size();
    for (StillPair& pair : pairs) {
        if (has_several_of_each) {
            pair.set = (fs::path(pair.set) / "*").string() + pair.distorted.extension().string();
        }
        found.pairs.push_back(std::move(pair));
    }
    note_unpaired(unused, reference, encode.name, found.notes);
    note_unpaired(strays, encode.name, reference, found.notes);
}

} // namespace

StillPairs pair_by_name(const fs::path& reference, std::span<const EncodeFile> encodes) {
    std::vector<fs::path> inputs = {reference};
    for (const EncodeFile& encode : encodes) {
        if (!fs::exists(encode.name)) {
            throw std::runtime_error("cannot read '" + encode.name +
                                     "': there is no such file or folder");
        }
        inputs.emplace_back(encode.name);
    }
    StillPairs found;
    if (!fs::is_directory(reference)) {
        for (const EncodeFile& encode : encodes) {
            if (!fs::is_directory(encode.name)) {
                found.pairs.push_back({reference, encode.name, "", encode.group});
                continue;
            }
            for (const fs::path& name : list_pictures(encode.name, inputs)) {
                if (!fs::equivalent(encode.name / name, reference)) {
                    found.pairs.push_back({reference, encode.name / name, "", encode.group});
                }
            }
        }
        return found;
    }
    const Originals originals(list_pictures(reference, inputs));
    found.originals = std::ssize(originals.names());
    for (const EncodeFile& encode : encodes) {
        if (!fs::is_directory(encode.name)) {
            throw std::runtime_error("the reference is a folder, so '" + encode.name +
                                     "' must be one too");
        }
        pair_folders(reference, originals, encode, list_pictures(encode.name, inputs), found);
    }
    std::ranges::stable_sort(found.pairs, {}, &StillPair::reference);
    return found;
}

} // namespace s2vk
