// Reading JSON with errors that say what was expected.
#pragma once

#include <simdjson.h>

#include <optional>
#include <string_view>

namespace beeway {

using Json = simdjson::dom::element;

/// A parsed document. Its elements live as long as it does.
class JsonDocument {
 public:
  /// With enough `spare_bytes` to read after the text, it is not copied.
  explicit JsonDocument(std::string_view text, std::size_t spare_bytes = 0);
  [[nodiscard]] Json root() const { return document_.root(); }

 private:
  simdjson::dom::document document_;
};

/// An object's member, or nothing if it is absent or null, or `json` is no object.
[[nodiscard]] std::optional<Json> member(Json json, std::string_view key);
[[nodiscard]] Json required_member(Json json, std::string_view key);

/// These throw an Error that calls the value `what`: "the weight must be a number, found true".
[[nodiscard]] simdjson::dom::object as_object(Json json, std::string_view what);
[[nodiscard]] simdjson::dom::array as_array(Json json, std::string_view what);
[[nodiscard]] std::string_view as_text(Json json, std::string_view what);
/// A number in quotes counts, which is also how to write "inf".
[[nodiscard]] double as_number(Json json, std::string_view what);
[[nodiscard]] std::int64_t as_whole(Json json, std::string_view what);

}  // namespace beeway
