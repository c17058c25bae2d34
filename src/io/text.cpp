#include "io/text.h"

#include <charconv>
#include <cmath>

namespace beeway {
namespace {

template <class Number>
std::optional<Number> parse_all(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  Number value{};
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (problem != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

[[noreturn]] void fail_to_be(std::string_view kind, std::string_view text, std::string_view what) {
  if (text.empty()) fail("{} is missing", what);
  fail("{} must be {}, found {}", what, kind, in_quotes(text));
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  while (!text.empty() && (is_space(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_space(text.front()) ? 1 : 2);
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_space(text.back()) ? 1 : 2);
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    pieces.push_back(trim(text.substr(0, end)));
  }
  return pieces;
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    // U+0080 to U+009F are control characters too.
    const bool high = text[i] == '\xC2' && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
    const auto code = static_cast<unsigned char>(text[high ? ++i : i]);
    if (high || code < 0x20 || code == 0x7F) {
      shown += fmt::format("\\x{:02x}", code);
    } else {
      shown += text[i];
    }
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  std::size_t kept = std::min<std::size_t>(text.size(), 60);
  while (kept > 0 && kept < text.size() && (text[kept] & 0xC0) == 0x80) --kept;
  return fmt::format("\"{}{}\"", printable(text.substr(0, kept)), kept < text.size() ? "..." : "");
}

std::optional<double> parse_number(std::string_view text) { return parse_all<double>(text); }

std::optional<std::int64_t> parse_whole(std::string_view text) {
  if (const auto whole = parse_all<std::int64_t>(text)) return whole;
  const auto real = parse_number(text);
  if (!real || !(std::abs(*real) < 0x1p53) || *real != std::trunc(*real)) return std::nullopt;
  return static_cast<std::int64_t>(*real);
}

double number(std::string_view text, std::string_view what) {
  const auto value = parse_number(text);
  if (!value || std::isnan(*value)) fail_to_be("a number", text, what);
  return *value;
}

double finite_number(std::string_view text, std::string_view what) {
  const double value = number(text, what);
  if (std::isinf(value)) fail_to_be("a finite number", text, what);
  return value;
}

std::int64_t whole_number(std::string_view text, std::string_view what) {
  const auto value = parse_whole(text);
  if (!value) fail_to_be("a whole number", text, what);
  return *value;
}

}  // namespace beeway
