// What the fuzzers do with an input. Anything but an answer or an Error ends the program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/options.h"

namespace beeway::fuzz {

/// One way to read an input. Other files come from examples/maps and fuzz/seeds.
struct Trial {
  std::string file;  ///< The name that the input takes.
  Options options = {};
  std::string map = file;
};

struct Target {
  std::string_view name;
  /// The first inputs are the shipped files whose names end in one of these.
  std::vector<std::string_view> seeds;
  std::vector<Trial> trials;
};

[[nodiscard]] const std::vector<Target>& targets();

/// The contents of a target's first inputs.
[[nodiscard]] std::vector<std::string> seeds_of(const Target& target);
/// Loads the map, and asks it for routes.
void read_input(const Trial& trial, std::string_view input);

/// Changes a .bwy file and mends its checksum, so that the change reaches the code behind that.
void mutate_stored_map(std::span<std::uint8_t> file, unsigned seed);

/// Makes a polygon map of the input, routes on it and checks the route.
void route_among_polygons(std::string_view input);

}  // namespace beeway::fuzz
