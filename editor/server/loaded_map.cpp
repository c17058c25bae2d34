#include "server/loaded_map.h"

#include "base/stopwatch.h"
#include "io/picture/scene.h"
#include "io/spelling.h"
#include "io/text.h"
#include "server/scene_facts.h"

namespace beeway::editor {

LoadedMap::LoadedMap(std::unique_ptr<AnyMap> map, Options options)
    : map_{std::move(map)}, options_{std::move(options)}, router_{map_->router(options_)} {
  options_.refuse_unread(map_->description());
}

Options LoadedMap::options_with(std::string_view name, std::string value) const {
  Options options = options_;
  if (!name.empty()) options.add(name, std::move(value));
  return options;
}

const Chart& LoadedMap::chart() {
  std::call_once(charted_, [&] { chart_ = map_->chart(options_with()); });
  return chart_;
}

std::optional<AnyPlace> LoadedMap::end(const Request& request, std::string_view key) {
  if (request.json(key).is_string()) return map_->place(request.text(key));
  return chart().place(request.point(key));
}

Value LoadedMap::shown(AnyPath places, const Request& request) {
  if (!request.flag("charted")) return places;
  std::vector<Point> points;
  std::visit(
      [&](const auto& typed) {
        for (const auto& place : typed) points.push_back(chart().point(place));
      },
      places);
  return AnyPath{std::move(points)};
}

Value LoadedMap::shown_end(const std::optional<AnyPlace>& place, const Request& request) {
  if (!place) return {};
  std::string typed;
  put_plain(typed, *place, *map_);
  return Facts{{"typed", typed},
               {"place", request.flag("charted") ? AnyPlace{chart().point(*place)} : *place}};
}

std::string LoadedMap::search(AnyRouter& router, Detail detail, const Request& request) {
  const auto from = end(request, "from");
  const auto to = end(request, "to");
  AnyRoute route{.status = from ? Status::goal_blocked : Status::start_blocked};
  const Stopwatch stopwatch;
  if (from && to) route = router.route(*from, *to, detail);
  const double seconds = stopwatch.seconds();

  // On the globe a path curves between its corners, and the scene is in degrees too.
  const bool curves = map_->crs().empty() && std::holds_alternative<std::vector<Point>>(route.path);
  Value lines = curves ? lines_value(map_->lines(route.path))
                       : Value{std::vector<Value>(1, shown(route.path, request))};
  return reply({{"status", to_string(route.status)},
                {"cost", route.cost},
                {"seconds", seconds},
                {"algorithm", router.algorithm()},
                {"from", shown_end(from, request)},
                {"to", shown_end(to, request)},
                {"lines", std::move(lines)},
                {"explored", shown(std::move(route.explored), request)}},
               *map_);
}

std::string LoadedMap::route(const Request& request) {
  const std::scoped_lock lock{router_mutex_};
  return search(*router_, Detail::path, request);
}

std::string LoadedMap::explore(const Request& request) {
  const auto router =
      map_->router(options_with("algorithm", std::string{request.text("algorithm")}));
  return search(*router, Detail::explored, request);
}

std::string LoadedMap::reach(const Request& request) {
  const auto start = end(request, "from");
  if (!start) return reply({});
  const auto router =
      map_->router(options_with("budget", fmt::format("{}", request.number("budget"))));
  const auto facts_of_reach = [&]<class Reached>(const Reached& reached) -> Facts {
    if constexpr (std::same_as<Reached, ReachedArea>) {
      std::vector<Value> rings;
      for (const Polygon& polygon : reached.polygons) {
        rings.push_back(shown(polygon.shell, request));
        for (const Ring& hole : polygon.holes) rings.push_back(shown(hole, request));
      }
      return {{"rings", std::move(rings)}};
    } else {
      std::vector<decltype(Reached::value_type::place)> places;
      std::vector<Value> costs;
      for (const auto& row : reached) {
        places.push_back(row.place);
        costs.emplace_back(row.cost);
      }
      return {{"places", shown(std::move(places), request)}, {"costs", std::move(costs)}};
    }
  };
  return reply(std::visit(facts_of_reach, router->reach({&*start, 1}).reached), *map_);
}

std::string LoadedMap::locate(const Request& request) {
  std::vector<Point> points;
  for (const Json place : as_array(request.json("places"), "places")) {
    points.push_back(chart().point(map_->place(as_text(place, "a place"))));
  }
  return reply({{"points", AnyPath{std::move(points)}}});
}

std::string LoadedMap::scene(const Request& /*request*/) {
  return reply(scene_facts(map_->draw({}, options_with())));
}

std::string LoadedMap::mesh(const Request& /*request*/) {
  return reply({{"lines", chart().mesh ? lines_value(chart().mesh()) : lines_value({})}});
}

std::string LoadedMap::picture(const Request& request) {
  Overlay overlay;
  AnyRoute route;
  const auto from = request.find("from") ? end(request, "from") : std::nullopt;
  const auto to = request.find("to") ? end(request, "to") : std::nullopt;
  if (from && to) {
    const std::scoped_lock lock{router_mutex_};
    route = router_->route(*from, *to, Detail::path);
    overlay = {.starts = {*from}, .goals = {*to}, .route = &route};
  }
  return render(map_->draw(overlay, options_with()), request.text("extension"));
}

std::string LoadedMap::convert(const Request& request) {
  return map_->convert(request.text("extension"), options_with());
}

}  // namespace beeway::editor
