#include "io/cells/cell_plane.h"

#include <cmath>
#include <numbers>

namespace beeway {

CellPlane::CellPlane(const Grid& grid) : grid_{grid}, hex_{grid.options().hex} {
  if (hex_) layout_ = {.orientation = orientation_of(*hex_), .radius = std::numbers::inv_sqrt3};
}

Point CellPlane::centre(Cell cell) const {
  if (hex_) return layout_.centre(from_offset(cell, *hex_));
  return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

std::vector<Point> CellPlane::centres(std::span<const Cell> cells) const {
  std::vector<Point> points;
  points.reserve(cells.size());
  for (const Cell cell : cells) points.push_back(centre(cell));
  return points;
}

std::vector<Point> CellPlane::outline(Cell cell, double size) const {
  std::vector<Point> points{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
  if (hex_) {
    const std::array<Point, 6> corners = layout_.corners({});
    points.assign(corners.begin(), corners.end());
  }
  const Point middle = centre(cell);
  for (Point& point : points) point = {middle.x + point.x * size, middle.y + point.y * size};
  return points;
}

std::vector<Point> CellPlane::side(Cell from, Cell to) const {
  const std::vector<Point> corners = outline(from);
  const Point middle = centre(from);
  const double sign = touch(from, to) ? 1 : -1;
  const Point toward{sign * (centre(to).x - middle.x), sign * (centre(to).y - middle.y)};
  std::pair best{-infinity, std::vector<Point>{}};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point a = corners[i];
    const Point b = corners[(i + 1) % corners.size()];
    const double facing =
        (a.x + b.x - 2 * middle.x) * toward.x + (a.y + b.y - 2 * middle.y) * toward.y;
    if (facing > best.first) best = {facing, {a, b}};
  }
  return best.second;
}

std::optional<Cell> CellPlane::cell_at(Point point) const {
  if (!(std::abs(point.x) < 1.5e9 && std::abs(point.y) < 1.5e9)) return std::nullopt;
  const Cell cell = hex_ ? to_offset(layout_.hex_at(point), *hex_)
                         : Cell{static_cast<int>(std::floor(point.x + 0.5)),
                                static_cast<int>(std::floor(point.y + 0.5))};
  return grid_.contains(cell) ? std::optional{cell} : std::nullopt;
}

// Of hexagons, the first two and the last two lines between them reach every border.
SceneBounds CellPlane::bounds() const {
  const Cell origin = grid_.options().origin;
  SceneBounds bounds;
  for (const int x :
       {0, std::min(1, grid_.width() - 1), std::max(0, grid_.width() - 2), grid_.width() - 1}) {
    for (const int y : {0, std::min(1, grid_.height() - 1), std::max(0, grid_.height() - 2),
                        grid_.height() - 1}) {
      for (const Point corner : outline({origin.x + x, origin.y + y})) bounds.include(corner);
    }
  }
  return bounds;
}

bool CellPlane::touch(Cell a, Cell b) const {
  return std::hypot(centre(a).x - centre(b).x, centre(a).y - centre(b).y) < 1.5;
}

}  // namespace beeway
