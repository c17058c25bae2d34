#include "support/boost_graph_peer.h"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

#include "io/csv.h"
#include "io/files.h"

namespace beeway::bench {

struct BoostGraphPeer::Impl {
  struct Arc {
    std::uint32_t weight;
  };
  using Rows = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc,
                                                  boost::no_property, std::uint32_t, std::uint32_t>;

  // Throwing from a visitor is Boost's way to stop a search early.
  struct GoalReached {};
  struct StopAtGoal : boost::default_dijkstra_visitor {
    explicit StopAtGoal(std::uint32_t node) : goal{node} {}
    void examine_vertex(std::uint32_t node, const Rows& /*rows*/) const {
      if (node == goal) throw GoalReached{};
    }
    std::uint32_t goal;
  };

  // Under C++20 GCC inlines less of Boost, which would flatter every ratio.
  template <class Visitor>
  [[gnu::flatten]] void search(std::uint32_t from, Visitor visitor) {
    boost::dijkstra_shortest_paths_no_color_map(rows, from,
                                                boost::weight_map(get(&Arc::weight, rows))
                                                    .distance_map(distance.data())
                                                    .predecessor_map(parent.data())
                                                    .distance_inf(INT64_MAX)
                                                    .visitor(visitor));
  }

  Rows rows;
  std::vector<std::int64_t> distance;
  std::vector<std::uint32_t> parent;
  std::vector<std::uint32_t> path;
};

BoostGraphPeer::BoostGraphPeer(const Graph& graph) : impl_{std::make_unique<Impl>()} {
  const auto nodes = static_cast<std::uint32_t>(graph.node_count());
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
  std::vector<Impl::Arc> arcs;
  for (std::uint32_t node = 0; node < nodes; ++node) {
    for (const Graph::Arc arc : graph.arcs_from({node})) {
      ends.emplace_back(node, arc.to.index);
      arcs.push_back({static_cast<std::uint32_t>(arc.weight)});
    }
  }
  impl_->rows = Impl::Rows{boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(), nodes};
  impl_->distance.resize(nodes);
  impl_->parent.resize(nodes);
}

BoostGraphPeer::~BoostGraphPeer() = default;

double BoostGraphPeer::route(NodeId from, NodeId to) {
  try {
    impl_->search(from.index, Impl::StopAtGoal{to.index});
  } catch (const Impl::GoalReached&) {
    auto& path = impl_->path;
    for (path.assign(1, to.index); path.back() != from.index;) {
      path.push_back(impl_->parent[path.back()]);
    }
    std::reverse(path.begin(), path.end());
    return static_cast<double>(impl_->distance[to.index]);
  }
  return infinity;
}

double BoostGraphPeer::one_to_all(NodeId from) {
  impl_->search(from.index, boost::default_dijkstra_visitor{});
  return static_cast<double>(impl_->distance.back());
}

std::vector<GraphTrip> read_trips(const std::filesystem::path& file, const Graph& graph) {
  const CsvTable table{read_text(file), Decimal::point, [](const Columns&) { return true; }};
  std::vector<GraphTrip> trips;
  table.for_each_row([&](const CsvTable::Row& row) {
    trips.push_back({graph.node(row.text(0)), graph.node(row.text(1)), row.number(2)});
  });
  return trips;
}

}  // namespace beeway::bench
