#pragma once

#include <filesystem>
#include <string>
#include <thread>

namespace s2vk::test {

/// Serves a folder's files on a port of the loopback address, whole and one to a connection.
class WebServer {
public:
    explicit WebServer(std::filesystem::path folder);
    WebServer(const WebServer&) = delete;
    WebServer& operator=(const WebServer&) = delete;
    ~WebServer();

    [[nodiscard]] std::string url(const std::string& name) const;

private:
    void answer(int connection) const;

    std::filesystem::path folder_;
    int listener_;
    int port_ = 0;
    std::jthread thread_;
};

} // namespace s2vk::test
