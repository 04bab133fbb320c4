// A Windows program through which package_test.cpp reaches what the package's programs do not show.

#include <bit>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <map>
#include <thread>
#include <vector>

#include <windows.h>

#include <VapourSynth4.h>
#include <wincrypt.h>

#include "platform/child_process.hpp"
#include "platform/shared_library.hpp"
#include "platform/this_process.hpp"

namespace s2vk::test {
namespace {

using Words = std::span<const std::string>;

void echo(Words words) {
    for (const std::string& word : words) {
        std::cout << "<" << word << ">\n";
    }
}

/// Writes its first word's file, and goes on growing it.
void linger(Words words) {
    for (std::ofstream file(words[0]); file << '.' << std::flush;) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

/// Runs the words after the first, until a file of the first's name exists.
void run(Words words) {
    const platform::ChildExit exit =
        platform::run_child(words.subspan(1), [&] { return std::filesystem::exists(words[0]); });
    std::cout << exit.output;
    std::cerr << (exit.succeeded ? "succeeded" : "failed") << " after " << exit.cpu_seconds
              << " s\n";
}

void sibling(Words words) {
    std::cout << platform::sibling_program(words[0]);
}

void fuse(Words words) {
    const float fused = std::fma(std::stof(words[0]), std::stof(words[1]), std::stof(words[2]));
    std::cout << std::bit_cast<uint32_t>(fused);
}

/// Adds a DER certificate to the machine's trusted roots, which under Wine are its prefix's.
void trust(Words words) {
    std::ifstream file(words[0], std::ios::binary);
    const std::vector<BYTE> bytes(std::istreambuf_iterator<char>(file), {});
    HCERTSTORE roots =
        CertOpenStore(CERT_STORE_PROV_SYSTEM_W, 0, 0, CERT_SYSTEM_STORE_LOCAL_MACHINE, L"Root");
    if (CertAddEncodedCertificateToStore(roots, X509_ASN_ENCODING, bytes.data(), bytes.size(),
                                         CERT_STORE_ADD_ALWAYS, nullptr) == 0) {
        throw std::runtime_error("the store does not take " + words[0]);
    }
    CertCloseStore(roots, 0);
}

/// Loads a plugin as VapourSynth does, and prints what it registers.
void load_plugin(Words words) {
    const VSPLUGINAPI api{
        []() noexcept { return VAPOURSYNTH_API_VERSION; },
        [](const char*, const char* space, const char*, int, int, int, VSPlugin*) noexcept {
            std::cout << space;
            return 1;
        },
        [](const char* name, const char*, const char*, VSPublicFunction, void*,
           VSPlugin*) noexcept {
            std::cout << "." << name;
            return 1;
        }};
    reinterpret_cast<VSInitPlugin>(platform::load_symbol(words[0], "VapourSynthPluginInit2"))(
        nullptr, &api);
}

void act(Words words) {
    const std::map<std::string, void (*)(Words)> actions{
        {"echo", echo}, {"linger", linger}, {"run", run},           {"sibling", sibling},
        {"fuse", fuse}, {"trust", trust},   {"plugin", load_plugin}};
    actions.at(words[0])(words.subspan(1));
}

} // namespace
} // namespace s2vk::test

int main(int argc, char** argv) {
    try {
        s2vk::test::act(std::vector<std::string>(argv + 1, argv + argc));
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << "\n";
        s2vk::platform::end_process(1);
    }
    std::cout.flush();
    s2vk::platform::end_process(0);
}
