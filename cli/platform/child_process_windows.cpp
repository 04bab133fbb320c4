#include "platform/child_process.hpp"

#include <array>
#include <chrono>
#include <memory>
#include <stdexcept>
#include <thread>
#include <vector>

#include <windows.h>

#include "base/scope_exit.hpp"
#include "platform/wide_text_windows.hpp"

namespace s2vk::platform {
namespace {

constexpr DWORD stop_check_ms = 100;
constexpr size_t longest_path = 32768;

using Handle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;

/// What the system said, without the program's name.
struct SystemFailure {
    DWORD code;
};

void check_call(BOOL succeeded) {
    if (succeeded == 0) {
        throw SystemFailure{GetLastError()};
    }
}

Handle owned(HANDLE handle) {
    check_call(static_cast<BOOL>(handle != nullptr && handle != INVALID_HANDLE_VALUE));
    return Handle(handle);
}

/// The inverse of the C runtime's parsing, in which backslashes escape only before a quote.
std::string quoted_argument(const std::string& argument) {
    std::string text = "\"";
    size_t backslashes = 0;
    for (const char letter : argument) {
        if (letter == '"') {
            text.append(backslashes + 1, '\\');
        }
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + '"';
}

/// Left to itself, CreateProcess would look in the current folder, and give a batch file to cmd.
std::wstring find_program(const std::string& name) {
    std::wstring file = to_wide(name);
    if (_wcsicmp(std::filesystem::path(file).extension().c_str(), L".exe") != 0) {
        file += L".exe";
    }
    if (std::filesystem::path(file).has_parent_path()) {
        return file;
    }
    const wchar_t* folders = _wgetenv(L"PATH");
    if (folders == nullptr) {
        throw SystemFailure{ERROR_FILE_NOT_FOUND};
    }
    std::wstring found(longest_path, L'\0');
    found.resize(SearchPathW(folders, file.c_str(), nullptr, found.size(), found.data(), nullptr));
    check_call(static_cast<BOOL>(!found.empty()));
    return found;
}

/// The system closes it when this process dies, which kills all that is in it.
Handle make_job() {
    Handle job = owned(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    check_call(SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                       sizeof limits));
    return job;
}

Handle start(std::span<const std::string> arguments, HANDLE job, Handle output) {
    std::string line;
    for (const std::string& argument : arguments) {
        line += (line.empty() ? "" : " ") + quoted_argument(argument);
    }
    const Handle input = owned(CreateFileW(L"NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                           nullptr, OPEN_EXISTING, 0, nullptr));
    // Only these: a child that got another's pipe would keep it from ending.
    std::array<HANDLE, 2> inherited{input.get(), output.get()};
    for (HANDLE handle : inherited) {
        check_call(SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
    }
    STARTUPINFOEXW startup{};
    startup.StartupInfo.cb = sizeof startup;
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdInput = input.get();
    startup.StartupInfo.hStdOutput = startup.StartupInfo.hStdError = output.get();

    constexpr DWORD attribute_count = 2;
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, attribute_count, 0, &size);
    std::vector<std::byte> attributes(size);
    startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
    check_call(
        InitializeProcThreadAttributeList(startup.lpAttributeList, attribute_count, 0, &size));
    const ScopeExit release([&] { DeleteProcThreadAttributeList(startup.lpAttributeList); });
    check_call(UpdateProcThreadAttribute(
        startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
        static_cast<void*>(inherited.data()), sizeof inherited, nullptr, nullptr));
    check_call(UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_JOB_LIST,
                                         static_cast<void*>(&job), sizeof job, nullptr, nullptr));

    PROCESS_INFORMATION child{};
    check_call(CreateProcessW(find_program(arguments.front()).c_str(), to_wide(line).data(),
                              nullptr, nullptr, TRUE, EXTENDED_STARTUPINFO_PRESENT, nullptr,
                              nullptr, &startup.StartupInfo, &child));
    CloseHandle(child.hThread);
    return Handle(child.hProcess);
}

std::string read_to_end(HANDLE pipe) {
    std::string text;
    std::array<char, 4096> block{};
    for (DWORD size = 0; ReadFile(pipe, block.data(), block.size(), &size, nullptr) != 0;) {
        text.append(block.data(), size);
    }
    return text;
}

double cpu_seconds_of(HANDLE process) {
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    check_call(GetProcessTimes(process, &unused, &unused, &kernel, &user));
    const auto seconds = [](const FILETIME& time) {
        return static_cast<double>(uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime) / 1e7;
    };
    return seconds(kernel) + seconds(user);
}

} // namespace

ChildExit run_child(std::span<const std::string> arguments,
                    const std::function<bool()>& should_stop) try {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    check_call(CreatePipe(&reading, &writing, nullptr, 0));
    const Handle pipe(reading);
    Handle output(writing);
    const Handle job = make_job();
    const auto started = std::chrono::steady_clock::now();
    const Handle child = start(arguments, job.get(), std::move(output));

    ChildExit result;
    {
        const std::jthread reader([&] { result.output = read_to_end(pipe.get()); });
        // This also ends whatever the child has left running, and so the reader.
        const ScopeExit killer([&] { TerminateJobObject(job.get(), 1); });
        while (WaitForSingleObject(child.get(), stop_check_ms) == WAIT_TIMEOUT && !should_stop()) {
        }
    }
    WaitForSingleObject(child.get(), INFINITE);
    DWORD status = 0;
    check_call(GetExitCodeProcess(child.get(), &status));
    result.succeeded = status == 0;
    result.cpu_seconds = cpu_seconds_of(child.get());
    result.wall_seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    return result;
} catch (const SystemFailure& failure) {
    throw std::runtime_error("cannot run " + arguments.front() + ": " +
                             describe_error(failure.code));
}

std::string sibling_program(const std::string& name) {
    std::wstring own(longest_path, L'\0');
    own.resize(GetModuleFileNameW(nullptr, own.data(), own.size()));
    const std::filesystem::path path = std::filesystem::path(own).replace_filename(name + ".exe");
    std::error_code unknown;
    return std::filesystem::exists(path, unknown) ? path.string() : name;
}

} // namespace s2vk::platform
