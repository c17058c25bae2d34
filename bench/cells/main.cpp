// Square and hex grids beside Boost.Graph. An argument runs one part: mazes, terrain or scale.
#include <string_view>

#include "cells_benchmarks.h"
#include "support/measure.h"

int main(int argc, char** argv) {
  using namespace beeway::bench;
  const std::string_view part = argc > 1 ? argv[1] : "";
  if ((part.empty() || part == "mazes") && has_data()) measure_mazes();
  if (part.empty() || part == "terrain") measure_terrain();
  if (part.empty() || part == "scale") measure_scale();
}
