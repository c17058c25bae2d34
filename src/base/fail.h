// Throwing an Error, and saying where it happened.
#pragma once

#include <fmt/core.h>

#include <string_view>
#include <utility>

#include "beeway/error.h"

namespace beeway {

template <class... Arguments>
[[noreturn, gnu::cold]] void fail(fmt::format_string<Arguments...> format,
                                  Arguments&&... arguments) {
  throw Error{fmt::format(format, std::forward<Arguments>(arguments)...)};
}

/// Runs `work`, and puts "context: " before the message of any Error that it throws.
template <class Work>
decltype(auto) within(std::string_view context, Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    fail("{}: {}", context, error.what());
  }
}

/// The same for a numbered part of a file, such as "line 7" or "feature 12". The number is read
/// only on failure, so it may be a counter that `work` advances.
template <class Number, class Work>
decltype(auto) within(std::string_view part, const Number& number, Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    fail("{} {}: {}", part, number, error.what());
  }
}

}  // namespace beeway
