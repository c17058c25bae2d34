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

/// Without the spaces, no-break spaces included, at either end.
[[nodiscard]] std::string_view trim(std::string_view text);
/// Changes only the letters A to Z.
[[nodiscard]] std::string lower_case(std::string_view text);
/// The trimmed pieces between separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
/// With control characters spelled out, so that a name cannot act on a terminal.
[[nodiscard]] std::string printable(std::string_view text);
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

/// The whole of `text` as a number, "inf" and "nan" included, or nothing.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// The whole of `text` as a whole number; "3.0" is one.
[[nodiscard]] std::optional<std::int64_t> parse_whole(std::string_view text);
/// These throw an Error that calls the text `what`: "the weight must be a number, found "x"".
[[nodiscard]] double number(std::string_view text, std::string_view what);
[[nodiscard]] double finite_number(std::string_view text, std::string_view what);
[[nodiscard]] std::int64_t whole_number(std::string_view text, std::string_view what);

/// Calls `read(line)` for each line that is not blank, and names the line in its errors.
template <class Read>
void for_each_line(std::string_view text, Read&& read) {
  std::size_t line_number = 0;
  within("line", line_number, [&] {
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      ++line_number;
      if (!std::all_of(line.begin(), line.end(), is_space)) read(line);
    }
  });
}

}  // namespace beeway
