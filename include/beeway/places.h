/// Where a route starts, passes and ends, one type for each kind of map.
///
///     beeway::Cell cell{3, 4};         // a grid's column and row
///     beeway::Point point{0.5, 2.25};  // anywhere on a polygon map
///     beeway::Point3 spot{1, 2, 3.5};  // anywhere on a surface in 3D
///     beeway::NodeId node{7};          // a graph's eighth node
#pragma once

#include <compare>
#include <cstdint>

namespace beeway {

/// A cell of a square or hex grid: x counts columns to the right, y rows downward.
struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;
  friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
};

struct Point {
  double x = 0;
  double y = 0;
  friend constexpr auto operator<=>(const Point&, const Point&) = default;
};

struct Point3 {
  double x = 0;
  double y = 0;
  double z = 0;
  friend constexpr auto operator<=>(const Point3&, const Point3&) = default;
};

/// A node of a graph. Nodes count from 0 in the order in which they were added.
struct NodeId {
  std::uint32_t index = 0;
  friend constexpr auto operator<=>(const NodeId&, const NodeId&) = default;
};

}  // namespace beeway
