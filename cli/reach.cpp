#include "base/stopwatch.h"
#include "opened_map.h"

namespace beeway {
namespace {

int run_reach(const Invocation& invocation) {
  if (!invocation.options.peek("from")) fail("--from is required");
  Delivery delivery{invocation, OutputFormat::text};
  const OpenedMap map{invocation};
  const auto router = map->router(invocation.options);
  const std::vector<AnyPlace> starts = map.places("from");

  const Stopwatch stopwatch;
  const AnyReach reach = router->reach(starts);
  const double seconds = stopwatch.seconds();
  if (reach.status != Status::ok && starts.size() > 1) {
    const auto is_blocked = [&](const AnyPlace& start) {
      return router->route(start, start, Detail::cost).status != Status::ok;
    };
    if (const auto blocked = std::ranges::find_if(starts, is_blocked); blocked != starts.end()) {
      invocation.options.note(plain_text(*blocked, *map) + " is blocked or outside the map");
    }
  }
  const double budget = router->budget();
  map.draw(delivery, {.starts = starts, .reach = &reach},
           budget < infinity ? fmt::format("within a cost of {:.7g}", budget) : "");
  map.refuse_unread_options();

  Printer printer = delivery.printer(*map);
  print_reach(printer, reach, map.threads());
  delivery.finish(printer);
  if (reach.status != Status::ok && printer.format > OutputFormat::json) {
    fmt::print(stderr, "beeway: {}\n", explanation(reach.status));  // Rows have no room for it.
  }
  map.report(seconds, 1, 1, "one to all");
  return reach.status == Status::ok ? exit_answered : exit_no_route;
}

}  // namespace

Command reach_command() {
  return {.name = "reach",
          .summary = "Every place that can be reached, with its cost and the place before it",
          .operand = "MAP",
          .operand_help = "A map file",
          .uses = for_loading | for_reach | for_pictures,
          .options = {{"from", "PLACE", "A start; costs count from the nearest", 0, true},
                      option::format,
                      option::output,
                      option::draw,
                      option::threads,
                      option::stats},
          .examples =
              "  beeway reach trails.csv --from hut\n"
              "  beeway reach maze.txt --from 0,0 --budget 12 --draw range.png -o range.csv",
          .run = run_reach};
}

}  // namespace beeway
