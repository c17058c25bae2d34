#include "app/graph/graph_map.h"

#include <cmath>
#include <numbers>

#include "io/graph/graph_files.h"
#include "io/graph/layout.h"
#include "io/picture/scene.h"
#include "io/text.h"

namespace beeway {

Facts GraphMap::info() const {
  const Graph& graph = map();
  std::string_view coordinates = graph.is_lon_lat() ? "longitude and latitude" : "planar";
  if (graph.positions().empty()) coordinates = "none";
  return {{"kind", "graph"},
          {"nodes", graph.node_count()},
          {"arcs", graph.arc_count()},
          {"directed", graph.is_directed()},
          {"coordinates", coordinates},
          {"units", "weights"},
          {"parts", graph.count_parts()}};
}

AnyPlace GraphMap::place_named(std::string_view name) const {
  for (const std::string_view spelling : {name, trim(name), without_zero_fraction(trim(name))}) {
    if (const auto node = map().find(spelling)) return *node;
  }
  const std::string wanted = lower_case(trim(name));
  for (NodeId node; node.index < map().node_count(); ++node.index) {
    if (lower_case(trim(map().name(node))) != wanted) continue;
    fail("no node is called {}, but one is called {}", in_quotes(name),
         in_quotes(map().name(node)));
  }
  fail("no node is called {}", in_quotes(name));
}

Point GraphMap::position(const AnyPlace& place) const {
  if (map().positions().empty()) {
    fail("GeoJSON needs coordinates, and this graph has none; give them with --nodes");
  }
  return map().positions()[std::get<NodeId>(place).index];
}

std::unique_ptr<AnyRouter> GraphMap::router(const Options& options) const {
  auto query = common_query<GraphQuery>(options);
  for (const std::string& name : options.texts("blocked")) {
    query.blocked.push_back(std::get<NodeId>(within("--blocked", [&] { return place(name); })));
  }
  return make_router(std::move(query));
}

Scene GraphMap::draw(const Overlay& overlay, const Options& /*options*/) const {
  return graph_scene(map(), overlay);
}

Chart GraphMap::chart(const Options& /*options*/) const {
  const auto given = map().positions();
  const auto drawn = std::make_shared<const std::vector<Point>>(
      given.empty() ? lay_out(map()) : std::vector<Point>(given.begin(), given.end()));
  const auto nearest = [drawn, lon_lat = map().is_lon_lat()](Point point) {
    const double stretch = lon_lat ? std::cos(point.y * std::numbers::pi / 180) : 1;
    const auto squared_distance = [&](Point node) {
      return std::pow((node.x - point.x) * stretch, 2) + std::pow(node.y - point.y, 2);
    };
    const auto found = std::ranges::min_element(*drawn, {}, squared_distance);
    return AnyPlace{NodeId{static_cast<std::uint32_t>(found - drawn->begin())}};
  };
  return {
      .point = [drawn](const AnyPlace& place) { return (*drawn)[std::get<NodeId>(place).index]; },
      .place = nearest};
}

std::string GraphMap::convert(std::string_view extension, const Options& options) const {
  if (extension == ".json") return write_graph_json(map());
  if (extension == ".gr") return write_dimacs(map());
  if (extension != ".csv") {
    fail("a graph converts to .json, .csv or .gr, not {}", in_quotes(extension));
  }
  if (!options.flag("directed") && map().is_directed()) {
    fail(
        "this graph is directed, and an edge list is not unless it is read with --directed; give "
        "--directed here too to write it anyway");
  }
  return write_edge_list(map());
}

}  // namespace beeway
