// Graphs without an index, beside Boost's Dijkstra.
#include <random>

#include "base/fail.h"
#include "beeway/graph_files.h"
#include "support/boost_graph_peer.h"
#include "support/measure.h"

namespace beeway::bench {
namespace {

Graph without_positions(const Graph& graph) {
  GraphBuilder builder{graph.node_count(), 1};
  for (NodeId node; node.index < graph.node_count(); ++node.index) {
    for (const Graph::Arc arc : graph.arcs_from(node)) builder.add_arc(node, arc.to, arc.weight);
  }
  return builder.build();
}

/// The seconds that `answer(trip)` takes a trip.
template <class Answer>
double per_trip(std::span<const GraphTrip> trips, Answer answer) {
  const auto all = [&] {
    for (const GraphTrip& trip : trips) {
      if (answer(trip) != trip.cost) fail("a wrong cost from node {}", trip.from.index);
    }
  };
  return best_seconds(all) / static_cast<double>(trips.size());
}

std::string beside_boost(double ours, double theirs) {
  return fmt::format("{:.1f}× Boost ({:.2f} ms against {:.2f} ms)", theirs / ours, ours * 1e3,
                     theirs * 1e3);
}

void compare(std::string_view name, const Graph& graph, std::vector<GraphTrip> trips,
             bool has_targets) {
  BoostGraphPeer boost{graph};
  const double boost_route =
      per_trip(trips, [&](auto trip) { return boost.route(trip.from, trip.to); });
  const auto report_route = [&](const Graph& map, std::string_view how, std::string_view target) {
    Router router{map};
    const double ours =
        per_trip(trips, [&](auto trip) { return router.route(trip.from, trip.to).cost; });
    report(fmt::format("{}: a route{}", name, how), beside_boost(ours, boost_route), target);
  };
  report_route(graph, "", has_targets ? "4×" : "");
  if (!graph.positions().empty())
    report_route(without_positions(graph), " without coordinates", "");

  trips.resize(10);
  for (GraphTrip& trip : trips) trip.cost = boost.one_to_all(trip.from);
  Router router{graph};
  report(fmt::format("{}: one to all", name),
         beside_boost(
             per_trip(trips, [&](auto trip) { return router.reach({&trip.from, 1}).back().cost; }),
             per_trip(trips, [&](auto trip) { return boost.one_to_all(trip.from); })),
         has_targets ? "2.5×" : "");
}

void new_york() {
  const auto file = data_file("graphs/USA-road-d.NY.gr.gz");
  const double loading = best_seconds([&] { keep(load_graph(file)); });
  const std::size_t before = allocated_bytes();
  const Graph graph = load_graph(file);
  Router router{graph};
  auto trips = read_trips(data_file("graphs/USA-road-d.NY.queries.csv"), graph);
  trips.resize(100);
  for (const GraphTrip& trip : trips) keep(router.route(trip.from, trip.to));
  const auto bytes = static_cast<double>(allocated_bytes() - before);
  const auto allowed = static_cast<double>(32 * graph.arc_count() + 64 * graph.node_count());
  compare("New York", graph, trips, true);
  report("New York: loading, gzipped", fmt::format("{:.0f} ms", loading * 1e3), "150 ms");
  report("New York: the map and one router", fmt::format("{:.1f} MB", bytes / 1e6),
         fmt::format("{:.1f} MB", allowed / 1e6));
}

// A ring with random one-way chords: no geometry and no locality.
void random_network() {
  constexpr std::uint32_t nodes = 100'000;
  std::mt19937 random{1};
  const auto any_node = [&] { return NodeId{static_cast<std::uint32_t>(random() % nodes)}; };
  const auto any_weight = [&] { return static_cast<double>(1 + random() % 1000); };
  GraphBuilder builder{nodes};
  for (std::uint32_t node = 0; node < nodes; ++node) {
    builder.add_arc({node}, {(node + 1) % nodes}, any_weight());
    for (int chord = 0; chord < 4; ++chord) {
      const NodeId to = any_node();
      builder.add_arc({node}, to, any_weight());
    }
  }
  const Graph graph = builder.build();
  BoostGraphPeer boost{graph};
  std::vector<GraphTrip> trips(20);
  for (GraphTrip& trip : trips) {
    trip = {any_node(), any_node()};
    trip.cost = boost.route(trip.from, trip.to);
  }
  compare("Random, 100,000 nodes", graph, trips, false);
}

}  // namespace
}  // namespace beeway::bench

int main() {
  beeway::bench::heading("Graphs");
  if (beeway::bench::has_data()) beeway::bench::new_york();
  beeway::bench::random_network();
}
