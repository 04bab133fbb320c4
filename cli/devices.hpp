#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace s2vk {

struct Device {
    int index = 0;
    std::string name;
    std::string driver;
    bool is_real_gpu = false;
};

/// An empty `driver` means the system's.
std::vector<Device> list_devices(const std::string& driver);

/// Starts every back end there is, and prints how each fared in its self-check.
void print_devices(std::ostream& out, const std::string& driver);

} // namespace s2vk
