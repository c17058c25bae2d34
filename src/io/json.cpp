#include "io/json.h"

#include <cmath>

#include "io/text.h"

namespace beeway {
namespace {

[[noreturn]] void fail_json_type(Json json, std::string_view what, std::string_view wanted) {
  if (json.is_object()) fail("{} must be {}, found an object", what, wanted);
  if (json.is_array()) fail("{} must be {}, found a list", what, wanted);
  fail("{} must be {}, found {}", what, wanted,
       json.is_string() ? in_quotes(json.get_string().value()) : simdjson::minify(json));
}

// The fast parser does not say where it stopped, but the lazy one does when it walks that far.
void walk_json(simdjson::ondemand::value value, int depth) {
  using simdjson::ondemand::json_type;
  if (depth > 100) throw simdjson::simdjson_error{simdjson::DEPTH_ERROR};
  switch (value.type().value()) {
    case json_type::array:
      for (auto item : value.get_array()) walk_json(item.value(), depth + 1);
      break;
    case json_type::object:
      for (auto field : value.get_object()) walk_json(field.value().value(), depth + 1);
      break;
    case json_type::string:
      std::ignore = value.get_string().value();
      break;
    case json_type::number:
      std::ignore = value.get_double().value();
      break;
    default:
      if (!value.is_null()) std::ignore = value.get_bool().value();
  }
}

// The parser reports other faults first, such as brackets that are never closed.
bool is_nested_too_deep(std::string_view text) {
  std::size_t depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size() && depth < simdjson::DEFAULT_MAX_DEPTH; ++at) {
    const char c = text[at];
    in_string ^= c == '"';
    at += c == '\\' ? 1 : 0;
    if (!in_string && (c == '[' || c == '{')) ++depth;
    if (!in_string && (c == ']' || c == '}') && depth > 0) --depth;
  }
  return depth == simdjson::DEFAULT_MAX_DEPTH;
}

[[noreturn]] void fail_json_syntax(std::string_view text, simdjson::error_code problem) {
  if (is_nested_too_deep(text)) {
    fail("the JSON is nested deeper than the limit of {}", simdjson::DEFAULT_MAX_DEPTH);
  }
  if (problem == simdjson::MEMALLOC) throw std::bad_alloc{};
  if (problem == simdjson::EMPTY) fail("the file is empty");
  const simdjson::padded_string padded{text};
  simdjson::ondemand::parser parser;
  simdjson::ondemand::document document;
  if (parser.iterate(padded).get(document) != simdjson::SUCCESS) {
    fail("not valid JSON: {}", simdjson::error_message(problem));
  }
  const char* stop = &padded.data()[text.size()];
  try {
    walk_json(document.get_value().value(), 0);
  } catch (const simdjson::simdjson_error&) {  // NOLINT(bugprone-empty-catch): it stops there.
  }
  std::ignore = document.current_location().get(stop);
  const auto at = std::min<std::size_t>(stop - padded.data(), text.size());
  const std::string_view rest =
      text.substr(at, std::min(text.find('\n', at) - at, std::size_t{99}));
  fail("line {}: not valid JSON {}", line_at(text, at),
       rest.empty() ? "at the end: a bracket may be missing" : "near " + in_quotes(rest));
}

// Python and GDAL write numbers that JSON lacks. In quotes they mean the same here.
std::string with_bare_numbers_quoted(std::string_view text) {
  std::string quoted;
  bool in_string = false;
  for (std::size_t size = 1; !text.empty(); text.remove_prefix(std::min(size, text.size()))) {
    size = in_string && text[0] == '\\' ? 2 : 1;
    in_string ^= text[0] == '"';
    for (const std::string_view word : {"Infinity", "-Infinity", "NaN"}) {
      if (!in_string && text.starts_with(word)) size = word.size();
    }
    const std::size_t quotes = size > 2 ? 1 : 0;
    quoted.append(quotes, '"').append(text.substr(0, size)).append(quotes, '"');
  }
  return quoted;
}

}  // namespace

JsonDocument::JsonDocument(std::string_view text, std::size_t spare_bytes) {
  simdjson::dom::parser parser;
  const bool copies = spare_bytes < simdjson::SIMDJSON_PADDING;
  auto problem = parser.parse_into_document(document_, text.data(), text.size(), copies).error();
  if (problem == simdjson::SUCCESS) return;
  if (text.find("Infinity") == std::string::npos && text.find("NaN") == std::string::npos) {
    fail_json_syntax(text, problem);
  }
  const std::string mended = with_bare_numbers_quoted(text);
  problem = parser.parse_into_document(document_, mended).error();
  if (problem != simdjson::SUCCESS) fail_json_syntax(mended, problem);
}

std::optional<Json> member(Json json, std::string_view key) {
  Json value;
  if (json[key].get(value) != simdjson::SUCCESS || value.is_null()) return std::nullopt;
  return value;
}

Json required_member(Json json, std::string_view key) {
  const auto value = member(json, key);
  if (!value) fail("the member \"{}\" is missing", key);
  return *value;
}

simdjson::dom::object as_object(Json json, std::string_view what) {
  if (!json.is_object()) fail_json_type(json, what, "an object");
  return json.get_object().value_unsafe();
}

simdjson::dom::array as_array(Json json, std::string_view what) {
  if (!json.is_array()) fail_json_type(json, what, "a list");
  return json.get_array().value_unsafe();
}

std::string_view as_text(Json json, std::string_view what) {
  if (!json.is_string()) fail_json_type(json, what, "text");
  return json.get_string().value_unsafe();
}

double as_number(Json json, std::string_view what) {
  if (json.is_number()) return json.get_double().value_unsafe();
  if (!json.is_string()) fail_json_type(json, what, "a number");
  return number(trim(json.get_string().value_unsafe()), what);
}

std::int64_t as_whole(Json json, std::string_view what) {
  constexpr std::int64_t exact = std::int64_t{1} << 53;
  if (std::int64_t whole = 0;
      json.get(whole) == simdjson::SUCCESS && whole > -exact && whole < exact) {
    return whole;
  }
  const double value = as_number(json, what);
  if (std::abs(value) >= 0x1p53 || value != std::trunc(value)) {
    fail_json_type(json, what, "a whole number");
  }
  return static_cast<std::int64_t>(value);
}

}  // namespace beeway
