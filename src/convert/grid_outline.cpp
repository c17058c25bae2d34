#include "convert/grid_outline.h"

#include <array>
#include <numbers>

#include "base/fail.h"
#include "maps/cells/cell_store.h"

namespace beeway {
namespace {

// The side that a cell shares with a neighbour, with the cell on its left.
struct CellSide {
  Cell neighbour;
  Segment segment;
};

std::array<CellSide, 4> square_sides(Cell cell) {
  const auto corner = [&](double x, double y) { return Point{cell.x + x / 2, cell.y + y / 2}; };
  return {{{{cell.x, cell.y - 1}, {corner(-1, -1), corner(1, -1)}},
           {{cell.x + 1, cell.y}, {corner(1, -1), corner(1, 1)}},
           {{cell.x, cell.y + 1}, {corner(1, 1), corner(-1, 1)}},
           {{cell.x - 1, cell.y}, {corner(-1, 1), corner(-1, -1)}}}};
}

// A corner is the mean of three centres. Summing those in whole numbers gives all three cells the
// very same point.
std::array<CellSide, 6> hex_sides(Cell cell, OffsetLayout layout) {
  constexpr std::array<Hex, 6> around = {{{0, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}}};
  const Hex centre = from_offset(cell, layout);
  const auto corner = [&](std::size_t side) {
    const Hex thrice = centre + centre + centre + around[side % 6] + around[(side + 1) % 6];
    const auto q = static_cast<double>(thrice.q);
    const auto r = static_cast<double>(thrice.r);
    return orientation_of(layout) == HexOrientation::flat
               ? Point{q * std::numbers::sqrt3 / 6, (q + 2 * r) / 6}
               : Point{(2 * q + r) / 6, r * std::numbers::sqrt3 / 6};
  };
  std::array<CellSide, 6> sides;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    sides[side] = {to_offset(centre + around[side], layout), {corner(side + 5), corner(side)}};
  }
  return sides;
}

class OutlineTracer {
 public:
  explicit OutlineTracer(const Grid& grid)
      : grid_{grid}, has_edges_{grid.impl().passages().has_edges()} {}

  Shapes run() {
    const GridOptions& options = grid_.options();
    for (std::vector<std::size_t>& latest : latest_) latest.assign(grid_.width(), none);
    for (int y = 0; y < grid_.height(); ++y) {
      for (int x = 0; x < grid_.width(); ++x) {
        const Cell cell = {options.origin.x + x, options.origin.y + y};
        const double cost = grid_.cost(cell);
        if (cost == infinity) continue;
        if (cost != 1)
          fail("cell {},{} costs {}, and on polygons all ground costs 1", cell.x, cell.y, cost);
        options.hex ? trace(cell, x, hex_sides(cell, *options.hex))
                    : trace(cell, x, square_sides(cell));
      }
    }
    // With no ground given, shapes would mean the open plane.
    if (shapes_.outline.empty()) shapes_.walkable.emplace_back();
    return std::move(shapes_);
  }

 private:
  static constexpr std::size_t none = -1;

  template <std::size_t count>
  void trace(Cell cell, int column, const std::array<CellSide, count>& sides) {
    for (std::size_t side = 0; side < count; ++side) {
      if (grid_.walkable(sides[side].neighbour)) {
        if (has_edges_) add_edge(cell, sides[side]);
      } else if (count == 4) {
        extend(latest_[side][side % 2 == 0 ? 0 : column], sides[side].segment);
      } else {
        shapes_.outline.push_back(sides[side].segment);
      }
    }
  }

  // Joins a square's side to the latest one of its direction in that row or column, if they meet.
  void extend(std::size_t& latest, Segment side) {
    if (latest != none && shapes_.outline[latest].to == side.from) {
      shapes_.outline[latest].to = side.to;
    } else if (latest != none && shapes_.outline[latest].from == side.to) {
      shapes_.outline[latest].from = side.from;
    } else {
      latest = shapes_.outline.size();
      shapes_.outline.push_back(side);
    }
  }

  void add_edge(Cell cell, const CellSide& side) {
    const GridEdge edge = grid_.edge(cell, side.neighbour);
    if (edge.one_way || (edge.cost != 0 && edge.cost != infinity)) {
      fail("the edge from {},{} to {},{} has a cost or is one way, which polygons cannot be",
           cell.x, cell.y, side.neighbour.x, side.neighbour.y);
    }
    if (side.neighbour < cell) return;
    const Polyline line = {side.segment.from, side.segment.to};
    if (edge.wall || edge.cost == infinity) {
      shapes_.walls.push_back(line);
    } else if (!edge.door.empty()) {
      const auto& passages = grid_.impl().passages();
      const bool open = passages.doors()[passages.door_number(edge.door)] != 0;
      shapes_.doors.push_back({.name = edge.door, .walls = {line}, .open = open});
    }
  }

  const Grid& grid_;
  bool has_edges_;
  Shapes shapes_;
  std::array<std::vector<std::size_t>, 4> latest_;
};

}  // namespace

Shapes grid_outline(const Grid& grid) {
  if (grid.options().wrap != Wrap::none) fail("a map that wraps round has no outline");
  if (grid.impl().passages().has_links()) fail("polygons cannot hold this map's links");
  return OutlineTracer{grid}.run();
}

}  // namespace beeway
