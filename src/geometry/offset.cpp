#include "geometry/offset.h"

#include "geometry/plane.h"

namespace beeway {
namespace {

// Leaves out points that would give a side no direction, or add nothing to a straight side.
std::vector<Point> turning_points(std::span<const Point> loop) {
  std::vector<Point> distinct;
  const auto coincide = [](Point a, Point b) {
    return magnitude(a - b) <= 4 * Crossing::rounding_error(a);
  };
  for (const Point point : loop) {
    if (distinct.empty() || !coincide(distinct.back(), point)) distinct.push_back(point);
  }
  while (distinct.size() > 1 && coincide(distinct.back(), distinct.front())) distinct.pop_back();
  std::vector<Point> turning;
  for (std::size_t i = 0, size = distinct.size(); i < size; ++i) {
    const Point before = distinct[(i + size - 1) % size];
    const Point after = distinct[(i + 1) % size];
    if (orientation(before, distinct[i], after) != 0 || doubles_back(before, distinct[i], after)) {
      turning.push_back(distinct[i]);
    }
  }
  return turning;
}

// The arc's first and last sides continue the offset sides, which only need lengthening.
void add_arc(Point centre, Point from, Point to, double radius, std::vector<Point>& out) {
  const double angle = std::atan2(std::abs(cross(from, to)), dot(from, to));
  const int steps = std::max(1, static_cast<int>(std::ceil(angle / offset_arc_step - 1e-9)));
  const double step = angle / steps;
  const double overhang = std::tan(step / 2);
  const auto forward = [](Point normal) { return Point{normal.y, -normal.x}; };
  for (int i = 0; i + 1 < steps; ++i) {
    const Point normal = rotated(from, -step * i);
    out.push_back(centre + (normal + forward(normal) * overhang) * radius);
  }
  out.push_back(centre + (to - forward(to) * overhang) * radius);
}

}  // namespace

std::vector<Point> offset_loop(std::span<const Point> loop, double radius) {
  const std::vector<Point> points = turning_points(loop);
  std::vector<Point> moved;
  if (points.empty() && !loop.empty()) {
    add_arc(loop[0], {0, 1}, {0, -1}, radius, moved);
    add_arc(loop[0], {0, -1}, {0, 1}, radius, moved);
  }
  for (std::size_t i = 0, size = points.size(); i < size; ++i) {
    const Point before = points[(i + size - 1) % size];
    const Point after = points[(i + 1) % size];
    const Point from = left_normal(points[i] - before);
    const Point to = left_normal(after - points[i]);
    if (orientation(before, points[i], after) > 0) {
      moved.insert(moved.end(), {points[i] + from * radius, points[i], points[i] + to * radius});
    } else {
      add_arc(points[i], from, to, radius, moved);
    }
  }
  return moved;
}

}  // namespace beeway
