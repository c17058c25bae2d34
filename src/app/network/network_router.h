// Routes between points anywhere on a graph's edges.
#pragma once

#include <algorithm>
#include <map>

#include "app/network/edge_finder.h"
#include "app/typed_router.h"

namespace beeway {

template <class Map, class Routable>
class NetworkRouter : public AnyRouter {
 public:
  NetworkRouter(const Routable& routable, const Graph& graph, const EdgeFinder& finder,
                GraphQuery query, double snap)
      : router_{routable},
        positions_{graph.positions()},
        finder_{finder},
        query_{std::move(query)},
        snap_{snap} {}

  AnyRoute route(const AnyPlace& from, const AnyPlace& to, Detail detail) override {
    const auto start = hold_of(from);
    const auto goal = hold_of(to);
    if (!start || !goal) return {.status = start ? Status::goal_blocked : Status::start_blocked};
    AnyRoute best{.cost = start->cost_along(*goal),
                  .facts = {{"start_moved", start->moved}, {"goal_moved", goal->moved}}};
    std::vector<NodeId> nodes;
    for (const Foothold::Link& exit : start->exits) {
      for (const Foothold::Link& entry : goal->entries) {
        GraphQuery query = query_;
        query.budget = std::min(query_.budget, best.cost) - exit.cost - entry.cost;
        query.cost_only = detail == Detail::cost;
        if (query.budget < 0) continue;
        auto found = router_.route(exit.node, entry.node, query);
        if (exit.cost + found.cost + entry.cost >= best.cost) continue;
        best.cost = exit.cost + found.cost + entry.cost;
        nodes = std::move(found.path);
      }
    }
    if (best.cost == infinity || best.cost > query_.budget) {
      return {.status = query_.budget < infinity ? Status::budget_exceeded : Status::unreachable,
              .facts = best.facts};
    }
    best.status = Status::ok;
    if (detail != Detail::cost) best.path = path(start->point, nodes, goal->point);
    return best;
  }

  AnyRoute nearest(const AnyPlace& from, std::span<const AnyPlace> goals, Detail detail) override {
    if (goals.empty()) return {};
    const std::vector<double> costs = matrix({&from, 1}, goals);
    return route(from, goals[std::ranges::min_element(costs) - costs.begin()], detail);
  }

  AnyReach reach(std::span<const AnyPlace> starts) override {
    std::map<Point, Reached<Point>> table;
    const auto offer = [&](const Reached<Point>& row) {
      Reached<Point>& known = table.try_emplace(row.place, row).first->second;
      if (row.cost < known.cost) known = row;
    };
    for (const AnyPlace& place : starts) {
      const auto start = hold_of(place);
      if (!start) return {.status = Status::start_blocked, .reached = Reach<Point>{}};
      offer({start->point, start->point, 0});
      for (const Foothold::Link& exit : start->exits) {
        GraphQuery query = query_;
        query.budget -= exit.cost;
        if (query.budget < 0) continue;
        for (const auto& [node, previous, cost] : router_.reach({&exit.node, 1}, query)) {
          offer({positions_[node.index],
                 node == previous ? start->point : positions_[previous.index], exit.cost + cost});
        }
      }
    }
    Reach<Point> rows;
    for (const auto& entry : table) rows.push_back(entry.second);
    return {.reached = std::move(rows)};
  }

  std::vector<double> matrix(std::span<const AnyPlace> origins,
                             std::span<const AnyPlace> destinations) override {
    const Ends starts{*this, origins, &Foothold::exits};
    const Ends goals{*this, destinations, &Foothold::entries};
    const std::vector<double> between = router_.matrix(starts.nodes, goals.nodes, query_);
    std::vector<double> costs;
    for (std::size_t from = 0; from < origins.size(); ++from) {
      for (std::size_t to = 0; to < destinations.size(); ++to) {
        const auto& start = starts.holds[from];
        const auto& goal = goals.holds[to];
        double least = start && goal ? start->cost_along(*goal) : infinity;
        for (std::size_t i = starts.first[from]; i < starts.first[from + 1]; ++i) {
          for (std::size_t j = goals.first[to]; j < goals.first[to + 1]; ++j) {
            least = std::min(
                least, starts.costs[i] + between[i * goals.nodes.size() + j] + goals.costs[j]);
          }
        }
        costs.push_back(least <= query_.budget ? least : infinity);
      }
    }
    return costs;
  }

  [[nodiscard]] std::string algorithm() const override {
    return std::string{router_.method(query_)};
  }
  [[nodiscard]] double budget() const override { return query_.budget; }
  [[nodiscard]] std::vector<std::string> fact_names() const override {
    return {"start_moved", "goal_moved"};
  }

 private:
  // Places with the nodes that they link to, in one list.
  struct Ends {
    Ends(const NetworkRouter& router, std::span<const AnyPlace> places,
         std::vector<Foothold::Link> Foothold::* links) {
      for (const AnyPlace& place : places) {
        if (const auto& hold = holds.emplace_back(router.hold_of(place))) {
          for (const auto& [node, cost] : *hold.*links) {
            nodes.push_back(node);
            costs.push_back(cost);
          }
        }
        first.push_back(nodes.size());
      }
    }

    std::vector<std::optional<Foothold>> holds;
    std::vector<std::size_t> first = {0};
    std::vector<NodeId> nodes;
    std::vector<double> costs;
  };

  [[nodiscard]] std::optional<Foothold> hold_of(const AnyPlace& place) const {
    return finder_.nearest(std::get<Point>(place), snap_);
  }

  [[nodiscard]] std::vector<Point> path(Point start, const std::vector<NodeId>& nodes,
                                        Point goal) const {
    std::vector<Point> points = {start};
    for (const NodeId node : nodes) points.push_back(positions_[node.index]);
    points.push_back(goal);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
  }

  Router<Routable> router_;
  std::span<const Point> positions_;
  const EdgeFinder& finder_;
  GraphQuery query_;
  double snap_;
};

}  // namespace beeway
