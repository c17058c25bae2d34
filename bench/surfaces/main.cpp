// Surfaces in 3D and cost regions. An argument chooses one part: terrains, levels or regions.
#include <string_view>

#include "support/measure.h"
#include "surface_benchmarks.h"

int main(int count, char** arguments) {
  const auto wants = [&](std::string_view part) { return count < 2 || arguments[1] == part; };
  if (wants("terrains")) beeway::bench::time_terrains();
  if (wants("levels") && beeway::bench::has_data()) beeway::bench::time_baked_levels();
  if (wants("regions")) beeway::bench::time_cost_regions();
}
