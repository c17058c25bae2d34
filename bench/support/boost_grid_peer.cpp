#include "support/boost_grid_peer.h"

// The searches must come first: the graph's header hides the `get` that they use on pointers.
#include <boost/graph/astar_search.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <fstream>
#include <numbers>

#include "support/measure.h"

namespace beeway::bench {

std::vector<GridTrip> read_grid_trips(const std::filesystem::path& file, std::size_t count) {
  std::ifstream scenario{file};
  std::string word;
  std::getline(scenario, word);
  std::vector<GridTrip> all;
  for (GridTrip trip; scenario >> word >> word >> word >> word >> trip.from.x >> trip.from.y >>
                      trip.to.x >> trip.to.y >> trip.cost;) {
    all.push_back(trip);
  }
  std::vector<GridTrip> trips(std::min(count, all.size()));
  for (std::size_t i = 0; i < trips.size(); ++i) trips[i] = all[i * all.size() / trips.size()];
  return trips;
}

std::vector<std::filesystem::path> moving_ai_maps() {
  std::vector<std::filesystem::path> maps;
  for (const auto& entry : std::filesystem::directory_iterator{data_file("grids")}) {
    if (entry.path().extension() == ".map") maps.push_back(entry.path());
  }
  std::sort(maps.begin(), maps.end());
  return maps;
}

struct BoostGridPeer::Impl {
  using Vertex = std::uint32_t;
  struct Arc {
    double cost;
  };
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc,
                                                   boost::no_property, Vertex, Vertex>;
  struct Found {};

  template <class Visitor>
  struct StopAt : Visitor {
    Vertex goal;
    explicit StopAt(Vertex vertex) : goal{vertex} {}
    void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
      if (vertex == goal) throw Found{};
    }
  };

  [[nodiscard]] Vertex vertex(Cell cell) const { return vertices[cell.y * width + cell.x]; }

  auto arrays() {
    return boost::weight_map(get(&Arc::cost, graph))
        .distance_map(distance.data())
        .predecessor_map(parent.data())
        .color_map(colour.data());
  }

  template <class Search>
  double route(Vertex from, Vertex to, Search search) {
    try {
      search();
    } catch (const Found&) {
      path.assign(1, to);
      while (path.back() != from) path.push_back(parent[path.back()]);
      std::reverse(path.begin(), path.end());
      return distance[to];
    }
    return infinity;
  }

  template <class Length>
  double astar(Vertex from, Vertex to, Length length) {
    const auto bound = [length, all = places.data(), goal = places[to]](Vertex vertex) {
      return length(all[vertex].x - goal.x, all[vertex].y - goal.y);
    };
    return route(from, to, [&] {
      boost::astar_search(
          graph, from, bound,
          arrays().rank_map(rank.data()).visitor(StopAt<boost::default_astar_visitor>{to}));
    });
  }

  int width = 0;
  GridOptions options;
  std::vector<Vertex> vertices;
  std::vector<Cell> places;  // Axial on a hex map.
  Graph graph;
  std::vector<double> distance, rank;
  std::vector<Vertex> parent, path;
  std::vector<boost::default_color_type> colour;
};

BoostGridPeer::BoostGridPeer(const Grid& map) : impl_{std::make_unique<Impl>()} {
  Impl& peer = *impl_;
  peer.width = map.width();
  peer.options = map.options();
  std::vector<Cell> cells;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      peer.vertices.push_back(static_cast<Impl::Vertex>(cells.size()));
      if (map.walkable({x, y})) cells.push_back({x, y});
    }
  }
  std::vector<std::pair<Impl::Vertex, Impl::Vertex>> ends;
  std::vector<Impl::Arc> arcs;
  for (const Cell cell : cells) {
    const Hex hex = peer.options.hex ? from_offset(cell, *peer.options.hex) : Hex{cell.x, cell.y};
    peer.places.push_back({static_cast<int>(hex.q), static_cast<int>(hex.r)});
    for (int around = 0; around < 9; ++around) {
      const Cell next{cell.x + around % 3 - 1, cell.y + around / 3 - 1};
      if (!map.walkable(next) || map.steps_between(cell, next) != 1) continue;
      const bool diagonal = !peer.options.hex && next.x != cell.x && next.y != cell.y;
      if (diagonal && !(map.walkable({cell.x, next.y}) && map.walkable({next.x, cell.y}))) continue;
      ends.emplace_back(peer.vertex(cell), peer.vertex(next));
      arcs.push_back({map.cost(next) * (diagonal ? std::numbers::sqrt2 : 1)});
    }
  }
  peer.graph = Impl::Graph{boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(),
                           static_cast<Impl::Vertex>(cells.size())};
  peer.distance.resize(cells.size());
  peer.rank.resize(cells.size());
  peer.parent.resize(cells.size());
  peer.colour.resize(cells.size());
}

BoostGridPeer::~BoostGridPeer() = default;

// Without `flatten`, GCC leaves the heap's index out of line in C++20, and Boost loses a third.
[[gnu::flatten]] double BoostGridPeer::astar(Cell from, Cell to) {
  Impl& peer = *impl_;
  if (peer.options.hex) {
    return peer.astar(peer.vertex(from), peer.vertex(to), [](int q, int r) {
      return 0.5 * (std::abs(q) + std::abs(r) + std::abs(q + r));
    });
  }
  const double slant = peer.options.moves == Moves::four ? 1 : std::numbers::sqrt2 - 1;
  return peer.astar(peer.vertex(from), peer.vertex(to), [slant](double x, double y) {
    return std::max(std::abs(x), std::abs(y)) + slant * std::min(std::abs(x), std::abs(y));
  });
}

[[gnu::flatten]] double BoostGridPeer::dijkstra(Cell from, Cell to) {
  Impl& peer = *impl_;
  const Impl::StopAt<boost::default_dijkstra_visitor> stop{peer.vertex(to)};
  return peer.route(peer.vertex(from), peer.vertex(to), [&] {
    boost::dijkstra_shortest_paths(peer.graph, peer.vertex(from), peer.arrays().visitor(stop));
  });
}

[[gnu::flatten]] double BoostGridPeer::field(Cell from) {
  Impl& peer = *impl_;
  boost::dijkstra_shortest_paths(peer.graph, peer.vertex(from), peer.arrays());
  double sum = 0;
  for (const double cost : peer.distance) sum += cost < 1e300 ? cost : 0;
  return sum;
}

}  // namespace beeway::bench
