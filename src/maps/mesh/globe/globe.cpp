// Lifts shapes from the plane of longitude and latitude onto the sphere.
#include <numbers>

#include "maps/mesh/globe/lon_lat.h"
#include "maps/mesh/shapes/free_space.h"

namespace beeway {
namespace {

constexpr double finest_tolerance = 1e-3;
constexpr double max_globe_radius = 500'000;

// A millionth of the map's size: 20 m for the world, and 1 mm up to 1 km.
double tolerance_for(const Boundaries& source) {
  Sphere::Box bounds;
  for (const Point point : source.points) bounds.add(from_degrees(point));
  return std::clamp(bounds.size() * 1e-6, finest_tolerance, 20.0);
}

// Turns straight edges of the plane into chains of great circles.
class Lifter {
 public:
  explicit Lifter(double tolerance) : tolerance_(tolerance) {}

  // Appends the arcs' ends in pairs. They stray onto the edge's right by 1 mm at most.
  void lift(Point from, Point to, std::vector<UnitVector>& pairs) {
    given_.emplace_back(from_degrees(from), from);
    if (from.y * to.y < 0 && from.x != to.x && magnitude(to - from) > 1e-3) {
      // An edge bends the other way beyond the equator. Both its sides must get the same point.
      const auto [south, north] = std::minmax(from, to, [](Point a, Point b) { return a.y < b.y; });
      const Point equator = {south.x + (north.x - south.x) * (south.y / (south.y - north.y)), 0};
      divide({from, given_.back().first}, {equator, from_degrees(equator)}, pairs);
      return divide({equator, from_degrees(equator)}, {to, from_degrees(to)}, pairs);
    }
    divide({from, given_.back().first}, {to, from_degrees(to)}, pairs);
  }

  std::vector<Point> degrees_of(const Array<UnitVector>& positions) {
    std::ranges::sort(given_);
    std::vector<Point> degrees;
    degrees.reserve(positions.size());
    for (const UnitVector position : positions) {
      const auto found =
          std::ranges::lower_bound(given_, position, {}, &std::pair<UnitVector, Point>::first);
      degrees.push_back(found != given_.end() && found->first == position ? found->second
                                                                          : to_degrees(position));
    }
    return degrees;
  }

 private:
  struct End {
    Point degrees;
    UnitVector position;
  };

  void divide(const End& from, const End& to, std::vector<UnitVector>& pairs) const {
    const double span = magnitude(to.degrees - from.degrees);
    // Over this span, no edge at any latitude bows by a millimetre.
    if (span < 1.5e-3) return void(pairs.insert(pairs.end(), {from.position, to.position}));
    const Point halfway = (from.degrees + to.degrees) * 0.5;
    const End middle = {halfway, from_degrees(halfway)};
    const Sphere::Chart chart(middle.position);
    const Point along = chart.offset(to.position) - chart.offset(from.position);
    const Point leftward = norm(along) > 0 ? left_normal(along) : Point{};
    const double bow = -dot(leftward, chart.offset(from.position) + chart.offset(to.position)) / 2;
    // The second limit keeps the arcs' length within a millionth of the edge's.
    if (span > 2 || std::abs(bow) > std::max(finest_tolerance,
                                             std::min(tolerance_ / 1.1, 3e-4 * norm(along)))) {
      divide(from, middle, pairs);
      return divide(middle, to, pairs);
    }
    if (bow <= finest_tolerance)
      return void(pairs.insert(pairs.end(), {from.position, to.position}));
    const UnitVector apex = chart.travel(leftward * (1.1 * bow));
    pairs.insert(pairs.end(), {from.position, apex, apex, to.position});
  }

  double tolerance_;
  std::vector<std::pair<UnitVector, Point>> given_;
};

bool is_on_seam(Point from, Point to) { return from.x == to.x && std::abs(from.x) == 180; }

void lift_layer(const BoundariesOf<Point>& layer, const FlatMesh& clean, std::uint32_t door,
                Lifter& lifter, BoundariesOf<UnitVector>& lifted) {
  std::vector<UnitVector> walls;
  std::vector<UnitVector> seams;
  for (const Ring& loop : clean.loops(clean.mesh)) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const Point from = loop[i];
      const Point to = loop[(i + 1) % loop.size()];
      if (from.y != to.y || std::abs(from.y) != 90)
        lifter.lift(from, to, is_on_seam(from, to) ? seams : walls);
    }
  }
  // The plane's clean-up cannot tell a wall along the 180th meridian from the plane's own edge.
  for (const Chains::Chain& chain : layer.chains) {
    const std::span<const Point> points = layer.points_of(chain);
    for (std::size_t i = 1; i < points.size() && chain.role == Chains::wall; ++i) {
      if (!is_on_seam(points[i - 1], points[i])) continue;
      lifter.lift(points[i - 1], points[i], walls);
      lifter.lift(points[i], points[i - 1], walls);
    }
  }
  lifted.add(Chains::outline, door, walls);
  lifted.add(Chains::seam, door, seams);
}

// Evenly spread, along a golden spiral.
std::vector<UnitVector> spread_points() {
  constexpr int count = 96;
  std::vector<UnitVector> points;
  points.reserve(count);
  for (int i = 0; i < count; ++i) {
    const double z = 1 - (2 * i + 1.0) / count;
    const Point across =
        rotated({std::sqrt(1 - z * z), 0}, 0.3 + 2 * std::numbers::pi * std::numbers::phi * i);
    points.push_back(normalised({across.x, across.y, z}));
  }
  return points;
}

bool is_clear_of_walls(UnitVector point, const BoundariesOf<UnitVector>& lifted, double margin) {
  // No arc is longer than 320 km, so a point this far from an arc's start is far from all of it.
  const double near = (margin + 320'000) / Sphere::polar_radius;
  for (std::size_t i = lifted.loose_points; i < lifted.points.size(); i += 2) {
    if (dot(point - lifted.points[i], point - lifted.points[i]) < near * near &&
        Sphere::length(point, Sphere::nearest_on_edge(point, lifted.points[i],
                                                      lifted.points[i + 1])) < margin) {
      return false;
    }
  }
  return true;
}

}  // namespace

UnitVector FreeSpace<Sphere>::position(Point place) {
  require_lon_lat(place);
  return from_degrees(place);
}

void FreeSpace<Sphere>::prepare(const Boundaries& source, double radius,
                                std::vector<Repair>& repairs) {
  if (radius > max_globe_radius)
    fail("on the globe the radius can be at most {} m, found {}", max_globe_radius, radius);
  std::ranges::for_each(source.points, require_lon_lat);
  edge_tolerance = tolerance_for(source);
  Lifter lifter(edge_tolerance);
  BoundariesOf<UnitVector> lifted;
  lifted.points = spread_points();
  lifted.loose_points = static_cast<std::uint32_t>(lifted.points.size());
  lifted.door_names = source.door_names;
  lifted.door_closed = source.door_closed;
  std::vector<UnitVector> beyond_doors = lifted.points;
  const auto layers = source.split_by_door();
  for (std::uint32_t index = 0; index < layers.size(); ++index) {
    const BoundariesOf<Point> layer = wrapped(layers[index]);
    FlatMesh clean = build_mesh(layer, index == 0 ? &repairs : nullptr);
    lift_layer(layer, clean, index == 0 ? no_id : index - 1, lifter, lifted);
    if (index > 0)
      std::erase_if(beyond_doors,
                    [&](UnitVector point) { return !clean.is_free(to_degrees(point)); });
    if (index == 0) drawn = std::move(clean);
  }
  // A sphere has no outside from which to count windings, so they count from a point of known
  // ground.
  const auto known = std::ranges::find_if(beyond_doors, [&](UnitVector point) {
    return is_clear_of_walls(point, lifted, 1.1 * radius + 100);
  });
  if (known == beyond_doors.end()) fail("the doors or the radius leave no part of the globe clear");
  std::swap(lifted.points[0], *std::ranges::find(lifted.points, *known));
  lifted.open_plane = drawn.is_free(to_degrees(*known));
  lay(lifted, radius, nullptr);
  degrees = lifter.degrees_of(laid.points);
}

void FreeSpace<Sphere>::archive(Archive& archive, std::size_t doors) {
  archive_base(archive, doors);
  archive("drawn", drawn);
  archive("degrees", degrees);
  archive("edge_tolerance", edge_tolerance);
  archive.require(degrees.size() == laid.points.size() && edge_tolerance >= 0, "degrees");
}

}  // namespace beeway
