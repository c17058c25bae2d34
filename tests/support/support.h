// What the test programs share: files to read and write, and a way to run the command.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

/// Opens a test that reads `data_file`s. Its suite's name ends in "Data".
#define BEEWAY_NEEDS_DATA() \
  if (!::beeway::test::has_data()) GTEST_SKIP() << "BEEWAY_DATA names no folder of real maps"

namespace beeway::test {

[[nodiscard]] bool has_data();
/// A path below the folder that BEEWAY_DATA names.
[[nodiscard]] std::filesystem::path data_file(std::string_view name);
/// A path below the root of the repository.
[[nodiscard]] std::filesystem::path source_file(std::string_view name);
/// A path in a folder that is removed when the program ends.
[[nodiscard]] std::filesystem::path scratch_file(std::string_view name);
/// Writes a scratch file and returns its path.
std::filesystem::path write_scratch(std::string_view name, std::string_view content);
[[nodiscard]] std::string contents(const std::filesystem::path& file);

/// The rows of a CSV text that has no quotes, without its header.
[[nodiscard]] std::vector<std::vector<std::string>> csv_rows(std::string_view text);

/// The message of the `Error` that `work` throws, or "no error".
[[nodiscard]] std::string error_of(const std::function<void()>& work);

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a shell line in the scratch folder, where `beeway` is the program just built and
/// `examples` leads to the repository's examples.
Outcome shell(const std::string& line);

}  // namespace beeway::test
