#include "beeway/robot_map.h"

#include <variant>

#include "base/fail.h"
#include "convert/robots/robot_routers.h"

namespace beeway {

cells::SnappedEnds robot_ends(const Grid& grid, const MapFrame& frame, Point from,
                              std::span<const Point> goals, double snap) {
  if (!(snap >= 0)) fail("the distance to snap must not be negative, found {}", snap);
  const auto asked = [&](Point place) {
    return cells::AskedEnd{frame.cell_at(place), [units = frame.to_units(place)](Cell cell) {
                             return std::hypot(cell.x - units.x, cell.y - units.y);
                           }};
  };
  std::vector<cells::AskedEnd> asked_goals;
  for (const Point goal : goals) asked_goals.push_back(asked(goal));
  return cells::snap_ends(grid, asked(from), asked_goals, snap / frame.resolution());
}

namespace {

struct RobotGround {
  FloorPlan floor;
  std::optional<Grid> grid;
  std::optional<PolygonMap> polygons;
};

}  // namespace

struct RobotMap::Impl {
  std::shared_ptr<const RobotGround> ground;
  std::optional<Index<Grid>> grid_index;
  std::optional<Index<PolygonMap>> polygon_index;
};

RobotMap::RobotMap(const OccupancyMap& map, const RobotOptions& options) {
  RobotGround ground{{map, options}};
  if (options.any_angle) {
    ground.polygons = ground.floor.polygons();
  } else {
    ground.grid = ground.floor.grid(options);
  }
  impl_ =
      std::make_shared<const Impl>(Impl{std::make_shared<const RobotGround>(std::move(ground))});
}

RobotMap RobotMap::indexed(const IndexOptions& options) const {
  Impl impl{impl_->ground};
  if (const auto& grid = impl.ground->grid) impl.grid_index.emplace(*grid, options);
  if (const auto& polygons = impl.ground->polygons) impl.polygon_index.emplace(*polygons, options);
  RobotMap map = *this;
  map.impl_ = std::make_shared<const Impl>(std::move(impl));
  return map;
}

std::size_t RobotMap::count_parts() const {
  const auto& [floor, grid, polygons] = *impl_->ground;
  return polygons ? polygons->count_parts() : grid.value().count_parts();
}

struct Router<RobotMap>::Impl {
  using AnyOne =
      std::variant<Router<RobotCells<Grid>>, Router<RobotCells<Index<Grid>>>,
                   Router<RobotPolygons<PolygonMap>>, Router<RobotPolygons<Index<PolygonMap>>>>;

  static AnyOne fastest(const RobotMap::Impl& map) {
    const auto& [floor, grid, polygons] = *map.ground;
    if (map.polygon_index)
      return beeway::Router{RobotPolygons<Index<PolygonMap>>{*map.polygon_index, floor}};
    if (polygons) return beeway::Router{RobotPolygons<PolygonMap>{*polygons, floor}};
    if (map.grid_index)
      return beeway::Router{RobotCells<Index<Grid>>{*map.grid_index, grid.value(), floor}};
    return beeway::Router{RobotCells<Grid>{grid.value(), grid.value(), floor}};
  }

  RobotMap map;  // Keeps alive what the router refers to.
  AnyOne router = fastest(map.impl());
};

Router<RobotMap>::Router(const RobotMap& map) : impl_{std::make_unique<Impl>(Impl{map})} {}
Router<RobotMap>::Router(Router&& other) noexcept = default;
Router<RobotMap>& Router<RobotMap>::operator=(Router&& other) noexcept = default;
Router<RobotMap>::~Router() = default;

RobotRoute Router<RobotMap>::route(Point from, Point to, const RobotQuery& query) {
  return std::visit([&](auto& router) { return router.route(from, to, query); }, impl_->router);
}

double Router<RobotMap>::cost(Point from, Point to, const RobotQuery& query) {
  RobotQuery without_path = query;
  without_path.cost_only = true;
  return route(from, to, without_path).cost;
}

RobotRoute Router<RobotMap>::nearest(Point from, std::span<const Point> goals,
                                     const RobotQuery& query) {
  return std::visit([&](auto& router) { return router.nearest(from, goals, query); },
                    impl_->router);
}

Reach<Point> Router<RobotMap>::reach(std::span<const Point> starts, const RobotQuery& query) {
  const auto table = [&](auto& router) -> Reach<Point> {
    if constexpr (requires { router.reach(starts, query).corners; }) {
      return router.reach(starts, query).corners;
    } else {
      return router.reach(starts, query);
    }
  };
  return std::visit(table, impl_->router);
}

std::vector<double> Router<RobotMap>::matrix(std::span<const Point> origins,
                                             std::span<const Point> destinations,
                                             const RobotQuery& query) {
  return std::visit([&](auto& router) { return router.matrix(origins, destinations, query); },
                    impl_->router);
}

std::string_view Router<RobotMap>::method(const RobotQuery& query) const {
  return std::visit([&](const auto& router) { return router.method(query); }, impl_->router);
}

}  // namespace beeway
