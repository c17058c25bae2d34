#include "app/network/network_map.h"

#include "app/graph/graph_map.h"
#include "app/network/network_router.h"
#include "base/archive.h"
#include "io/picture/scene.h"
#include "io/polygons/line_network.h"
#include "maps/mesh/globe/lon_lat.h"

namespace beeway {

NetworkMap::NetworkMap(Graph graph, std::string crs)
    : TypedMap{std::move(graph)}, crs_{std::move(crs)} {
  if (map().positions().empty() || map().arc_count() == 0) fail("a network needs lines");
  for (const Point point : map().positions()) bounds_.add(point);
  finder_ = EdgeFinder::of(map());
}

Facts NetworkMap::info() const {
  Facts facts = GraphMap{map()}.info();
  for (Fact& fact : facts) {
    if (fact.name == "units") fact.value = map().is_lon_lat() ? "metres" : "as drawn";
  }
  facts.push_back({"bounds", AnyPath{std::vector{bounds_.low, bounds_.high}}});
  return facts;
}

AnyPlace NetworkMap::place_at(std::span<const double> coordinates) const {
  const Point point{coordinates[0], coordinates[1]};
  map().is_lon_lat() ? require_place_on_globe(point, bounds_) : require_in_range(point);
  return point;
}

std::vector<std::vector<Point>> NetworkMap::lines(const AnyPath& path) const {
  const auto* points = std::get_if<std::vector<Point>>(&path);
  if (!points) return {};
  return map().is_lon_lat() ? drawn_lines(*points) : std::vector<Polyline>{*points};
}

std::unique_ptr<AnyRouter> NetworkMap::router(const Options& options) const {
  const double own_size = bounds_.size() * (map().is_lon_lat() ? metres_a_degree : 1);
  return make_router<NetworkRouter>(map(), *finder_, common_query<GraphQuery>(options),
                                    options.amount("snap").value_or(own_size));
}

Scene NetworkMap::draw(const Overlay& overlay, const Options& /*options*/) const {
  Scene scene{.bounds = {bounds_.low, bounds_.high}, .y_up = true};
  if (map().is_lon_lat()) scene.x_stretch = east_scale(bounds_);
  Lines edges{{}, palette::wall, 1.2};
  const std::span<const Point> positions = map().positions();
  for (NodeId node; node.index < positions.size(); ++node.index) {
    for (const Graph::Arc& arc : map().arcs_from(node)) {
      if (map().is_directed() || node < arc.to)
        edges.lines.push_back({positions[node.index], positions[arc.to.index]});
    }
  }
  scene.add(std::move(edges));
  if (overlay.reach) {
    Lines tree{{}, palette::distance(0.6), 3.5};
    for (const auto& row : std::get<Reach<Point>>(overlay.reach->reached))
      tree.lines.push_back({row.previous, row.place});
    scene.add(std::move(tree));
  }
  for (Polyline& line : overlay.route ? lines(overlay.route->path) : std::vector<Polyline>{})
    scene.add_route(std::move(line));
  scene.add_ends(places_as<Point>(overlay.starts), places_as<Point>(overlay.goals));
  return scene;
}

std::string NetworkMap::convert(std::string_view extension, const Options& options) const {
  return GraphMap{map()}.convert(extension, options);
}

void NetworkMap::archive_extras(Archive& archive) { archive("crs", crs_); }

}  // namespace beeway
