#include <csignal>
#include <iostream>

#include "arguments/command_line.hpp"
#include "interruption.hpp"
#include "leaving.hpp"

int main(int argc, char** argv) {
    try {
        s2vk::exit_at_once(s2vk::run_command_line(argc, argv));
    } catch (const std::exception& failure) {
        if (const int signal = s2vk::interruption(); signal != 0) {
            // Ending by the signal stops a shell's loop too.
            std::cerr << "ssimulacra2-vk: interrupted\n";
            std::raise(signal);
        }
        std::cerr << "ssimulacra2-vk: " << failure.what() << "\n";
        s2vk::exit_at_once(1);
    }
}
