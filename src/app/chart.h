// How a map's places lie in its picture, for whoever points at one.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "io/answer.h"

namespace beeway {

/// All points are in the coordinates of the map's `Scene`. The map must outlive its chart, and
/// threads may share one.
struct Chart {
  std::function<Point(const AnyPlace&)> point;
  /// The place under a point, blocked or not, or nothing if there is none.
  std::function<std::optional<AnyPlace>(Point)> place;
  /// The edges of the faces that routes are found on. Empty for a map that has no faces.
  std::function<std::vector<std::vector<Point>>()> mesh;
};

/// A path as lines in its map's picture. On the globe they curve.
[[nodiscard]] std::vector<std::vector<Point>> charted(const AnyPath& path, const Chart& chart,
                                                      const Gazetteer& map);

}  // namespace beeway
