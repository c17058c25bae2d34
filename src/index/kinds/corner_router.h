// The verbs on an index, written once over any map's corner graph.
//
// A kind of map supplies `Ends`, one thread's way between its places and its corner graph:
//
//     End                        a place that has been located
//     serves(query)              whether the query asks only for shortest routes on the map
//     locate(place, end)         false if the place is not simply free
//     may_connect(start, goal)   false only where the ordinary router also knows it at once
//     attach(end, direction, attachments)   appends the nodes that a route can pass first or last
//     direct_cost(start, goal)   that of a route that passes no node, or infinity
//     may_be_direct(start)       gives a quick test that is false for most other goals
//     true_cost(cost)            from the corner graph's unit to the map's
//     graph_cost(cost)           and back, within a millionth
//     most_cost                  a dearer route is left to the ordinary router
//     path(start, nodes, goal, cost)
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "base/large_vector.h"
#include "beeway/index.h"
#include "index/labels/hub_matrix.h"
#include "index/network.h"

namespace beeway::indexing {

/// Where a verb gives nothing, the ordinary router must answer.
template <class Map, class Ends>
class CornerRouter {
 public:
  using Place = typename Map::Place;
  using Query = typename Map::Query;
  using RouteType = typename Router<Index<Map>>::RouteType;

  template <class Prepared>
  CornerRouter(const Map& map, const Prepared& prepared, Router<Map> ordinary)
      : ordinary_{std::move(ordinary)},
        network_{prepared.network},
        ends_{map, prepared, ordinary_},
        search_{network_} {}

  Router<Map>& ordinary() { return ordinary_; }

  [[nodiscard]] std::optional<std::string_view> method(const Query& query) const {
    if (!serves(query)) return std::nullopt;
    if (network_.method == IndexMethod::landmarks) return "landmarks";
    return network_.labels.ranks > 0 || network_.nodes == 0 ? "hub labels" : "hierarchy";
  }

  std::optional<RouteType> route(Place from, Place to, const Query& query, bool with_path) {
    if (!serves(query) || from == to || !ends_.locate(from, start_) || !ends_.locate(to, goal_) ||
        !ends_.may_connect(start_, goal_)) {
      return std::nullopt;
    }
    // No route is shorter than a direct one.
    const double direct = ends_.direct_cost(start_, goal_);
    if (direct < infinity)
      return answer(direct, query, with_path,
                    [&] { return ends_.path(start_, {}, goal_, direct); });
    const double cost = search_.cost(attached(start_, forward), attached(goal_, backward),
                                     ends_.graph_cost(query.budget));
    return answer(cost, query, with_path,
                  [&] { return ends_.path(start_, search_.path(), goal_, cost); });
  }

  std::optional<RouteType> nearest(Place from, std::span<const Place> goals, const Query& query) {
    if (goals.size() == 1) return route(from, goals[0], query, !query.cost_only);
    if (!serves(query) || !ends_.locate(from, start_)) return std::nullopt;
    const std::optional<Goal> direct = attach_goals(from, goals, query);
    if (!direct || goal_starts_.empty()) return std::nullopt;
    const double cost = search_.cost(attached(start_, forward), attachments_[backward],
                                     ends_.graph_cost(query.budget));
    if (direct->cost < infinity && direct->cost <= cost)
      return route(from, direct->place, query, !query.cost_only);
    return answer(cost, query, !query.cost_only, [&] {
      const std::span<const Node> nodes = search_.path();
      ends_.locate(goal_attached_to(nodes.back()), goal_);
      return ends_.path(start_, nodes, goal_, cost);
    });
  }

  std::optional<std::vector<double>> matrix(std::span<const Place> origins,
                                            std::span<const Place> destinations,
                                            const Query& query) {
    if (!serves(query) || search_.hubs() == nullptr) return std::nullopt;
    std::vector<double> costs = large_room<double>(origins.size() * destinations.size());
    const std::vector<std::size_t> odd_columns = take_destinations(destinations, query);
    for (const Place origin : origins) {
      if (ends_.locate(origin, start_)) {
        if (!append_row(query.budget, costs)) return std::nullopt;
      } else if (is_blocked(origin, query)) {
        costs.resize(costs.size() + destinations.size(), infinity);
      } else {
        const std::vector<double> row = ordinary_.matrix({&origin, 1}, destinations, query);
        costs.insert(costs.end(), row.begin(), row.end());
      }
    }
    fill_columns(origins, destinations, odd_columns, query, costs);
    return costs;
  }

  std::nullopt_t reach(std::span<const Place> /*starts*/, const Query& /*query*/) {
    return std::nullopt;
  }

 protected:
  [[nodiscard]] bool serves(const Query& query) const {
    return network_.method != IndexMethod::none && query.algorithm == Algorithm::automatic &&
           query.explored == nullptr && query.budget >= 0 && ends_.serves(query);
  }

  Router<Map> ordinary_;
  const Network& network_;
  Ends ends_;
  NetworkSearch search_;

 private:
  using End = typename Ends::End;
  struct Goal {
    Place place;
    double cost;
  };
  /// A cost this little above a budget may differ from it by rounding alone.
  static constexpr double doubt = 1 + 1e-11;

  static bool is_too_dear(double cost) { return cost > Ends::most_cost && cost < infinity; }

  Attachments attached(const End& end, Direction direction) {
    attachments_[direction].clear();
    ends_.attach(end, direction, attachments_[direction]);
    return attachments_[direction];
  }

  template <class Path>
  std::optional<RouteType> answer(double cost, const Query& query, bool with_path, Path path) {
    const double true_cost = ends_.true_cost(cost);
    if (is_too_dear(true_cost)) return std::nullopt;
    std::optional<RouteType> route{std::in_place};
    if (true_cost < infinity && true_cost <= query.budget) {
      route->status = Status::ok;
      route->cost = true_cost;
      if (with_path) route->path = path();
    } else if (query.budget < infinity) {
      route->status = Status::budget_exceeded;
      if (true_cost <= query.budget * doubt) route.reset();
    }
    return route;
  }

  // A place that is neither free nor blocked is one that the ordinary router would move.
  bool is_blocked(Place place, const Query& query) {
    return ordinary_.route(place, place, query).status == Status::start_blocked;
  }

  // Gives the best direct goal, or nothing if the ordinary router must answer.
  std::optional<Goal> attach_goals(Place from, std::span<const Place> goals, const Query& query) {
    attachments_[backward].clear();
    goal_starts_.clear();
    Goal direct{from, infinity};
    for (const Place goal : goals) {
      if (goal == from) return std::nullopt;
      if (!ends_.locate(goal, goal_)) {
        if (is_blocked(goal, query)) continue;
        return std::nullopt;
      }
      if (!ends_.may_connect(start_, goal_)) continue;
      const double cost = ends_.direct_cost(start_, goal_);
      if (cost < direct.cost) direct = {goal, cost};
      goal_starts_.emplace_back(attachments_[backward].size(), goal);
      if (cost == infinity) ends_.attach(goal_, backward, attachments_[backward]);
    }
    return direct;
  }

  [[nodiscard]] Place goal_attached_to(Node node) const {
    const std::vector<Attachment>& all = attachments_[backward];
    const auto best = std::ranges::min_element(all, {}, [&](const Attachment& attachment) {
      return attachment.node == node ? attachment.cost : infinity;
    });
    const auto after =
        std::ranges::upper_bound(goal_starts_, static_cast<std::size_t>(best - all.begin()), {},
                                 &std::pair<std::size_t, Place>::first);
    return std::prev(after)->second;
  }

  // Gives the columns that the ordinary router must fill.
  std::vector<std::size_t> take_destinations(std::span<const Place> places, const Query& query) {
    std::vector<std::size_t> odd_columns;
    if (!matrix_) matrix_.emplace(std::bit_ceil(network_.nodes));
    matrix_->clear();
    destinations_.clear();
    for (std::size_t column = 0; column < places.size(); ++column) {
      label_.clear();
      if (ends_.locate(places[column], goal_)) {
        search_.hubs()->label(backward, attached(goal_, backward), label_);
        if (Ends::has_direct_routes) destinations_.emplace_back(column, goal_);
      } else if (!is_blocked(places[column], query)) {
        odd_columns.push_back(column);
      }
      matrix_->add_destination(label_);
    }
    matrix_->arrange();
    return odd_columns;
  }

  // False if the ordinary router must answer.
  bool append_row(double budget, std::vector<double>& costs) {
    search_.hubs()->label(forward, attached(start_, forward), label_);
    const std::span<const double> by_hubs = matrix_->costs_from(label_);
    costs.insert(costs.end(), by_hubs.begin(), by_hubs.end());
    const std::span<double> row = std::span{costs}.last(by_hubs.size());
    const auto may_be_direct = ends_.may_be_direct(start_);
    for (const auto& [column, goal] : destinations_) {
      if (may_be_direct(goal)) row[column] = std::min(row[column], ends_.direct_cost(start_, goal));
    }
    for (double& cost : row) cost = ends_.true_cost(cost);
    if (Ends::most_cost < infinity && std::ranges::any_of(row, is_too_dear)) return false;
    if (budget == infinity) return true;
    std::ranges::replace_if(
        row, [&](double cost) { return cost > budget * (1 + Ends::budget_slack); }, infinity);
    return true;
  }

  void fill_columns(std::span<const Place> origins, std::span<const Place> destinations,
                    std::span<const std::size_t> columns, const Query& query,
                    std::span<double> costs) {
    if (columns.empty()) return;
    std::vector<Place> places;
    for (const std::size_t column : columns) places.push_back(destinations[column]);
    const std::vector<double> found = ordinary_.matrix(origins, places, query);
    for (std::size_t i = 0; i < found.size(); ++i) {
      costs[i / columns.size() * destinations.size() + columns[i % columns.size()]] = found[i];
    }
  }

  End start_;
  End goal_;
  std::array<std::vector<Attachment>, 2> attachments_;
  std::vector<std::pair<std::size_t, Place>> goal_starts_;  // In the backward attachments.
  std::vector<std::pair<std::size_t, End>> destinations_;   // With their columns.
  std::vector<HubCost> label_;
  std::optional<HubMatrix> matrix_;
};

}  // namespace beeway::indexing
