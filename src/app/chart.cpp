#include "app/chart.h"

namespace beeway {

std::vector<std::vector<Point>> charted(const AnyPath& path, const Chart& chart,
                                        const Gazetteer& map) {
  if (map.crs().empty()) return map.lines(path);
  std::vector<std::vector<Point>> lines(1);
  std::visit(
      [&](const auto& places) {
        for (const auto& place : places) lines[0].push_back(chart.point(place));
      },
      path);
  return lines;
}

}  // namespace beeway
