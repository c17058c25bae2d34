// Running the command on a file that is written out first.
#pragma once

#include <string>
#include <string_view>

#include "support/support.h"

namespace beeway::test {

/// All that `beeway ARGUMENTS` prints, with its messages last, once `name` holds `content`.
inline std::string printed(std::string_view name, std::string_view content,
                           const std::string& arguments) {
  write_scratch(name, content);
  const Outcome outcome = shell("beeway " + arguments);
  return outcome.out + outcome.err;
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

template <class Number, std::size_t size>
std::string bytes_of(const std::array<Number, size>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), sizeof numbers};
}

}  // namespace beeway::test
