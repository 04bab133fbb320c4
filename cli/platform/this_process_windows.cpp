#include "platform/this_process.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include <fcntl.h>
#include <io.h>
#include <windows.h>
#include <winternl.h>

#include "platform/wide_text_windows.hpp"

// The shells of Windows leave *.mp4 for the program to expand. This has the C runtime do it.
extern "C" {
int _dowildcard = -1; // NOLINT(bugprone-reserved-identifier)
}

namespace s2vk::platform {
namespace {

UINT shells_code_page = 0;
void (*note_stop_request)(int signal) = nullptr;

/// The manifest asks for long paths, but is heeded only where an administrator has turned them on.
/// This is the flag that the system then sets, as Go's runtime does for every program.
void allow_long_paths() {
    constexpr BYTE is_long_path_aware = 0x80;
    NtCurrentTeb()->ProcessEnvironmentBlock->Reserved2[0] |= is_long_path_aware;
}

bool is_console(DWORD stream) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
}

/// The C runtime may hand a console one byte at a time, which breaks UTF-8.
template <DWORD stream> class ConsoleBuffer final : public std::streambuf {
    std::streamsize xsputn(const char* text, std::streamsize size) override {
        const std::wstring wide = to_wide(std::string_view(text, size));
        DWORD written = 0;
        return WriteConsoleW(GetStdHandle(stream), wide.data(), wide.size(), &written, nullptr) != 0
                   ? size
                   : 0;
    }

    int_type overflow(int_type letter) override {
        const char byte = traits_type::to_char_type(letter);
        return letter == traits_type::eof() || xsputn(&byte, 1) == 1 ? 0 : traits_type::eof();
    }
};

template <DWORD stream> void write_to_console_directly(std::ostream& text) {
    static ConsoleBuffer<stream> buffer;
    if (is_console(stream)) {
        text.rdbuf(&buffer);
    }
}

/// So that main finds bytes and UTF-8 text passing unchanged, as on Linux.
bool prepare_process() noexcept {
    allow_long_paths();
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    shells_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8); // for a log that is written there
    write_to_console_directly<STD_OUTPUT_HANDLE>(std::cout);
    write_to_console_directly<STD_ERROR_HANDLE>(std::cerr);
    return true;
}

[[maybe_unused]] const bool is_prepared = prepare_process();

void end_as_interrupted(int /*signal*/) {
    end_process(static_cast<int>(STATUS_CONTROL_C_EXIT));
}

BOOL WINAPI on_console_event(DWORD event) {
    static std::atomic_flag was_asked;
    if (was_asked.test_and_set() && event <= CTRL_BREAK_EVENT) {
        end_as_interrupted(SIGINT);
    }
    note_stop_request(SIGINT);
    if (event > CTRL_BREAK_EVENT) {
        // The window is closing. The system ends the process on return, or after a few seconds.
        Sleep(INFINITE);
    }
    return TRUE;
}

} // namespace

void catch_stop_requests(void (*note)(int signal)) {
    note_stop_request = note;
    // The C runtime would answer raise() with status 3, which has another meaning here.
    std::signal(SIGINT, end_as_interrupted);
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void end_process(int status) {
    SetConsoleOutputCP(shells_code_page);
    // _Exit would call each DLL's exit code, after killing threads that may hold its locks.
    TerminateProcess(GetCurrentProcess(), status);
    std::abort();
}

bool standard_error_is_terminal() {
    return is_console(STD_ERROR_HANDLE);
}

void give_way_to_other_threads() {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

} // namespace s2vk::platform
