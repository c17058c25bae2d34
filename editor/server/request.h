// What the page asks, and the form of a reply.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "app/options.h"
#include "io/answer.h"
#include "io/json.h"

namespace beeway::editor {

/// A failure that the page tells from bad input by its HTTP status.
struct Refusal : std::runtime_error {
  Refusal(int http_status, const std::string& message)
      : std::runtime_error{message}, status{http_status} {}
  int status;
};

/// One line of JSON, and then the bytes of any files. The body must outlive it.
class Request {
 public:
  explicit Request(std::string_view body);

  [[nodiscard]] std::optional<Json> find(std::string_view key) const;
  /// These throw Error if the member is missing or of another type.
  [[nodiscard]] Json json(std::string_view key) const;
  [[nodiscard]] std::string_view text(std::string_view key) const;
  [[nodiscard]] double number(std::string_view key) const;
  [[nodiscard]] Point point(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key) const;

  /// The member "options", as pairs of name and value. One that names a file must be in `given`.
  [[nodiscard]] Options options(const Options& given) const;
  [[nodiscard]] std::string_view bytes() const { return bytes_; }

 private:
  JsonDocument head_;
  std::string_view bytes_;
};

/// Whether the page may not choose the option's value, since that is a path.
[[nodiscard]] bool names_file(const Option& option);

[[nodiscard]] std::string reply(Facts facts, const Gazetteer& map = {});

template <class Items>
[[nodiscard]] Value list_of(const Items& items) {
  return std::vector<Value>(items.begin(), items.end());
}
[[nodiscard]] inline Value point_value(Point point) { return AnyPlace{point}; }
[[nodiscard]] Value lines_value(const std::vector<std::vector<Point>>& lines);

}  // namespace beeway::editor
