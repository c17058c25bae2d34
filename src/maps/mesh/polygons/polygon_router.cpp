#include <optional>

#include "maps/mesh/polygons/many_goals.h"

namespace beeway {

struct Router<PolygonMap>::Impl {
  Impl(PolygonMap shared, const CornerGraph& its_graph) : map(std::move(shared)), graph(its_graph) {
    const PolygonMap::Impl& impl = map.impl();
    impl.options.lon_lat ? void(on_globe.emplace(impl, impl.globe, graph))
                         : void(on_plane.emplace(impl, impl.plane, graph));
  }

  template <class Ask>
  auto answer(const PolygonQuery& query, Ask ask) {
    const auto run = [&](auto& search) {
      search.begin(query);
      return ask(search);
    };
    return on_globe ? run(*on_globe) : run(*on_plane);
  }

  PolygonMap map;
  const CornerGraph& graph;
  std::optional<PolygonSearch<Plane>> on_plane;
  std::optional<PolygonSearch<Sphere>> on_globe;
};

Router<PolygonMap>::Router(const PolygonMap& map) : Router(map, map.impl().graph) {}
Router<PolygonMap>::Router(const PolygonMap& map, const CornerGraph& graph)
    : impl_(std::make_unique<Impl>(map, graph)) {}
Router<PolygonMap>::Router(Router&& other) noexcept = default;
Router<PolygonMap>& Router<PolygonMap>::operator=(Router&& other) noexcept = default;
Router<PolygonMap>::~Router() = default;

PolygonRoute Router<PolygonMap>::route(Point from, Point to, const PolygonQuery& query) {
  return impl_->answer(query, [&](auto& search) {
    return search.route(from, to, query, query.budget, !query.cost_only);
  });
}

double Router<PolygonMap>::cost(Point from, Point to, const PolygonQuery& query) {
  return impl_->answer(
      query, [&](auto& search) { return search.route(from, to, query, query.budget, false).cost; });
}

PolygonRoute Router<PolygonMap>::nearest(Point from, std::span<const Point> goals,
                                         const PolygonQuery& query) {
  return impl_->answer(query,
                       [&](auto& search) { return nearest_goal(search, from, goals, query); });
}

PolygonReach Router<PolygonMap>::reach(std::span<const Point> starts, const PolygonQuery& query) {
  return impl_->answer(query, [&](auto& search) { return search.reach(starts, query); });
}

std::vector<double> Router<PolygonMap>::matrix(std::span<const Point> origins,
                                               std::span<const Point> destinations,
                                               const PolygonQuery& query) {
  return impl_->answer(
      query, [&](auto& search) { return cost_matrix(search, origins, destinations, query); });
}

Sight Router<PolygonMap>::line_of_sight(Point from, Point to, const PolygonQuery& query) {
  return impl_->answer(query, [&](auto& search) { return search.line_of_sight(from, to); });
}

Sight Router<PolygonMap>::cast_ray(Point from, Point direction, const PolygonQuery& query) {
  return impl_->answer(
      query, [&](auto& search) { return search.cast_ray(from, direction, query.budget); });
}

std::string_view Router<PolygonMap>::method(const PolygonQuery& query) const {
  if (query.algorithm == Algorithm::dijkstra) return "dijkstra";
  const PolygonMap::Impl& map = impl_->map.impl();
  std::vector<std::uint8_t> door_closed;
  map.doors_for(query, door_closed);
  return impl_->graph.exists() && door_closed == map.source.door_closed ? "corner graph" : "sweep";
}

}  // namespace beeway
