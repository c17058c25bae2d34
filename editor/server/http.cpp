// Who may ask, and how requests and replies travel.
#include <httplib.h>

#include <random>

#include "base/fail.h"
#include "server/editor.h"
#include "server/page.h"
#include "server/session.h"

namespace beeway::editor {
namespace {

constexpr std::size_t max_request_bytes = std::size_t{256} << 20;

std::string random_token() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

// The time taken does not depend on where they differ.
bool same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

// Through a provider, since httplib would spend seconds compressing a plain body with Brotli.
void send(httplib::Response& response, int status, std::string body, const char* type) {
  response.status = status;
  if (body.empty()) return;
  const auto held = std::make_shared<std::string>(std::move(body));
  response.set_content_provider(
      held->size(), type, [held](std::size_t first, std::size_t size, httplib::DataSink& sink) {
        return sink.write(held->data() + first, size);
      });
}

void send_message(httplib::Response& response, int status, std::string message) {
  send(response, status, std::move(message), "text/plain; charset=utf-8");
}

/// Decides from the headers alone, before any body is read.
void check_admission(const httplib::Request& request, int port, std::string_view token) {
  const std::string host = request.get_header_value("Host");
  const std::string suffix = port == 80 ? "" : fmt::format(":{}", port);
  if (host != "127.0.0.1" + suffix && host != "localhost" + suffix) {
    throw Refusal{403, "the editor answers only at 127.0.0.1"};
  }
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    throw Refusal{403, "the editor answers only its own page"};
  }
  if (!same_secret(request.get_param_value("token"), token)) {
    throw Refusal{403, "open the whole address that beeway edit printed, with its token"};
  }
  // httplib would not hold a chunked or a packed body to the limit.
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      (request.method != "GET" && !request.has_header("Content-Length"))) {
    throw Refusal{411, "a request needs a plain body of a stated length"};
  }
  if (request.has_header("Range")) throw Refusal{400, "the editor sends no ranges"};
  if (request.get_header_value<std::uint64_t>("Content-Length") > max_request_bytes) {
    throw Refusal{413, fmt::format("a request is limited to {} MiB", max_request_bytes >> 20)};
  }
}

void send_failure(const httplib::Request& /*request*/, httplib::Response& response,
                  std::exception_ptr failure) {
  try {
    std::rethrow_exception(std::move(failure));
  } catch (const Refusal& refusal) {
    send_message(response, refusal.status, refusal.what());
  } catch (const Error& error) {
    send_message(response, 422, error.what());
  } catch (const std::exception& error) {
    send_message(response, 500, error.what());
  }
}

void add_page(httplib::Server& server, const std::string& token) {
  std::string html{index_html};
  constexpr std::string_view gap = "{token}";
  for (std::size_t at = html.find(gap); at != std::string::npos; at = html.find(gap)) {
    html.replace(at, gap.size(), token);
  }
  const auto add = [&](const char* path, std::string_view content, const char* type) {
    server.Get(path, [content = std::string{content}, type](const auto&, auto& response) {
      send(response, 200, content, type);
    });
  };
  add("/", html, "text/html; charset=utf-8");
  add("/main\\.js", main_js, "text/javascript; charset=utf-8");
  add("/style\\.css", style_css, "text/css; charset=utf-8");
}

/// Returns the port.
int bind_locally(httplib::Server& server, int port) {
  // The default, SO_REUSEPORT, would let two editors share a port and each other's requests.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  const char* host = "127.0.0.1";
  if (port == 0)
    port = server.bind_to_any_port(host);
  else if (!server.bind_to_port(host, port))
    port = -1;
  if (port < 0) fail("cannot listen on that port: {}", std::strerror(errno));
  return port;
}

}  // namespace

void serve(const Settings& settings, const std::function<void(const std::string&)>& ready) {
  Session session{settings};
  const std::string token = random_token();
  httplib::Server server;
  // A browser keeps six connections open, and each holds a thread.
  server.new_task_queue = [] { return new httplib::ThreadPool{32}; };
  server.set_tcp_nodelay(true).set_keep_alive_max_count(1'000'000);
  server.set_payload_max_length(max_request_bytes).set_exception_handler(send_failure);
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  const int port = bind_locally(server, settings.port);

  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response&) {
    check_admission(request, port, token);
    return httplib::Server::HandlerResponse::Unhandled;
  });
  add_page(server, token);
  server.Post("/api/([a-z]{1,16})", [&](const httplib::Request& request, auto& response) {
    send(response, 200, session.answer(request.matches[1].str(), Request{request.body}),
         "application/octet-stream");
  });
  ready(fmt::format("http://127.0.0.1:{}/?token={}", port, token));
  server.listen_after_bind();
}

}  // namespace beeway::editor
