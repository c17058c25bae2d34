// The geometry of one window: a stretch of an edge that straight lines from one root cross, once
// the faces between are laid flat (Mitchell, Mount and Papadimitriou 1987).
#pragma once

#include <algorithm>
#include <cmath>

#include "geometry/vectors.h"
#include "search/labels.h"

namespace beeway {

/// Rays as an edge on the x axis sees them: they leave (x, -depth) and cross it from `low` to
/// `high`, into the face above.
struct Rays {
  double x;
  double depth;
  double low;
  double high;

  /// The same, measured from the edge's other end.
  [[nodiscard]] Rays mirrored(double length) const {
    return {length - x, depth, length - high, length - low};
  }
  [[nodiscard]] double length_to(Point point) const {
    return norm(Point{point.x - x, point.y + depth});
  }
  /// Where the line to a point of the face crosses the axis.
  [[nodiscard]] double crossing(Point point) const {
    return x + (point.x - x) * depth / (depth + point.y);
  }
  [[nodiscard]] double length_to_edge() const { return length_to({std::clamp(x, low, high), 0}); }

  /// The length to a point of the face, by way of the window.
  [[nodiscard]] double length_through(Point point, double crosses_at) const {
    const Point gate{std::min(std::max(crosses_at, low), high), 0};
    return length_to(gate) + distance(gate, point);
  }

  /// Whether the line to a point passes the window, or misses it by what may be rounding.
  [[nodiscard]] bool nearly_reaches(Point point) const {
    const Point line{point.x - x, point.y + depth};
    const double aside = line.x * depth;
    return std::max((low - x) * line.y - aside, aside - (high - x) * line.y) <=
           1e-9 * dot(line, line);
  }

  /// Drops the rays that a route by way of the origin beats, given how much more the origin costs
  /// than the rays' source (Xin and Wang 2009). Those are the nearest to the origin.
  void trim(double lead) {
    const double rival = lead + low;
    if (rival > 0 && rival * rival >= (low - x) * (low - x) + depth * depth) return;
    const double even = (x * x + depth * depth - lead * lead) / (2 * (lead + x));
    low = lead + x > 0 ? std::max(low, even) : Box::none;
  }

  /// The rays as the side from the origin to `apex` sees them. All of them must meet that side.
  [[nodiscard]] Rays onto_side(Point apex, double length, double per_length) const {
    const double area = depth * apex.x + apex.y * x;
    const auto along = [&](double at) {
      const double part = at * depth;
      const double whole = area - apex.y * at;
      return part < whole ? length * part / whole : length;
    };
    return {(x * apex.x - depth * apex.y) * per_length, area * per_length, along(low), along(high)};
  }
};

struct Window {
  Rays rays;
  double root_cost;
  std::uint32_t edge;  ///< The half-edge of the face that the rays enter.
  Node root;
  std::uint32_t trail;  ///< The window before it, if trails are kept.
};

}  // namespace beeway
