#include <cmath>

#include "base/stopwatch.h"
#include "batch.h"
#include "io/print_routes.h"
#include "opened_map.h"

namespace beeway {
namespace {

std::string route_caption(const AnyRoute& route, const AnyRouter& router, Detail detail) {
  std::string caption = std::isfinite(route.cost) ? fmt::format("cost {:.7g}", route.cost) : "";
  if (route.status != Status::ok) caption.append(" ").append(to_string(route.status));
  if (detail != Detail::explored) return caption;
  return fmt::format("{}: {}, {} explored", router.algorithm(), caption, size_of(route.explored));
}

int route_once(const Invocation& invocation) {
  const Options& options = invocation.options;
  if (!options.peek("from") || !options.peek("to")) fail("give --from and --to, or --queries");
  if (options.peek("via") && options.texts("to").size() > 1) {
    fail("--via needs a single --to, not the nearest of several");
  }
  Delivery delivery{invocation, OutputFormat::text};
  const OpenedMap map{invocation};
  const auto router = map->router(options);
  const RouteColumns columns{.steps = !options.flag("cost-only"), .facts = router->fact_names()};
  Detail detail = columns.steps || delivery.wants_picture() ? Detail::path : Detail::cost;
  if (options.flag("explored")) detail = Detail::explored;

  Overlay overlay{.starts = map.places("from"), .goals = map.places("via")};
  const std::vector<AnyPlace> goals = map.places("to");
  overlay.goals.insert(overlay.goals.end(), goals.begin(), goals.end());
  std::vector<AnyPlace> stops = overlay.starts;
  stops.insert(stops.end(), overlay.goals.begin(), overlay.goals.end());

  const Stopwatch stopwatch;
  AnyRoute route =
      goals.size() > 1 ? router->nearest(stops[0], goals, detail) : router->tour(stops, detail);
  const double seconds = stopwatch.seconds();
  overlay.route = &route;
  if (detail == Detail::explored) route.facts.push_back({"explored", size_of(route.explored)});
  map.draw(delivery, overlay, route_caption(route, *router, detail));
  if (goals.size() > 1) {
    std::visit(
        [&](const auto& path) { overlay.goals.back() = path.empty() ? goals[0] : path.back(); },
        route.path);
  }
  if (!columns.steps) route.path = {};

  Printer printer = delivery.printer(*map);
  if (printer.format == OutputFormat::text && columns.steps) printer.out += map->sketch(overlay);
  print_route(printer, overlay,
              {columns.steps, options.flag("paths") && columns.steps, columns.facts});
  map.refuse_unread_options();
  delivery.finish(printer);
  map.report(seconds, 1, 1, router->algorithm());
  return route.status == Status::ok ? exit_answered : exit_no_route;
}

int run_route(const Invocation& invocation) {
  return invocation.options.peek("queries") ? route_batch(invocation) : route_once(invocation);
}

}  // namespace

Command route_command() {
  return {
      .name = "route",
      .summary = "The shortest route between two places, or for each row of a file",
      .operand = "MAP",
      .operand_help = "A map file",
      .uses = for_loading | for_routes | for_pictures,
      .options = {{"from", "PLACE", "The start: x,y or a node's name"},
                  {"to", "PLACE", "The goal; of several, the nearest", 0, true},
                  {"via", "PLACE", "A place to pass on the way, in order", 0, true},
                  {"queries", "FILE", "A .scen, or a CSV with from,to or from_x,from_y,to_x,to_y"},
                  option::cost_only,
                  {"paths", "", "Add a column with the path to CSV"},
                  {"explored", "", "Count and draw the places that the search looked at"},
                  option::format,
                  option::output,
                  option::draw,
                  option::threads,
                  option::stats},
      .examples =
          "  beeway route maze.txt --from 0,0 --to 8,4 --moves 4\n"
          "  beeway route maze.png --from 1,1 --to 99,99 --explored --draw search.svg\n"
          "  beeway route trails.csv --from hut --via lake --to peak --format json\n"
          "  beeway route arena.map --queries arena.map.scen -o costs.csv --stats",
      .run = run_route};
}

}  // namespace beeway
