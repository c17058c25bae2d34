// The index beside Boost.Graph and Detour. An argument runs one part: roads, grids, meshes or hex.
#include <fmt/core.h>

#include <cmath>
#include <optional>
#include <random>

#include "base/fail.h"
#include "beeway/graph_files.h"
#include "beeway/grid_files.h"
#include "beeway/index_files.h"
#include "beeway/polygon_files.h"
#include "support/boost_graph_peer.h"
#include "support/boost_grid_peer.h"
#include "support/detour_peer.h"
#include "support/measure.h"

namespace beeway::bench {
namespace {

template <class Map>
struct Built {
  explicit Built(const Map& map) : took{seconds([&] { index.emplace(map); })} {}

  [[nodiscard]] std::string text() const {
    return fmt::format("{:.1f} s, {:.0f} MB", took, static_cast<double>(index->info().bytes) / 1e6);
  }

  std::optional<Index<Map>> index;
  double took;
};

std::string race(double theirs, double ours, std::string_view peer) {
  return fmt::format("{:.0f}× {} ({:.{}f} µs)", theirs / ours, peer, ours * 1e6,
                     ours < 1e-4 ? 2 : 0);
}

// The mean seconds of `cost_of(from, to)`, whose answers must be right within `tolerance`.
template <class Trips, class CostOf>
double mean_seconds(const Trips& trips, double tolerance, CostOf cost_of) {
  const auto pass = [&] {
    for (const auto& [from, to, cost] : trips) {
      const double found = cost_of(from, to);
      if (std::abs(found - cost) > tolerance) fail("a cost is {} and should be {}", found, cost);
    }
  };
  const double once = seconds(pass);
  return (once > 0.2 ? once : best_seconds(pass, 0.1)) / static_cast<double>(trips.size());
}

template <class Map, class Trips>
double route_seconds(const Index<Map>& index, const Trips& trips, double tolerance) {
  Router router{index};
  return mean_seconds(trips, tolerance,
                      [&](auto from, auto to) { return router.route(from, to).cost; });
}

void measure_opening(const Index<Graph>& index, const GraphTrip& trip) {
  const auto file =
      std::filesystem::temp_directory_path() / fmt::format("beeway-{}.bwy", std::random_device{}());
  save_index(index, file);
  const double took =
      best_seconds([&] { keep(Router{open_index<Graph>(file)}.route(trip.from, trip.to)); }, 0.1);
  report("Opening the file and one route",
         fmt::format("{:.0f} ms, {:.0f} MB", took * 1e3,
                     static_cast<double>(std::filesystem::file_size(file)) / 1e6),
         "50 ms, 250 MB");
  std::filesystem::remove(file);
}

void measure_roads() {
  heading("Index: New York");
  const Graph graph = load_graph(data_file("graphs/USA-road-d.NY.gr.gz"));
  const auto trips = read_trips(data_file("graphs/USA-road-d.NY.queries.csv"), graph);
  const Built built{graph};
  report("Building", built.text(), "13 s, 250 MB");
  BoostGraphPeer peer{graph};
  Router router{*built.index};
  const double theirs = mean_seconds(std::span{trips}.first(100), 0,
                                     [&](NodeId from, NodeId to) { return peer.route(from, to); });
  report("Route with its path", race(theirs, route_seconds(*built.index, trips, 0), "Boost"),
         "450×");
  const double cost_alone =
      mean_seconds(trips, 0, [&](NodeId from, NodeId to) { return router.cost(from, to); });
  report("Cost alone", race(theirs, cost_alone, "Boost"), "7000×");

  std::vector<NodeId> origins;
  std::vector<NodeId> destinations;
  for (const GraphTrip& trip : trips) {
    origins.push_back(trip.from);
    destinations.push_back(trip.to);
  }
  const double matrix = best_seconds([&] { keep(router.matrix(origins, destinations)); }, 0.1);
  report("Matrix of 1000 × 1000", fmt::format("{:.1f} ms", matrix * 1e3), "98 ms");
  const double nearest = best_seconds(
      [&] { keep(router.nearest(origins[0], std::span{destinations}.first(50))); }, 0.05);
  report("Nearest of 50 goals", fmt::format("{:.0f} µs", nearest * 1e6));
  const double their_all = best_seconds([&] { keep(peer.one_to_all(origins[0])); }, 0.1);
  const double our_all = best_seconds([&] { keep(router.reach({origins.data(), 1})); }, 0.1);
  report("One to all", race(their_all, our_all, "Boost"), "20×");
  measure_opening(*built.index, trips[0]);
}

void measure_grids() {
  heading("Index: Moving AI maps");
  std::vector<double> ratios;
  for (const std::filesystem::path& file : moving_ai_maps()) {
    const Grid grid = load_grid(file);
    const Built built{grid};
    BoostGridPeer peer{grid};
    const std::string scenario = file.string() + ".scen";
    const double theirs = mean_seconds(read_grid_trips(scenario, 60), 0.006,
                                       [&](Cell from, Cell to) { return peer.astar(from, to); });
    const double ours = route_seconds(*built.index, read_grid_trips(scenario, 2000), 0.006);
    report(file.stem().string(),
           fmt::format("{}; built in {}", race(theirs, ours, "Boost's A*"), built.text()),
           "10 s, 200 MB");
    ratios.push_back(theirs / ours);
  }
  report("Geometric mean", fmt::format("{:.0f}× Boost's A*", geometric_mean(ratios)),
         "400×, aiming at 1200×");
}

void measure_meshes() {
  heading("Index: navigation meshes");
  std::vector<double> ratios;
  for (const std::string_view name : real_meshes) {
    const auto file = data_file(fmt::format("meshes/{}.mesh", name));
    const auto trips = reachable_queries(data_file(fmt::format("meshes/{}.queries.csv", name)));
    const Built built{load_polygons(file)};
    DetourPeer detour{file};
    const double theirs = mean_seconds(
        trips, infinity, [&](Point from, Point to) { return detour.length(from, to); });
    const double ours = route_seconds(*built.index, trips, 1e-5);
    report(name, fmt::format("{}; built in {}", race(theirs, ours, "Detour"), built.text()),
           name == "aurora" ? "3 s, 50 MB" : "");
    ratios.push_back(theirs / ours);
  }
  report("Geometric mean", fmt::format("{:.1f}× Detour", geometric_mean(ratios)), "25×");
}

void measure_weighted_hexagons() {
  heading("Index: 1024² hexagons that cost 1 to 5");
  constexpr int side = 1024;
  std::mt19937 random{1};
  std::vector<double> costs(std::size_t{side} * side);
  for (double& cost : costs) cost = 1 + static_cast<double>(random() % 5);
  const Grid grid = Grid::from_costs(side, side, costs, {.hex = OffsetLayout::odd_r});
  const auto any_cell = [&] {
    return Cell{static_cast<int>(random() % side), static_cast<int>(random() % side)};
  };
  std::vector<GridTrip> trips;
  for (Router router{grid}; trips.size() < 24;) {
    const Cell from = any_cell();
    const Cell to = any_cell();
    if (grid.steps_between(from, to) >= 700) trips.push_back({from, to, router.cost(from, to)});
  }
  const Built built{grid};
  BoostGridPeer peer{grid};
  const double theirs =
      mean_seconds(trips, 0, [&](Cell from, Cell to) { return peer.astar(from, to); });
  report("Building landmarks", built.text());
  report("Long route", race(theirs, route_seconds(*built.index, trips, 0), "Boost's A*"), "25×");
}

}  // namespace
}  // namespace beeway::bench

int main(int argc, char** argv) {
  using namespace beeway::bench;
  const auto wants = [&](std::string_view part) { return argc < 2 || part == argv[1]; };
  if (has_data()) {
    if (wants("roads")) measure_roads();
    if (wants("grids")) measure_grids();
    if (wants("meshes")) measure_meshes();
  }
  if (wants("hex")) measure_weighted_hexagons();
}
