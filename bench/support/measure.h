// What the benchmark programs share: clocks, memory, the real maps and the report.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

namespace beeway::bench {

/// Whether BEEWAY_DATA names a folder of real maps. Says so where it does not.
[[nodiscard]] bool has_data();
[[nodiscard]] std::filesystem::path data_file(std::string_view name);

/// The seconds that one call takes.
double seconds(const std::function<void()>& work);
/// The fastest of at least two calls, repeated until `at_least` seconds have passed.
double best_seconds(const std::function<void()>& work, double at_least = 0.3);

/// The bytes that the program has allocated and not freed.
[[nodiscard]] std::size_t allocated_bytes();
[[nodiscard]] double geometric_mean(std::span<const double> values);

/// Keeps the compiler from dropping the work behind a value.
template <class Value>
void keep(const Value& value) {
  asm volatile("" : : "g"(&value) : "memory");
}

/// Begins a Markdown table of figures.
void heading(std::string_view title);
/// One row: `report("Route, New York", "5.1× Boost (2.0 ms)", "4×")`.
void report(std::string_view what, std::string_view measured, std::string_view target = "");

}  // namespace beeway::bench
