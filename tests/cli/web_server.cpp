#include "cli/web_server.hpp"

#include <csignal>
#include <format>
#include <vector>

#include <netinet/in.h>
#include <openssl/ssl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "ffmpeg_support/files.hpp"
#include "ffmpeg_support/process.hpp"

namespace s2vk::test {

std::string make_certificate(const std::string& path, const std::string& subject) {
    run_checked({"openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-days", "2", "-subj",
                 "/CN=" + std::filesystem::path(path).stem().string(), "-addext",
                 "subjectAltName=" + subject, "-keyout", path, "-out", path});
    return path;
}

WebServer::WebServer(std::filesystem::path folder, const std::string& certificate)
    : folder_(std::move(folder)), listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    if (!certificate.empty()) {
        tls_.reset(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
        if (SSL_CTX_use_certificate_chain_file(tls_.get(), certificate.c_str()) != 1 ||
            SSL_CTX_use_PrivateKey_file(tls_.get(), certificate.c_str(), SSL_FILETYPE_PEM) != 1) {
            throw std::runtime_error("cannot use " + certificate);
        }
    }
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
    return std::format("{}://127.0.0.1:{}/{}", tls_ ? "https" : "http", port_, name);
}

void WebServer::answer(int connection) const {
    sigset_t hung_up;
    sigemptyset(&hung_up);
    sigaddset(&hung_up, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &hung_up, nullptr);
    BIO* socket = BIO_new_socket(connection, BIO_CLOSE);
    const std::unique_ptr<BIO, decltype(&BIO_free_all)> stream(
        tls_ ? BIO_push(BIO_new_ssl(tls_.get(), 0), socket) : socket, BIO_free_all);
    std::string request;
    for (char letter = 0;
         !request.ends_with("\r\n\r\n") && BIO_read(stream.get(), &letter, 1) == 1;) {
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
    BIO_write(stream.get(), reply.data(), static_cast<int>(reply.size()));
}

} // namespace s2vk::test
