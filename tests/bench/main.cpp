// s2vk_bench PATTERN...   runs the cases whose names match; with no pattern it lists them.

#include <algorithm>
#include <cstdlib>
#include <format>
#include <fstream>
#include <iostream>

#include <fnmatch.h>

#include "bench/bench.hpp"
#include "workload/picture_layout.hpp"
#include "workload/trial.hpp"

namespace s2vk::bench {

const vulkan::Device& device() {
    // Never destroyed: drivers may be gone before static destructors run.
    static const auto* const shared = new vulkan::Device(vulkan::DeviceChoice{});
    return *shared;
}

void fill(const S2vkFormat& format, const S2vkBuffer& picture, int input) {
    const char* folder = std::getenv("S2VK_BENCH_FRAMES");
    std::ifstream file(std::format("{}/{}x{}-{}.yuv", folder != nullptr ? folder : "", format.width,
                                   format.height, std::min(input, 1)),
                       std::ios::binary);
    const PictureLayout layout(format);
    if (!file || layout != PictureLayout(s2vk_default_format(S2VK_LAYOUT_YUV420P, format.width,
                                                             format.height))) {
        paint(format, picture, input);
        return;
    }
    for (size_t p = 0; p < layout.planes.size(); ++p) {
        for (int y = 0; y < layout.planes[p].rows; ++y) {
            file.read(static_cast<char*>(picture.planes[p]) + y * picture.strides[p],
                      static_cast<std::streamsize>(layout.planes[p].row_bytes));
        }
    }
}

std::string name_of(S2vkMode mode, Size size) {
    return std::format("{}/{}x{}", mode == S2VK_MODE_FAST ? "fast" : "reference", size.width,
                       size.height);
}

} // namespace s2vk::bench

int main(int argc, char** argv) try {
    using namespace s2vk::bench;
    std::vector<Case> cases;
    add_peak_cases(cases);
    add_pass_cases(cases);
    add_throughput_cases(cases);
    for (const Case& each : cases) {
        if (argc == 1) {
            std::cout << each.name << '\n';
        } else if (std::any_of(argv + 1, argv + argc, [&](const char* pattern) {
                       return fnmatch(pattern, each.name.c_str(), 0) == 0;
                   })) {
            std::cout << std::format("{:38} {}\n", each.name, each.measure()) << std::flush;
        }
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
