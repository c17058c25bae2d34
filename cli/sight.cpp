#include "base/stopwatch.h"
#include "opened_map.h"

namespace beeway {
namespace {

int run_sight(const Invocation& invocation) {
  if (!invocation.options.peek("from")) fail("--from is required");
  Delivery delivery{invocation, OutputFormat::text};
  const OpenedMap map{invocation};
  const auto router = map->router(invocation.options);
  Overlay overlay{.starts = map.places("from"), .goals = map.places("to")};

  const Stopwatch stopwatch;
  const Facts seen = router->sight(
      overlay.starts[0], overlay.goals.empty() ? std::nullopt : std::optional{overlay.goals[0]});
  const double seconds = stopwatch.seconds();
  overlay.sight = &seen;
  map.draw(delivery, overlay, "");
  map.refuse_unread_options();

  Printer printer = delivery.printer(*map);
  print_facts(printer, seen);
  delivery.finish(printer);
  map.report(seconds, 1, 1, "sight");
  return exit_answered;
}

}  // namespace

Command sight_command() {
  return {.name = "sight",
          .summary = "Line of sight, field of view and ray casts",
          .operand = "MAP",
          .operand_help = "A grid or a polygon map",
          .uses = for_loading | for_sight | for_pictures,
          .options = {{"from", "PLACE", "Where the eye is"},
                      {"to", "PLACE", "What it looks at"},
                      option::format,
                      option::output,
                      option::draw,
                      option::stats},
          .examples =
              "  beeway sight room.wkt --from 1,1 --to 9,4\n"
              "  beeway sight maze.txt --from 4,4 --draw view.png",
          .run = run_sight};
}

}  // namespace beeway
