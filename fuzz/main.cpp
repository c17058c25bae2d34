// libFuzzer's entry points. It leaves alone the options that start with two dashes.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "io/files.h"
#include "targets.h"

namespace {

const beeway::fuzz::Target* chosen = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  std::string names;
  for (const auto& target : beeway::fuzz::targets()) {
    names.append(" ").append(target.name);
    if (*count > 2 && (*arguments)[1] == fmt::format("--target={}", target.name)) chosen = &target;
  }
  if (chosen == nullptr) {
    fmt::print(stderr, "usage: fuzz --target=NAME FOLDER|FILE [OPTION...]\ntargets:{}\n", names);
    std::exit(2);
  }
  const std::filesystem::path corpus = (*arguments)[2];
  if (std::filesystem::is_regular_file(corpus)) return 0;
  std::filesystem::create_directories(corpus);
  std::size_t number = 0;
  for (const std::string& seed : beeway::fuzz::seeds_of(*chosen)) {
    beeway::write_file(corpus / fmt::format("seed-{}", ++number), seed);
  }
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  if (chosen->name != "bwy") return LLVMFuzzerMutate(data, size, most);
  beeway::fuzz::mutate_stored_map({data, size}, seed);
  return size;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input{reinterpret_cast<const char*>(data), size};
  for (const auto& trial : chosen->trials) beeway::fuzz::read_input(trial, input);
  if (chosen->name == "polygons") beeway::fuzz::route_among_polygons(input);
  return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
