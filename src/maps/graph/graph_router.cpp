#include <algorithm>

#include "base/fail.h"
#include "base/large_vector.h"
#include "maps/graph/graph_impl.h"
#include "maps/graph/node_set.h"
#include "search/best_first.h"
#include "search/bucket_queue.h"

namespace beeway {
namespace {

enum class GraphMethod : std::uint8_t { bfs, dijkstra, astar, both_ends };

NodeId as_node_id(Node node) { return {node}; }

}  // namespace

class Router<Graph>::Impl {
 public:
  explicit Impl(const Graph& graph)
      : shared_{graph},
        graph_{graph.impl()},
        ahead_{graph.node_count()},
        behind_{graph.node_count()},
        blocked_{graph.node_count()},
        goals_{graph.node_count()},
        explored_{graph.node_count()} {}

  [[nodiscard]] GraphMethod choose(const GraphQuery& query) const {
    switch (query.algorithm) {
      case Algorithm::bfs:
        if (!graph_.equal_weights) {
          fail("breadth-first search needs equal weights, and this graph's differ; use dijkstra");
        }
        return GraphMethod::bfs;
      case Algorithm::dijkstra:
        return GraphMethod::dijkstra;
      case Algorithm::astar:
        return graph_.bound.exists() ? GraphMethod::astar : GraphMethod::dijkstra;
      default:
        return graph_.bound.tightness() > 0.7 ? GraphMethod::astar : GraphMethod::both_ends;
    }
  }

  Route<NodeId> route(NodeId from, std::span<const NodeId> goals, const GraphQuery& query,
                      bool with_path) {
    const GraphMethod method = begin(query);
    if (!is_free(from)) return {Status::start_blocked};
    if (std::none_of(goals.begin(), goals.end(), [this](NodeId to) { return is_free(to); })) {
      return {goals.empty() ? Status::unreachable : Status::goal_blocked};
    }
    goals_.assign(goals);
    if (goals_within_part(from.index) == 0) return {Status::unreachable};
    if (goals_.has(from.index)) return {Status::ok, 0, std::vector(with_path ? 1 : 0, from)};

    const Node goal = goals_.members()[0];
    const bool one_goal = goals_.members().size() == 1;
    if (one_goal && method == GraphMethod::both_ends) {
      return from_both_ends(from.index, goal, query, with_path);
    }
    const auto seek = [&](auto search) { return to_a_goal(search, from.index, query, with_path); };
    if (one_goal && method == GraphMethod::astar) {
      queue_.set_width(graph_.bucket_width / 8);  // The bound makes keys rise slowly.
      return seek(BestFirst{ahead_, queue_, graph_.bound.toward(goal)});
    }
    return without_bound(seek);
  }

  Reach<NodeId> reach(std::span<const NodeId> starts, const GraphQuery& query) {
    std::vector<Node> few;  // Saves a pass over a large graph for a small budget.
    const std::size_t most_to_sort = ahead_.size() / 64;
    std::size_t visits = 0;
    begin(query);
    without_bound([&](auto search) {
      search.set_budget(query.budget);
      for (const NodeId start : starts) {
        if (is_free(start)) search.start(start.index);
      }
      search.run_in_waves(graph_.forward.padded_successors(), [&](Node node, double) {
        if (++visits <= most_to_sort) few.push_back(node);
        return enter(node, query);
      });
    });
    auto table = large_room<Reached<NodeId>>(std::min(visits, ahead_.size()));
    const auto list = [&](Node node) {
      if (!ahead_.has(node) || blocked_.has(node)) return;
      auto& row = table.emplace_back();
      row.place = {node};
      row.previous = {ahead_.link(node)};
      row.cost = ahead_.cost(node);
    };
    if (visits <= most_to_sort) {
      std::sort(few.begin(), few.end());
      std::for_each(few.begin(), std::unique(few.begin(), few.end()), list);
    } else {
      for (Node node = 0; node < ahead_.size(); ++node) list(node);
    }
    return table;
  }

  std::vector<double> matrix(std::span<const NodeId> origins, std::span<const NodeId> destinations,
                             const GraphQuery& query) {
    begin(query);
    std::vector<double> costs(origins.size() * destinations.size(), infinity);
    const bool backward = destinations.size() < origins.size();
    const auto sources = backward ? destinations : origins;
    const auto targets = backward ? origins : destinations;
    goals_.assign(targets);
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if (!is_free(sources[i])) continue;
      without_bound([&](auto search) {
        to_every_goal(search, backward ? graph_.backward() : graph_.forward, sources[i].index,
                      query);
      });
      for (std::size_t j = 0; j < targets.size(); ++j) {
        if (!is_free(targets[j]) || !ahead_.has(targets[j].index)) continue;
        costs[backward ? j * sources.size() + i : i * targets.size() + j] =
            ahead_.cost(targets[j].index);
      }
    }
    return costs;
  }

 private:
  GraphMethod begin(const GraphQuery& query) {
    if (!(query.budget >= 0)) fail("a budget cannot be {}", query.budget);
    blocked_.assign(query.blocked);
    explored_.assign({});
    is_plain_ = query.blocked.empty() && query.explored == nullptr;
    queue_.set_width(graph_.bucket_width);
    return choose(query);
  }

  [[nodiscard]] bool is_free(NodeId node) const {
    return node.index < ahead_.size() && !blocked_.has(node.index);
  }

  [[nodiscard]] std::size_t goals_within_part(Node start) const {
    return std::count_if(goals_.members().begin(), goals_.members().end(), [&](Node goal) {
      return graph_.part[goal] == graph_.part[start] && !blocked_.has(goal);
    });
  }

  [[nodiscard]] Next enter(Node node, const GraphQuery& query) {
    if (is_plain_) [[likely]] {
      return Next::expand;
    }
    if (blocked_.has(node)) return Next::skip;
    if (query.explored != nullptr && explored_.add(node)) query.explored->push_back({node});
    return Next::expand;
  }

  template <class Use>
  auto without_bound(Use use)
      -> std::invoke_result_t<Use, BestFirst<Labels<double>, FifoQueue<double>>> {
    if (graph_.equal_weights) return use(BestFirst{ahead_, fifo_});
    return use(BestFirst{ahead_, queue_});
  }

  template <class Search>
  Route<NodeId> to_a_goal(Search& search, Node start, const GraphQuery& query, bool with_path) {
    Node best = no_node;
    search.set_budget(query.budget);
    search.start(start);
    search.run_in_waves(graph_.forward.padded_successors(), [&](Node node, double cost) {
      const Next next = enter(node, query);
      if (next != Next::expand || !goals_.has(node)) return next;
      best = node;
      return search.found(cost);
    });
    if (best == no_node) return {no_route(query)};
    Route<NodeId> route{Status::ok, ahead_.cost(best)};
    if (with_path) route.path = trace_path(ahead_, best, as_node_id);
    return route;
  }

  // Once every goal has been seen, nothing dearer than the dearest of them matters.
  template <class Search>
  void to_every_goal(Search& search, const Adjacency& arcs, Node start, const GraphQuery& query) {
    std::size_t unseen = goals_within_part(start);
    behind_.clear();  // Marks the goals seen.
    double dearest = 0;
    search.set_budget(query.budget);
    search.start(start);
    if (unseen == 0) return;
    search.run_in_waves(arcs.padded_successors(), [&](Node node, double cost) {
      const Next next = enter(node, query);
      if (next != Next::expand || !goals_.has(node) || behind_.has(node)) return next;
      behind_.open(node, cost, node);
      dearest = std::max(dearest, cost);
      if (--unseen == 0) search.found(dearest);
      return next;
    });
  }

  // Dijkstra from each end in turn (Nicholson 1966). Of the two ends of any arc, the one that is
  // expanded later sees the other side's label, so looking for meetings on expansion is enough.
  Route<NodeId> from_both_ends(Node start, Node goal, const GraphQuery& query, bool with_path) {
    back_queue_.set_width(graph_.bucket_width);
    BestFirst forward{ahead_, queue_};
    BestFirst backward{behind_, back_queue_};
    forward.start(start);
    backward.start(goal);
    double best = std::nextafter(query.budget, infinity);
    Node meeting = no_node;
    const auto take_turn = [&](auto& search, const Adjacency& arcs, const Labels<double>& other) {
      search.advance_wave(arcs.padded_successors(), [&](Node node, double cost) {
        const Next next = enter(node, query);
        if (next == Next::expand && other.has(node) && cost + other.cost(node) < best) {
          best = cost + other.cost(node);
          meeting = node;
        }
        return next;
      });
    };
    while (!queue_.empty() && !back_queue_.empty() && queue_.floor() + back_queue_.floor() < best) {
      take_turn(forward, graph_.forward, behind_);
      take_turn(backward, graph_.backward(), ahead_);
    }
    if (meeting == no_node) return {no_route(query)};
    Route<NodeId> route{Status::ok, ahead_.cost(meeting) + behind_.cost(meeting)};
    if (!with_path) return route;
    route.path = trace_path(ahead_, meeting, as_node_id);
    for (Node node = meeting; node != goal;) route.path.push_back({node = behind_.link(node)});
    return route;
  }

  static Status no_route(const GraphQuery& query) {
    return query.budget < infinity ? Status::budget_exceeded : Status::unreachable;
  }

  Graph shared_;
  const Graph::Impl& graph_;
  Labels<double> ahead_;
  Labels<double> behind_;
  NodeSet blocked_;
  NodeSet goals_;
  NodeSet explored_;
  bool is_plain_ = true;  // Nothing is blocked or recorded.
  FifoQueue<double> fifo_;
  BucketQueue<double> queue_;
  BucketQueue<double> back_queue_;
};

Router<Graph>::Router(const Graph& graph) : impl_{std::make_unique<Impl>(graph)} {}
Router<Graph>::Router(Router&&) noexcept = default;
Router<Graph>& Router<Graph>::operator=(Router&&) noexcept = default;
Router<Graph>::~Router() = default;

Route<NodeId> Router<Graph>::route(NodeId from, NodeId to, const GraphQuery& query) {
  return nearest(from, {&to, 1}, query);
}

double Router<Graph>::cost(NodeId from, NodeId to, const GraphQuery& query) {
  return impl_->route(from, {&to, 1}, query, false).cost;
}

Route<NodeId> Router<Graph>::nearest(NodeId from, std::span<const NodeId> goals,
                                     const GraphQuery& query) {
  return impl_->route(from, goals, query, !query.cost_only);
}

Reach<NodeId> Router<Graph>::reach(std::span<const NodeId> starts, const GraphQuery& query) {
  return impl_->reach(starts, query);
}

std::vector<double> Router<Graph>::matrix(std::span<const NodeId> origins,
                                          std::span<const NodeId> destinations,
                                          const GraphQuery& query) {
  return impl_->matrix(origins, destinations, query);
}

std::string_view Router<Graph>::method(const GraphQuery& query) const {
  constexpr std::array<std::string_view, 4> names{"bfs", "dijkstra", "astar",
                                                  "bidirectional dijkstra"};
  return names.at(static_cast<std::size_t>(impl_->choose(query)));
}

}  // namespace beeway
