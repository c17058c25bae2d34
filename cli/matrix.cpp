#include "app/router_pool.h"
#include "io/print_routes.h"
#include "opened_map.h"
#include "progress_bar.h"

namespace beeway {
namespace {

void check_matrix_size(const Options& options, std::uint64_t origins, std::uint64_t destinations) {
  constexpr std::uint64_t most_pairs = 10'000'000'000;
  if (destinations == 0 || origins <= most_pairs / destinations) return;
  fail("{} and {}: {} origins by {} destinations are more than the limit of {} pairs",
       options.text("origins").value_or(""), options.text("destinations").value_or(""), origins,
       destinations, most_pairs);
}

int run_matrix(const Invocation& invocation) {
  Delivery delivery{invocation, OutputFormat::csv};
  const OpenedMap map{invocation};
  RouterPool pool{*map, invocation.options, map.threads()};
  const PlaceList origins = map.read_file("origins", read_places);
  const PlaceList destinations = map.read_file("destinations", read_places);
  check_matrix_size(invocation.options, origins.places.size(), destinations.places.size());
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

  if (map->may_refuse_queries()) delivery.hold();
  Printer printer = delivery.printer(*map);
  const MatrixSpeller speller{printer, origins, destinations};
  const std::size_t width = destinations.places.size();
  ProgressBar bar;
  const auto print = [&](std::size_t first_origin, std::span<const double> costs) {
    bar.erase();
    printer.print_rows(costs.size(), pool.threads(), [&](std::string& out, auto first, auto end) {
      for (std::size_t i = first; i < end; ++i) {
        const std::size_t origin = first_origin + i / width;
        const Status status = costs[i] < infinity ? Status::ok : why_no_route(origin, i % width);
        speller.put_cell(out, origin, i % width, status, costs[i]);
      }
    });
  };
  pool.matrix(origins.places, destinations.places, bar.callback(), print);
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
