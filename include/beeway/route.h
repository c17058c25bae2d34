/// The answers and the router that every kind of map shares.
///
///     beeway::Router router{map};
///     if (const auto route = router.route(start, goal)) use(route.cost, route.path);
///
/// A cost is the true minimum. Equal routes are chosen the same way on every run.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

namespace beeway {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

enum class Status : std::uint8_t {
  ok,
  unreachable,
  start_blocked,    ///< Outside the map counts as blocked.
  goal_blocked,     ///< Reported only where the start is free.
  budget_exceeded,  ///< No route lies within the budget; a dearer one may exist.
  partial,          ///< On request only: the route ends as near the goal as it can.
};

/// Every algorithm gives the same cost. `automatic` is the fastest for the map, and `bfs` is an
/// error where steps differ in cost.
enum class Algorithm : std::uint8_t { automatic, bfs, dijkstra, astar };

[[nodiscard]] std::string_view to_string(Status status);
[[nodiscard]] std::string_view to_string(Algorithm algorithm);

template <class Place>
struct Route {
  Status status = Status::unreachable;
  double cost = infinity;
  std::vector<Place> path;  ///< From the start to the goal, both included.

  explicit operator bool() const { return status == Status::ok; }
};

/// A place that can be reached, and the place before it on a shortest route there.
template <class Place>
struct Reached {
  Place place;
  Place previous;  ///< A start is its own previous place.
  double cost = 0;
};

/// Dijkstra's table: every place within the budget, once, in the map's own order.
template <class Place>
using Reach = std::vector<Reached<Place>>;

/// Finds shortest routes on one map, which must outlive it. Keep one a thread: it reuses its
/// memory, so a short query costs microseconds however large the map is. Every kind of map has
/// the same verbs: `route`, `cost`, `nearest`, `reach` and `matrix`.
template <class Map>
class Router;

template <class Map>
Router(const Map&) -> Router<Map>;

}  // namespace beeway
