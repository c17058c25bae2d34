#include "batch.h"

#include "app/chart.h"
#include "app/router_pool.h"
#include "io/picture/scene.h"
#include "io/print_routes.h"
#include "opened_map.h"
#include "progress_bar.h"
#include "query_spool.h"

namespace beeway {
namespace {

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

}  // namespace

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

  if (map->may_refuse_queries()) delivery.hold();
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

}  // namespace beeway
