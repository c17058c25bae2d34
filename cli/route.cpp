#include <cmath>

#include "app/router_pool.h"
#include "io/picture/scene.h"
#include "io/print_routes.h"
#include "opened_map.h"
#include "progress_bar.h"
#include "query_spool.h"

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

/// The first routes of a batch, on their map.
class BatchPicture {
 public:
  BatchPicture(const AnyMap& map, const Options& options)
      : map_{map}, scene_{map.draw({}, options)}, chart_{map.chart(options)} {}

  void add(const AnyRoute& route) {
    if (size_of(route.path) == 0 || ++routes_ > most_routes) return;
    scene_.add(Lines{charted(route.path, chart_, map_), translucent, 2});
  }

  const Scene& finish() {
    scene_.caption = routes_ > most_routes ? fmt::format("{} of {} routes", most_routes, routes_)
                                           : fmt::format("{} routes", routes_);
    return scene_;
  }

 private:
  static constexpr Colour translucent{palette::route.red, palette::route.green, palette::route.blue,
                                      150};
  static constexpr std::size_t most_routes = 500;
  const AnyMap& map_;
  Scene scene_;
  Chart chart_;
  std::size_t routes_ = 0;
};

/// Answers the pieces of a batch in turn, and prints them.
struct BatchPrinter {
  RouterPool& pool;
  Printer& printer;
  const RouteColumns& columns;
  std::optional<BatchPicture>& picture;
  std::size_t rows;
  std::size_t rows_done = 0;
  ProgressBar bar{};

  void answer(const QueryList& piece) {
    const Progress show = bar.callback();
    const auto progress = [&](std::string_view task, double fraction) {
      const double more = fraction * static_cast<double>(piece.ends.size());
      show(task, (static_cast<double>(rows_done) + more) / static_cast<double>(rows));
    };
    pool.stream(piece.ends, columns.steps || picture ? Detail::path : Detail::cost, progress,
                [&](std::size_t first, auto routes) { return spell(piece, first, routes); });
    rows_done += piece.ends.size();
  }

  Handover spell(const QueryList& piece, std::size_t first, std::span<const AnyRoute> routes) {
    std::string text;
    for (const AnyRoute& route : routes) {
      put_batch_row(text, printer, piece, rows_done, first++, route, columns);
    }
    std::vector<AnyRoute> drawn;
    if (picture) drawn.assign(routes.begin(), routes.end());
    return [this, text = std::move(text), drawn = std::move(drawn)] {
      for (std::size_t i = 0; picture && i < drawn.size(); ++i) picture->add(drawn[i]);
      bar.erase();
      printer.write(text);
    };
  }
};

int route_batch(const Invocation& invocation) {
  const Options& options = invocation.options;
  for (const char* single : {"from", "to", "via", "explored"}) {
    if (options.peek(single)) fail("--{} is for one route, and cannot go with --queries", single);
  }
  Delivery delivery{invocation, OutputFormat::csv};
  const OpenedMap map{invocation};
  RouterPool pool{*map, options, map.threads()};
  QuerySpool queries = map.read_file("queries", [](Source& source, const Gazetteer& places) {
    return QuerySpool{source, places};
  });
  const bool with_paths = !options.flag("cost-only");
  const RouteColumns columns{with_paths, with_paths && options.flag("paths"),
                             pool.first().fact_names()};
  std::optional<BatchPicture> picture;
  if (delivery.wants_picture()) picture.emplace(*map, options);
  map.refuse_unread_options();

  Printer printer = delivery.printer(*map);
  const AnyPlace like = map->dimensions() == 0 ? AnyPlace{NodeId{}} : Point{};
  open_batch(printer, queries.first().value_or(like), queries.has_ids(), columns);
  BatchPrinter batch{pool, printer, columns, picture, queries.size()};
  queries.replay([&](const QueryList& piece) { batch.answer(piece); });
  batch.bar.erase();
  printer.close_list();
  if (picture) delivery.draw(picture->finish());
  delivery.finish(printer);
  map.report(pool.seconds(), queries.size(), pool.threads(), pool.first().algorithm());
  return exit_answered;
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
