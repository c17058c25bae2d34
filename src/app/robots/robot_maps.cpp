#include "app/robots/robot_maps.h"

#include "app/polygons/polygon_any_router.h"
#include "base/archive.h"
#include "base/fail.h"
#include "convert/robots/robot_routers.h"
#include "io/robots/robot_scene.h"

namespace beeway {

Facts facts_of(const RobotRoute& route) {
  Facts facts = facts_of(static_cast<const PolygonRoute&>(route));
  if (route.path.empty()) return facts;
  std::vector<Value> waypoints;
  waypoints.reserve(route.waypoints.size());
  for (const auto& [position, heading] : route.waypoints) {
    waypoints.emplace_back(Facts{{"x", position.x}, {"y", position.y}, {"heading", heading}});
  }
  facts.push_back({"length", route.length});
  facts.push_back({"clearance", route.clearance});
  facts.push_back({"waypoints", std::move(waypoints)});
  return facts;
}

namespace {

template <class View>
class RobotRouter : public TypedRouter<RobotMap, View> {
 public:
  RobotRouter(const View& view, const Options& options)
      : TypedRouter<RobotMap, View>{view, common_query<RobotQuery>(options)}, floor_{view.floor} {
    this->query_.snap = options.amount("snap").value_or(0);
    this->query_.spacing = options.amount("spacing").value_or(0);
  }

  // The waypoints run through the whole tour, so its legs do not repeat them.
  AnyRoute tour(std::span<const AnyPlace> stops, Detail detail) override {
    AnyRoute whole = AnyRouter::tour(stops, detail);
    if (stops.size() == 2) return whole;
    for (Value& leg : std::get<std::vector<Value>>(whole.facts.front().value.held)) {
      std::erase_if(std::get<Facts>(leg.held),
                    [](const Fact& fact) { return fact.name == "waypoints"; });
    }
    if (size_of(whole.path) == 0) return whole;
    RobotRoute route;
    route.path = std::get<std::vector<Point>>(whole.path);
    describe_route(floor_, this->query_.spacing, route);
    for (Fact& fact : facts_of(route)) whole.facts.push_back(std::move(fact));
    return whole;
  }

  Facts sight(const AnyPlace& /*from*/, const std::optional<AnyPlace>& /*to*/) override {
    fail("sight is not offered on robot maps; convert the map to .geojson for it");
  }

  [[nodiscard]] std::vector<std::string> fact_names() const override {
    if (this->query_.snap == 0) return {"length", "clearance"};
    return {"length", "clearance", "start_moved", "goal_moved"};
  }

 private:
  const FloorPlan& floor_;
};

template <class Map, class Routable>
struct RobotCellRouter : RobotRouter<RobotCells<Routable>> {
  RobotCellRouter(const Routable& routable, const Grid& grid, const FloorPlan& floor,
                  const Options& options)
      : RobotRouter<RobotCells<Routable>>{{routable, grid, floor}, options} {}
};

template <class Map, class Routable>
struct RobotPolygonRouter : RobotRouter<RobotPolygons<Routable>> {
  RobotPolygonRouter(const Routable& routable, const FloorPlan& floor, const Options& options)
      : RobotRouter<RobotPolygons<Routable>>{{routable, floor}, options} {}
};

Facts robot_facts(const FloorPlan& floor, Value moves, std::size_t parts) {
  const auto count = [&](FloorKind kind) { return std::ranges::count(floor.kinds(), kind); };
  return {{"kind", "robot map"},
          {"width", floor.width()},
          {"height", floor.height()},
          {"resolution", floor.frame().resolution()},
          {"origin", AnyPlace{floor.frame().origin().position}},
          {"yaw", floor.frame().origin().heading},
          {"free", count(FloorKind::free)},
          {"occupied", count(FloorKind::occupied)},
          {"unknown", count(FloorKind::unknown)},
          {"keep_out", count(FloorKind::keep_out)},
          {"radius", floor.radius()},
          {"moves", std::move(moves)},
          {"units", "metres"},
          {"parts", parts}};
}

}  // namespace

Facts RobotGridMap::info() const {
  return robot_facts(floor_, map().options().moves == Moves::four ? 4 : 8, map().count_parts());
}

AnyPlace RobotGridMap::place_at(std::span<const double> coordinates) const {
  const Point place{coordinates[0], coordinates[1]};
  std::ignore = floor_.frame().cell_at(place);
  return place;
}

std::unique_ptr<AnyRouter> RobotGridMap::router(const Options& options) const {
  return make_router<RobotCellRouter>(map(), floor_, options);
}

Scene RobotGridMap::draw(const Overlay& overlay, const Options& /*options*/) const {
  return robot_scene(floor_, map(), overlay);
}

Chart RobotGridMap::chart(const Options& /*options*/) const {
  const MapFrame frame = floor_.frame();
  return {
      .point = [frame](const AnyPlace& place) { return frame.to_units(std::get<Point>(place)); },
      .place = [frame](Point units) { return AnyPlace{frame.to_metres(units)}; }};
}

std::string RobotGridMap::convert(std::string_view extension, const Options& options) const {
  return RobotPolygonMap{floor_.polygons()}.convert(extension, options);
}

void RobotGridMap::archive_extras(Archive& archive) {
  archive("floor", floor_);
  archive.require(floor_.width() == map().width() && floor_.height() == map().height(), "floor");
}

Facts RobotPolygonMap::info() const { return robot_facts(floor_, "any", map().count_parts()); }

std::unique_ptr<AnyRouter> RobotPolygonMap::router(const Options& options) const {
  return make_router<RobotPolygonRouter>(floor_, options);
}

void RobotPolygonMap::archive_extras(Archive& archive) { archive("floor", floor_); }

}  // namespace beeway
