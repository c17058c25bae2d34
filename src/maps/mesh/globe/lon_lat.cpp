#include "maps/mesh/globe/lon_lat.h"

#include "geometry/sphere.h"

namespace beeway {
namespace {

// Published outlines miss the 180th meridian by rounding, or by some metres, which would leave a
// channel through a continent. No point moves by more than a thousandth of its shape's height.
std::vector<Point> seams_closed(std::span<const Point> chain) {
  Box bounds;
  for (const Point point : chain) bounds.add(point);
  const double hair = std::clamp((bounds.high.y - bounds.low.y) / 1000, 1e-9, 2e-4);
  std::vector<Point> closed(chain.begin(), chain.end());
  for (Point& point : closed) {
    require_lon_lat(point);
    if (std::abs(std::abs(point.x) - 180) <= hair) point.x = std::copysign(180, point.x);
    if (std::abs(point.y) >= 90 - 1e-9) point.y = std::copysign(90, point.y);
  }
  return closed;
}

// The longitude equal to `point`'s that is nearest to `near`.
Point beside(Point point, double near) {
  return {point.x + 360 * std::round((near - point.x) / 360), point.y};
}

void add_arc_points(UnitVector from, UnitVector to, Point end, double tolerance, Polyline& line) {
  const Point start = line.back();
  end = beside(end, start.x);
  const auto strays = [&](double share) {
    const UnitVector drawn = from_degrees(start + (end - start) * share);
    return Sphere::length(drawn, Sphere::nearest_on_edge(drawn, from, to)) > tolerance;
  };
  if (Sphere::length(from, to) > 2 * tolerance &&
      (std::abs(end.x - start.x) > 20 || strays(0.3) || strays(0.7))) {
    const UnitVector middle = Sphere::between(from, to, 0.5);
    add_arc_points(from, middle, to_degrees(middle), tolerance, line);
    return add_arc_points(middle, to, end, tolerance, line);
  }
  line.push_back(end);
}

}  // namespace

void require_lon_lat(Point point) {
  if (std::abs(point.x) <= 540 && std::abs(point.y) <= 90 + 1e-9) return;
  if (std::abs(point.x) <= 90 && std::abs(point.y) <= 180) {
    fail(
        "{},{} has an impossible latitude and looks swapped: longitude comes first; give --planar "
        "if "
        "these are plain x and y",
        point.x, point.y);
  }
  fail("{},{} cannot be a longitude and a latitude; give --planar if these are plain x and y",
       point.x, point.y);
}

void require_place_on_globe(Point place, const Box& bounds) {
  require_lon_lat(place);
  if (std::abs(place.x) > 360)
    fail("{} cannot be a longitude; give --planar if the map is flat", place.x);
  const Point swapped = {place.y, place.x};
  if (bounds.size() < 2 && bounds.grown(bounds.size() / 2).meets({swapped, swapped}) &&
      !bounds.grown(4).meets({place, place})) {
    fail(
        "{},{} is far from the map and looks swapped: a place is longitude,latitude unless "
        "--planar is given",
        place.x, place.y);
  }
}

double east_scale(const Box& bounds) {
  return std::max(0.05, from_degrees({0, (bounds.low.y + bounds.high.y) / 2}).x);
}

BoundariesOf<Point> wrapped(const BoundariesOf<Point>& shapes) {
  BoundariesOf<Point> world = shapes.bare();
  for (std::size_t first = 0, last = 0; first < shapes.chains.size(); first = last) {
    std::vector<std::vector<Point>> rings;
    Box bounds;
    do {
      rings.push_back(seams_closed(shapes.points_of(shapes.chains[last++])));
      for (const Point point : rings.back()) bounds.add(point);
    } while (last < shapes.chains.size() && shapes.chains[last].role == Chains::hole);
    for (const double shift : {0, -360, 360}) {
      if (shift != 0 && (bounds.high.x + shift <= -180 || bounds.low.x + shift >= 180)) continue;
      for (std::size_t i = first; i < last; ++i) {
        std::vector<Point> moved = rings[i - first];
        for (Point& point : moved) point.x += shift;
        world.add(shapes.chains[i].role, shapes.chains[i].door, moved);
      }
    }
  }
  world.add(Chains::window, no_id, box({-180, -90}, {180, 90}).shell);
  return world;
}

Polyline along_great_circles(std::span<const Point> path, double allowance) {
  Polyline line(path.begin(), path.begin() + (path.empty() ? 0 : 1));
  for (std::size_t i = 1; i < path.size(); ++i) {
    UnitVector from = from_degrees(path[i - 1]);
    const UnitVector to = from_degrees(path[i]);
    const double tolerance =
        std::max(allowance, std::clamp(Sphere::length(from, to) * 1e-6, 1e-4, 1.0));
    // Between opposite points the shortest way is over a pole.
    if (magnitude(from + to) < 1e-12) {
      const UnitVector turn =
          std::abs(from.z) > 0.999999 ? UnitVector{1, 0, 0} : UnitVector{0, 0, 1};
      add_arc_points(from, turn, to_degrees(turn), tolerance, line);
      from = turn;
    }
    add_arc_points(from, to, path[i], tolerance, line);
  }
  return line;
}

std::vector<Polyline> drawn_lines(std::span<const Point> path, double allowance) {
  const Polyline whole = along_great_circles(path, allowance);
  if (whole.size() < 2) return {whole.empty() ? whole : Polyline{beside(whole[0], 0)}};
  std::vector<Polyline> lines;
  const auto add_piece = [&](Point from, Point to) {
    if (from == to) return;
    const Point shift = {-360 * std::round((from.x + to.x) / 720), 0};
    if (lines.empty() || lines.back().back() != from + shift) lines.push_back({from + shift});
    lines.back().push_back(to + shift);
  };
  for (std::size_t i = 1; i < whole.size(); ++i) {
    Point from = whole[i - 1];
    const Point to = whole[i];
    const double seam = beside({180, 0}, from.x).x;
    if ((from.x - seam) * (to.x - seam) < 0) {
      const Point cut = {seam, from.y + (to.y - from.y) * (seam - from.x) / (to.x - from.x)};
      add_piece(from, cut);
      from = cut;
    }
    add_piece(from, to);
  }
  if (lines.empty()) lines.push_back({beside(whole[0], 0)});
  return lines;
}

}  // namespace beeway
