#include "io/text.h"

#include <simdjson.h>

#include <array>
#include <bit>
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

// The bytes of the first character, or 0 if it is not one to show. U+0080 to U+009F are control
// characters too, and XML forbids U+FFFE and U+FFFF.
std::size_t printable_bytes(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead < 0x20 || lead == 0x7F ? 0 : 1;
  const std::string_view character = text.substr(0, std::countl_one(lead));
  const bool fit = simdjson::validate_utf8(character) && character >= "\u00A0" &&
                   character != "\xEF\xBF\xBE" && character != "\xEF\xBF\xBF";
  return fit ? character.size() : 0;
}

}  // namespace

std::string_view trim(std::string_view text) {
  // A byte-order mark is left inside files that were joined end to end.
  constexpr std::array<std::string_view, 7> spaces{" ",      "\t",     "\n",    "\u00A0",
                                                   "\u200B", "\u3000", "\uFEFF"};
  const auto is_plain = [](char c) { return static_cast<signed char>(c) > ' '; };
  for (std::size_t before = 0; !text.empty() && text.size() != before;) {
    if (is_plain(text.front()) && is_plain(text.back())) break;
    before = text.size();
    for (const std::string_view space : spaces) {
      while (text.starts_with(space)) text.remove_prefix(space.size());
      while (text.ends_with(space)) text.remove_suffix(space.size());
    }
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

std::string printable(std::string_view text, std::string_view kept) {
  std::string shown;
  for (std::size_t size = 0; !text.empty(); text.remove_prefix(std::max<std::size_t>(size, 1))) {
    size = kept.find(text[0]) != std::string_view::npos ? 1 : printable_bytes(text);
    shown += text.substr(0, size);
    if (size == 0) shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
  }
  return shown;
}

std::string shortened(std::string_view text, std::size_t size) {
  if (text.size() <= size) return std::string{text};
  while (size > 0 && (text[size] & 0xC0) == 0x80) --size;
  return std::string{text.substr(0, size)} + "...";
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

std::string in_quotes(std::string_view text) { return '"' + printable(shortened(text, 60)) + '"'; }

std::optional<double> parse_number(std::string_view text) {
  if (const auto whole = parse_digits(text)) return static_cast<double>(*whole);
  return parse_all<double>(text);
}

std::optional<std::int64_t> parse_whole(std::string_view text) {
  if (const auto whole = parse_digits(text)) return whole;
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

std::optional<bool> yes_or_no(std::string_view text, std::string_view what) {
  const std::string word = lower_case(text);
  if (word.empty()) return std::nullopt;
  // PostgreSQL writes t and f.
  if (word == "yes" || word == "y" || word == "true" || word == "t") return true;
  if (word == "no" || word == "n" || word == "false" || word == "f") return false;
  const auto value = parse_number(word);
  if (value != 0.0 && value != 1.0) fail_to_be("true or false", text, what);
  return value == 1.0;
}

}  // namespace beeway
