#include <numbers>

#include "base/archive.h"
#include "base/fail.h"
#include "maps/mesh/polygons/polygon_map_impl.h"
#include "maps/mesh/regions/region_map_impl.h"

namespace beeway {
namespace {

constexpr double extreme_cost = 1e12;

template <class Regions, class Visit>
void for_each_ring(Regions& regions, Visit visit) {
  for (auto& region : regions) {
    visit(region.area.shell);
    std::ranges::for_each(region.area.holes, visit);
  }
}

Point metres_per_degree(double latitude) {
  constexpr double step = 1e-3;
  const UnitVector at = from_degrees({0, std::clamp(latitude, -89.9, 89.9)});
  const Point degrees = to_degrees(at);
  return Point{Sphere::length(at, from_degrees(degrees + Point{step, 0})),
               Sphere::length(at, from_degrees(degrees + Point{0, step}))} *
         (1 / step);
}

PlaneScale scale_about(double latitude) {
  const Point here = metres_per_degree(latitude);
  const Point south = metres_per_degree(latitude - 1);
  const Point north = metres_per_degree(latitude + 1);
  return {(north.x - south.x) / (2 * here.x * here.y),
          (north.x - 2 * here.x + south.x) / (2 * here.x * here.y * here.y),
          (north.y - south.y) / (2 * here.y * here.y)};
}

}  // namespace

RegionMap::RegionMap(const Shapes& shapes, const std::vector<CostRegion>& regions,
                     const PolygonOptions& options) {
  auto impl = std::make_shared<Impl>();
  Shapes with_blocks = shapes;
  std::size_t number = 0;
  within("region", number, [&] {
    for (const CostRegion& region : regions) {
      ++number;
      if (region.cost == infinity) {
        with_blocks.obstacles.push_back(region.area);
      } else if (region.cost >= 1 / extreme_cost && region.cost <= extreme_cost) {
        impl->regions.push_back(region);
      } else {
        fail("a cost must be from {} to {}, or infinite; found {}", 1 / extreme_cost, extreme_cost,
             region.cost);
      }
    }
  });
  // The plain map only places the ends.
  PolygonOptions plain = options;
  plain.corner_graph = CornerGraphUse::never;
  impl->plain.emplace(with_blocks, plain);
  impl->prepare();
  impl_ = std::move(impl);
}

const PolygonMap& RegionMap::plain() const { return *impl_->plain; }
const std::vector<CostRegion>& RegionMap::regions() const { return impl_->regions; }

Point RegionMap::Impl::flattened(Point place) const {
  if (!is_lon_lat()) return flushed(place);
  return flushed(
      {std::remainder(place.x - middle.x, 360) * stretch.x, (place.y - middle.y) * stretch.y});
}

Point RegionMap::Impl::place_of(Point flat) const {
  return is_lon_lat() ? middle + Point{flat.x / stretch.x, flat.y / stretch.y} : flat;
}

double RegionMap::Impl::distortion(const Box& extent) const {
  if (!is_lon_lat()) return 0;
  const double south = place_of(extent.low).y;
  const double north = place_of(extent.high).y;
  const double widest = metres_per_degree(std::clamp(0.0, south, north)).x;
  const double ratio = widest / metres_per_degree(std::max(-south, north)).x;
  // Far to the east or west, the short way may be round the other side.
  return (extent.high.x - extent.low.x) / stretch.x > 90 ? infinity : ratio - 1;
}

// Steps are measured at their true scale, so the plane only misjudges directions and keeps lines
// from curving, and each of those costs its square. A radius, though, is widened by the distortion.
double RegionMap::Impl::flatness_error(const Box& extent) const {
  if (!is_lon_lat()) return 0;
  const double skew = distortion(extent);
  const Point low = place_of(extent.low) * (std::numbers::pi / 180);
  const Point high = place_of(extent.high) * (std::numbers::pi / 180);
  const Point turns = {(high.x - low.x) * std::sin(std::max(-low.y, high.y)), high.y - low.y};
  return (plain->options().radius > 0 ? skew : skew * skew / 2) + dot(turns, turns) / 8;
}

void RegionMap::Impl::prepare() {
  flat_shapes = plain->impl().source;
  flat_regions = regions;
  const auto for_each_point = [&](auto visit) {
    std::ranges::for_each(flat_shapes.points, visit);
    for_each_ring(flat_regions, [&](Ring& ring) { std::ranges::for_each(ring, visit); });
  };
  Box given;
  for_each_point([&](Point point) {
    is_lon_lat() ? void(FreeSpace<Sphere>::position(point)) : require_in_range(point);
    given.add(point);
  });
  if (is_lon_lat() && !given.empty()) {
    middle = (given.low + given.high) * 0.5;
    stretch = metres_per_degree(middle.y);
    scale = scale_about(middle.y);
  }
  for_each_point([&](Point& point) { bounds.add(point = flattened(point)); });
  if (const double radius = plain->options().radius; radius > 0) {
    const double widened = radius * (1 + std::min(distortion(bounds), 1.0));
    flat_shapes = Clearance<Plane>{}.prepare(flat_shapes, widened, nullptr);
  }
  mesh = std::make_unique<RegionMesh>(flat_shapes, flat_regions, flat_shapes.door_closed);
}

void RegionMap::Impl::archive_source(Archive& archive) {
  // The regions are saved as the obstacles of a map of their own.
  Shapes areas;
  std::vector<double> costs;
  for (const CostRegion& region : regions) {
    areas.obstacles.push_back(region.area);
    costs.push_back(region.cost);
  }
  Boundaries chains = Boundaries{areas};
  auto opened = std::make_shared<PolygonMap::Impl>();
  // Saving changes nothing, though it shares its code with opening.
  (archive.opening() ? *opened : const_cast<PolygonMap::Impl&>(plain->impl()))
      .archive_source(archive);
  archive("region_areas", chains);
  archive("region_costs", costs);
  if (!archive.opening()) return;
  opened->prepare();
  plain.emplace(std::move(opened));
  areas = chains.shapes();
  archive.require(areas.obstacles.size() == costs.size(), "region_costs");
  for (std::size_t i = 0; i < costs.size(); ++i) {
    archive.require(costs[i] >= 1 / extreme_cost && costs[i] <= extreme_cost, "region_costs");
    regions.push_back({std::move(areas.obstacles[i]), costs[i]});
  }
}

void RegionMap::Impl::archive_prepared(Archive& archive) {
  if (archive.opening()) prepare();
}

}  // namespace beeway
