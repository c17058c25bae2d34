#include "geometry/offset.h"

#include <utility>

#include "geometry/sphere.h"

namespace beeway {
namespace {

template <class Geometry>
int turn_of(const std::vector<typename Geometry::Position>& loop, std::size_t i) {
  return Geometry{}.turn({loop[i]}, {loop[(i + 1) % loop.size()]},
                         {loop[(i + loop.size() - 1) % loop.size()]});
}

// Leaves out points that would give a side no direction, or add nothing to a straight side.
template <class Geometry, class Position = typename Geometry::Position>
std::vector<Position> turning_points(std::span<const Position> loop) {
  std::vector<Position> distinct;
  const auto coincide = [](Position a, Position b) {
    return Geometry::length(a, b) <= 8 * Geometry::grain(a);
  };
  for (const Position point : loop) {
    if (distinct.empty() || !coincide(distinct.back(), point)) distinct.push_back(point);
  }
  while (distinct.size() > 1 && coincide(distinct.back(), distinct.front())) distinct.pop_back();
  if (distinct.size() < 2) return {};
  // On the sphere a side must stay short, for its offset to be all but straight.
  if (!Geometry::is_flat) return distinct;
  std::vector<Position> turning;
  for (std::size_t i = 0, size = distinct.size(); i < size; ++i) {
    if (turn_of<Geometry>(distinct, i) != 0 ||
        !Geometry{}.is_between({distinct[(i + size - 1) % size]}, {distinct[i]},
                               {distinct[(i + 1) % size]})) {
      turning.push_back(distinct[i]);
    }
  }
  return turning;
}

// Whether the loop runs round a pocket too narrow for the traveller. Its sides' strips would all
// cross each other, only to leave nothing free.
template <class Geometry>
bool is_tight_pocket(std::span<const typename Geometry::Position> loop, double radius) {
  const typename Geometry::Chart chart{loop.front()};
  Box bounds;
  double twice_area = 0;
  Point last;
  for (const auto point : loop) {
    if (Geometry::length(loop.front(), point) > 4 * radius) return false;
    const Point offset = chart.offset(point);
    bounds.add(offset);
    twice_area += cross(std::exchange(last, offset), offset);
  }
  const Point span = bounds.high - bounds.low;
  return twice_area > 1e-3 * dot(span, span) && std::min(span.x, span.y) < 1.9 * radius;
}

// Clockwise between two normals. The arc's first and last sides continue the offset sides.
template <class Add>
void add_arc(Point from, Point to, Add add) {
  const double angle = std::atan2(std::abs(cross(from, to)), dot(from, to));
  const int steps = std::max(1, static_cast<int>(std::ceil(angle / offset_arc_step - 1e-9)));
  const double step = angle / steps;
  const double overhang = std::tan(step / 2);
  const auto forward = [](Point normal) { return Point{normal.y, -normal.x}; };
  for (int i = 0; i + 1 < steps; ++i) {
    const Point normal = rotated(from, -step * i);
    add(normal + forward(normal) * overhang);
  }
  add(to - forward(to) * overhang);
}

// Where a slight left turn lies between long sides, the two offset sides can simply meet. That
// uncovers a kite that both strips cover, in the half of each that no other turn touches.
bool can_mitre(Point before, Point after, Point from, Point to, double radius) {
  return dot(from, to) > 0.5 &&
         2 * radius * std::abs(cross(from, to)) < std::min(norm(before), norm(after));
}

}  // namespace

template <class Geometry>
std::vector<typename Geometry::Position> offset_loop(
    std::span<const typename Geometry::Position> loop, double radius) {
  if (is_tight_pocket<Geometry>(loop, radius)) return {};
  const auto points = turning_points<Geometry>(loop);
  std::vector<typename Geometry::Position> moved;
  typename Geometry::Chart chart{loop.front()};
  const auto add = [&](Point unit_step) { moved.push_back(chart.travel(unit_step * radius)); };
  if (points.empty()) {
    add_arc({0, 1}, {0, -1}, add);
    add_arc({0, -1}, {0, 1}, add);
  }
  for (std::size_t i = 0, size = points.size(); i < size; ++i) {
    chart = typename Geometry::Chart{points[i]};
    const Point before = chart.offset(points[(i + size - 1) % size]);
    const Point after = chart.offset(points[(i + 1) % size]);
    const Point from = left_normal(before * -1);
    const Point to = left_normal(after);
    if (turn_of<Geometry>(points, i) <= 0) {
      add_arc(from, to, add);
    } else if (can_mitre(before, after, from, to, radius)) {
      add((from + to) * (1 / (1 + dot(from, to))));
    } else {
      add(from);
      moved.push_back(points[i]);
      add(to);
    }
  }
  return moved;
}

template std::vector<Point> offset_loop<Plane>(std::span<const Point>, double);
template std::vector<UnitVector> offset_loop<Sphere>(std::span<const UnitVector>, double);

}  // namespace beeway
