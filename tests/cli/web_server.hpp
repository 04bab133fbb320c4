#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <thread>

struct ssl_ctx_st;

namespace s2vk::test {

/// Writes a self-signed certificate and its key to one file, and returns `path`. `subject` is such
/// as "IP:127.0.0.1".
std::string make_certificate(const std::string& path, const std::string& subject);

/// Serves a folder's files on a port of the loopback address, whole and one to a connection.
class WebServer {
public:
    /// With a file from make_certificate, it speaks https.
    explicit WebServer(std::filesystem::path folder, const std::string& certificate = {});
    WebServer(const WebServer&) = delete;
    WebServer& operator=(const WebServer&) = delete;
    ~WebServer();

    [[nodiscard]] std::string url(const std::string& name) const;

private:
    void answer(int connection) const;

    std::filesystem::path folder_;
    std::shared_ptr<ssl_ctx_st> tls_;
    int listener_;
    int port_ = 0;
    std::jthread thread_;
};

} // namespace s2vk::test
