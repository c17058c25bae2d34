#include "base/archive.h"
#include "base/fail.h"
#include "maps/mesh/polygons/polygon_map_impl.h"
#include "maps/mesh/search/build_corner_graph.h"

namespace beeway {
namespace {

bool is_valid_radius(double radius) { return radius >= 0 && radius <= max_coordinate; }

void archive_repairs(Archive& archive, std::vector<Repair>& repairs) {
  std::vector<Repair> by_kind(Repair::kinds);
  for (const Repair& repair : repairs) by_kind[repair.kind] = repair;
  for (std::size_t kind = 0; kind < Repair::kinds; ++kind) {
    by_kind[kind].kind = static_cast<Repair::Kind>(kind);
    if (!archive.has(fmt::format("repairs.{}.count", kind))) continue;
    archive(fmt::format("repairs.{}.count", kind), by_kind[kind].count);
    archive(fmt::format("repairs.{}.places", kind), by_kind[kind].places);
  }
  if (!archive.opening()) return;
  std::erase_if(by_kind, [](const Repair& repair) { return repair.count == 0; });
  repairs = std::move(by_kind);
}

}  // namespace

PolygonMap::PolygonMap(const Shapes& shapes, const PolygonOptions& options) {
  if (!is_valid_radius(options.radius)) {
    fail("the radius must be between 0 and {}, found {}", max_coordinate, options.radius);
  }
  auto impl = std::make_shared<Impl>();
  impl->source = Boundaries(shapes);
  impl->options = options;
  impl->prepare();
  impl_ = std::move(impl);
}

Shapes PolygonMap::shapes() const { return impl_->source.shapes(); }
const PolygonOptions& PolygonMap::options() const { return impl_->options; }
const std::vector<Repair>& PolygonMap::repairs() const { return impl_->repairs; }
std::size_t PolygonMap::count_parts() const { return impl_->mesh().part_count; }

void PolygonMap::Impl::prepare() {
  options.lon_lat ? globe.prepare(source, options.radius, repairs)
                  : plane.lay(source, options.radius, &repairs);
  if (options.corner_graph == CornerGraphUse::automatic) {
    graph = build_graph(GraphBudget::for_vertices(mesh().vertex_count));
  } else if (options.corner_graph == CornerGraphUse::always) {
    graph = build_graph({});
  }
}

CornerGraph PolygonMap::Impl::build_graph(const GraphBudget& budget) const {
  return options.lon_lat ? build_corner_graph(globe.laid, budget, options.threads)
                         : build_corner_graph(plane.laid, budget, options.threads);
}

void PolygonMap::Impl::doors_for(const PolygonQuery& query,
                                 std::vector<std::uint8_t>& door_closed) const {
  door_closed = source.door_closed;
  const auto flag_of = [&](const std::string& name) -> std::uint8_t& {
    const auto door = std::ranges::find(source.door_names, name);
    if (door == source.door_names.end()) fail("the map has no door named {:?}", name);
    return door_closed[door - source.door_names.begin()];
  };
  for (const std::string& name : query.closed) flag_of(name) = 2;
  for (const std::string& name : query.open) {
    if (flag_of(name) == 2) fail("the door {:?} cannot be both open and closed", name);
    flag_of(name) = 0;
  }
  std::ranges::replace(door_closed, 2, 1);
}

void PolygonMap::Impl::archive_source(Archive& archive) {
  archive("shapes", source);
  archive("radius", options.radius);
  archive("corner_graph", options.corner_graph);
  if (archive.has("lon_lat")) archive("lon_lat", options.lon_lat);
  archive.require(is_valid_radius(options.radius), "radius");
  archive.require(options.corner_graph <= CornerGraphUse::never, "corner_graph");
}

void PolygonMap::Impl::archive_prepared(Archive& archive) {
  const std::size_t doors = source.door_names.size();
  options.lon_lat ? globe.archive(archive, doors) : plane.archive_base(archive, doors);
  graph.archive(archive, mesh());
  archive_repairs(archive, repairs);
}

}  // namespace beeway
