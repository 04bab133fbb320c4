#include "cli/web_server.hpp"

#include <format>
#include <vector>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "ffmpeg_support/files.hpp"

namespace s2vk::test {

WebServer::WebServer(std::filesystem::path folder)
    : folder_(std::move(folder)), listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (listener_ < 0 || bind(listener_, generic, size) != 0 || listen(listener_, SOMAXCONN) != 0 ||
        getsockname(listener_, generic, &size) != 0) {
        throw std::runtime_error("cannot listen on the loopback address");
    }
    port_ = ntohs(address.sin_port);
    thread_ = std::jthread([this] {
        std::vector<std::jthread> answers;
        for (int connection = 0;
             (connection = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
            answers.emplace_back(&WebServer::answer, this, connection);
        }
    });
}

WebServer::~WebServer() {
    shutdown(listener_, SHUT_RDWR);
    thread_.join();
    close(listener_);
}

std::string WebServer::url(const std::string& name) const {
    return std::format("http://127.0.0.1:{}/{}", port_, name);
}

void WebServer::answer(int connection) const {
    std::string request;
    for (char letter = 0; !request.ends_with("\r\n\r\n") && read(connection, &letter, 1) == 1;) {
        request += letter;
    }
    const size_t start = request.find('/') + 1;
    const std::filesystem::path file =
        folder_ / request.substr(start, request.find(' ', start) - start);
    const bool exists = std::filesystem::is_regular_file(file);
    const std::string body = exists ? read_file(file) : "";
    const std::string reply =
        std::format("HTTP/1.1 {}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{}",
                    exists ? "200 OK" : "404 Not Found", body.size(), body);
    send(connection, reply.data(), reply.size(), MSG_NOSIGNAL);
    close(connection);
}

} // namespace s2vk::test
