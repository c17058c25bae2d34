#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "beeway/places.h"

/// What a polygon map is made from.
///
///     Shapes shapes;
///     shapes.walkable.push_back(box({0, 0}, {10, 6}));
///     shapes.obstacles.push_back({{{3, 1}, {5, 1}, {4, 4}}});
///     shapes.walls.push_back({{7, 0}, {7, 5}});
///
/// Shapes may overlap, touch, cross themselves and repeat points. Their direction does not matter.
namespace beeway {

/// A closed chain of points; the last need not repeat the first. Filled even-odd.
using Ring = std::vector<Point>;
/// An open chain of points.
using Polyline = std::vector<Point>;

struct Segment {
  Point from;
  Point to;
};

/// The inside of the shell, less the union of the holes.
struct Polygon {
  Ring shell;
  std::vector<Ring> holes = {};
};

inline Polygon box(Point low, Point high) {
  return {{low, {high.x, low.y}, high, {low.x, high.y}}};
}

/// Obstacles and walls that a query can remove or put in place. Doors of one name move together.
struct Door {
  std::string name;
  std::vector<Polygon> obstacles = {};
  std::vector<Polyline> walls = {};
  bool open = false;  ///< Its state in a query that does not name it.
};

/// Free space is the walkable ground less the obstacles. With no walkable ground given, in any of
/// the three ways, it is the whole plane less the obstacles.
struct Shapes {
  std::vector<Polygon> walkable = {};
  std::vector<Polygon> obstacles = {};
  /// Walls of no thickness.
  std::vector<Polyline> walls = {};
  /// Loose edges in any order. What they enclose is walkable, loops nested in that alternate
  /// between obstacle and walkable, and an edge with the same ground on both sides is a wall.
  std::vector<Segment> segments = {};
  /// Walls that form closed loops with walkable ground on their left, as a mesh or grid gives.
  std::vector<Segment> outline = {};
  std::vector<Door> doors = {};
  /// Free whatever obstacles lie there, as a canal through land is. Walls and doors still count.
  std::vector<Polygon> passages = {};
};

/// No coordinate or radius may be larger than this.
inline constexpr double max_coordinate = 1e50;

/// One kind of irregularity that was resolved in a map's shapes.
struct Repair {
  enum Kind {
    repeated_point,
    straight_point,
    flat_ring,
    self_crossing,
    crossing,
    touch,
    overlap,
    hairline
  };
  static constexpr std::size_t kinds = 8;
  static constexpr std::size_t max_places = 100;

  Kind kind = repeated_point;
  std::size_t count = 0;
  std::vector<Point> places = {};  ///< The first `max_places` of them.
};

}  // namespace beeway
