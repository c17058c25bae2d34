#include "app/router_pool.h"
#include "io/print_routes.h"
#include "opened_map.h"
#include "parallel_printing.h"
#include "progress_bar.h"

namespace beeway {
namespace {

int run_matrix(const Invocation& invocation) {
  Delivery delivery{invocation, OutputFormat::csv};
  const OpenedMap map{invocation};
  RouterPool pool{*map, invocation.options, map.threads()};
  const PlaceList origins = map.read_file("origins", read_places);
  const PlaceList destinations = map.read_file("destinations", read_places);
  std::ignore = invocation.options.flag("cost-only");
  map.draw(delivery, {.starts = origins.places, .goals = destinations.places}, "");
  map.refuse_unread_options();

  const std::vector<Status> as_origin = pool.statuses(origins.places);
  const std::vector<Status> as_destination = pool.statuses(destinations.places);
  const Status otherwise =
      pool.first().budget() < infinity ? Status::budget_exceeded : Status::unreachable;
  const auto why_no_route = [&](std::size_t origin, std::size_t destination) {
    if (as_origin[origin] == Status::start_blocked) return Status::start_blocked;
    return as_destination[destination] == Status::ok ? otherwise : Status::goal_blocked;
  };

  Printer printer = delivery.printer(*map);
  const MatrixSpeller speller{printer, origins, destinations};
  const std::size_t width = destinations.places.size();
  ProgressBar bar;
  pool.matrix(origins.places, destinations.places, bar.callback(),
              [&](std::size_t first, std::span<const double> costs) {
                bar.erase();
                print_rows(printer, costs.size(), pool.threads(), [&](std::string& out, auto i) {
                  const std::size_t origin = first + i / width;
                  speller.put_cell(
                      out, origin, i % width,
                      costs[i] < infinity ? Status::ok : why_no_route(origin, i % width), costs[i]);
                });
              });
  bar.erase();
  printer.close_list();
  delivery.finish(printer);
  map.report(pool.seconds(), origins.places.size() * width, pool.threads(), "many to many");
  return exit_answered;
}

}  // namespace

Command matrix_command() {
  return {.name = "matrix",
          .summary = "The cost from every origin to every destination",
          .operand = "MAP",
          .operand_help = "A map file",
          .uses = for_loading | for_matrices | for_pictures,
          .options = {{"origins", "FILE", "A CSV with node or x,y, and an optional id"},
                      {"destinations", "FILE", "Another such file"},
                      option::format,
                      option::output,
                      option::draw,
                      {"cost-only", "", "Changes nothing, as a matrix has no paths"},
                      option::threads,
                      option::stats},
          .examples = "  beeway matrix roads.gr --origins depots.csv --destinations shops.csv",
          .run = run_matrix};
}

}  // namespace beeway
