// Taking text apart: lines, words and numbers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fail.h"

namespace beeway {

[[nodiscard]] constexpr bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n'; }

/// Without the spaces at either end, those that do not break or have no width included.
[[nodiscard]] std::string_view trim(std::string_view text);
/// Changes only the letters A to Z.
[[nodiscard]] std::string lower_case(std::string_view text);
/// The trimmed pieces between separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
/// With control characters, but for those in `kept`, and bytes that are not UTF-8 spelled out, so
/// that a name cannot act on a terminal or spoil a picture.
[[nodiscard]] std::string printable(std::string_view text, std::string_view kept = {});
/// At most `size` bytes of whole characters, and "..." if that is not all.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t size);
/// The line, from 1, on which the byte at `offset` lies.
[[nodiscard]] std::size_t line_at(std::string_view text, std::size_t offset);
/// Users' text for a message: printable, in quotes, and cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// Removes the first word from `text` and returns it, or an empty one at the end.
inline std::string_view take_word(std::string_view& text) {
  const char* end = text.data() + text.size();
  const char* first = text.data();
  while (first != end && is_space(*first)) ++first;
  const char* last = first;
  while (last != end && !is_space(*last)) ++last;
  text = {last, end};
  return {first, last};
}

/// Up to 15 digits after an optional minus. Most numbers in large files are these, so they are
/// read in line.
[[nodiscard, gnu::always_inline]] inline std::optional<std::int64_t> parse_digits(
    std::string_view text) {
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  if (text.size() == sign || text.size() > 15) return std::nullopt;
  std::int64_t value = 0;
  for (const char digit : text.substr(sign)) {
    if (digit < '0' || digit > '9') return std::nullopt;
    value = value * 10 + (digit - '0');
  }
  return sign == 1 ? -value : value;
}

/// The whole of `text` as a number, "inf" and "nan" included, or nothing.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// The whole of `text` as a whole number; "3.0" is one.
[[nodiscard]] std::optional<std::int64_t> parse_whole(std::string_view text);
/// These throw an Error that calls the text `what`: "the weight must be a number, found "x"".
[[nodiscard]] double number(std::string_view text, std::string_view what);
[[nodiscard]] double finite_number(std::string_view text, std::string_view what);
[[nodiscard]] std::int64_t whole_number(std::string_view text, std::string_view what);
/// Yes or no in any usual spelling, or nothing for empty text.
[[nodiscard]] std::optional<bool> yes_or_no(std::string_view text, std::string_view what);

/// Large text is parsed in pieces of about this size, whose fields then stay in the cache.
inline constexpr std::size_t piece_bytes = std::size_t{1} << 20;

/// Calls `take(piece, is_last)` at least once, with whole lines.
template <class Take>
void for_each_piece_of(std::string_view text, Take&& take) {
  for (bool is_last = false; !is_last;) {
    const std::string_view piece =
        text.substr(0, std::min(text.find('\n', piece_bytes), text.size()) + 1);
    text.remove_prefix(piece.size());
    is_last = text.empty();
    take(piece, is_last);
  }
}

/// Calls `read(line)` for each line that is not blank, and names the line in its errors. Counts
/// on from `line_number`, and returns the number of the last line.
template <class Read>
std::size_t for_each_line(std::string_view text, Read&& read, std::size_t line_number = 0) {
  within("line", line_number, [&] {
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      ++line_number;
      if (!std::all_of(line.begin(), line.end(), is_space)) read(line);
    }
  });
  return line_number;
}

}  // namespace beeway
