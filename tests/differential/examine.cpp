// Holds each answer of a router to a scenario's slow solver.
#include <map>

#include "app/kinds.h"
#include "app/router_pool.h"
#include "geometry/space.h"
#include "scenario.h"
#include "support/solvers/clearance.h"
#include "support/support.h"

namespace beeway::test {
namespace {

// Between which values a right cost lies. Both are infinite where there is no route.
struct Bounds {
  double least = infinity;
  double most = infinity;

  void take_cheaper(Bounds other) {
    *this = {std::min(least, other.least), std::min(most, other.most)};
  }
};

Point3 coordinates_of(const AnyPlace& place) {
  if (const auto* node = std::get_if<NodeId>(&place)) return {1.0 * node->index};
  if (const auto* cell = std::get_if<Cell>(&place)) return {1.0 * cell->x, 1.0 * cell->y};
  if (const auto* point = std::get_if<Point>(&place)) return {point->x, point->y};
  return std::get<Point3>(place);
}

std::string spelled(const AnyPlace& place) {
  const auto [x, y, z] = coordinates_of(place);
  return fmt::format("{},{},{}", x, y, z);
}

std::string spelled(const AnyPath& path) {
  std::string text;
  std::visit(
      [&](const auto& places) {
        for (const auto place : places) text += spelled(AnyPlace{place}) + ' ';
      },
      path);
  return text;
}

std::pair<AnyPlace, AnyPlace> ends_of(const AnyPath& path) {
  return std::visit(
      [](const auto& places) { return std::pair<AnyPlace, AnyPlace>{places.at(0), places.back()}; },
      path);
}

// -1 outside, 1 inside, and 0 within a hair of an edge.
int side_of_area(const std::vector<Polygon>& polygons, Point place, double hair) {
  bool inside = false;
  for (Polygon polygon : polygons) {
    polygon.holes.push_back(polygon.shell);
    for (const Ring& ring : polygon.holes) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point a = ring[i];
        const Point b = ring[(i + 1) % ring.size()];
        if (gap_to(place, a, b) <= hair) return 0;
        inside ^=
            (a.y > place.y) != (b.y > place.y) && (cross(b - a, place - a) > 0) == (b.y > a.y);
      }
    }
  }
  return inside ? 1 : -1;
}

class Examiner {
 public:
  Examiner(const Scenario& scenario, Dice& dice) : scenario_{scenario}, dice_{dice} {
    const auto router = scenario.map->router(scenario.rules);
    for (std::size_t pair = 0; pair < scenario.costs.size(); ++pair) {
      Bounds bounds{scenario.costs[pair], scenario.costs[pair]};
      if (scenario.tolerance) {
        // No legal path beats the best, so one that has been priced gives the other bound.
        const AnyRoute route =
            router->route(place(pair / count()), place(pair % count()), Detail::path);
        const double walked = route.status == Status::ok ? priced(route) : infinity;
        const double known = std::min(walked, bounds.most);
        bounds = {known / (1 + *scenario.tolerance), known * (1 + *scenario.tolerance)};
      }
      bounds_.push_back({bounds.least * (1 - scenario.rounding) - scenario.hair * 1e-3,
                         bounds.most * (1 + scenario.rounding) + scenario.hair * 1e-3});
    }
  }

  void ask(const AnyMap& map, const std::string& algorithm) {
    Options options = scenario_.rules;
    options.add("algorithm", algorithm);
    budget_ = dice_.one_in(3) ? some_budget() : infinity;
    if (budget_ < infinity) options.add("budget", fmt::format("{}", budget_));
    SCOPED_TRACE(fmt::format("--algorithm {} --budget {}", algorithm, budget_));
    RouterPool pool{map, options, dice_.one_in(8) ? 2U : 1U};
    ask_routes(pool, Detail::path);
    ask_routes(pool, Detail::cost);
    ask_matrix(pool);
    ask_nearest(pool.first());
    if (budget_ == infinity) {
      options.add("budget", fmt::format("{}", budget_ = some_budget()));
      if (scenario_.reach_lists_every_place) ask_reach(pool.first(), infinity);
    }
    ask_reach(*map.router(options), budget_);
  }

  std::size_t queries = 0;

 private:
  [[nodiscard]] std::size_t count() const { return scenario_.places.size(); }
  [[nodiscard]] const AnyPlace& place(std::size_t index) const { return scenario_.places[index]; }
  [[nodiscard]] Bounds bounds(std::size_t from, std::size_t to) const {
    return bounds_[from * count() + to];
  }
  [[nodiscard]] bool is_at(const AnyPlace& found, std::size_t index) const {
    return distance(coordinates_of(found), coordinates_of(place(index))) <= scenario_.hair;
  }
  [[nodiscard]] std::string name(std::size_t index) const { return spelled(place(index)); }

  std::vector<std::size_t> some_indices(int most) {
    std::vector<std::size_t> indices(1 + dice_.below(most));
    for (std::size_t& index : indices) index = dice_.below(count());
    return indices;
  }
  [[nodiscard]] std::vector<AnyPlace> places_at(const std::vector<std::size_t>& indices) const {
    std::vector<AnyPlace> places(indices.size());
    std::ranges::transform(indices, places.begin(), [&](std::size_t i) { return place(i); });
    return places;
  }
  double some_budget() {
    const double cost = bounds_[dice_.below(bounds_.size())].most;
    return (cost > 1e-6 && cost < infinity ? cost : 2) * dice_.one_of({0.7, 0.999, 1.001});
  }

  [[nodiscard]] double priced(const AnyRoute& route) const {
    const double walked = scenario_.price(route.path);
    EXPECT_NEAR(walked, route.cost, scenario_.rounding * route.cost + scenario_.hair * 1e-3)
        << spelled(route.path);
    return walked;
  }

  // Near the budget, both a cost and none are right.
  static void expect_cost(double cost, Bounds right, double budget) {
    if (cost == infinity) {
      EXPECT_TRUE(right.most == infinity || right.most > budget) << "missed " << right.most;
    } else {
      EXPECT_GE(cost, right.least);
      EXPECT_LE(cost, std::min(right.most, budget * (1 + 1e-9)));
    }
  }

  [[nodiscard]] Status right_status(const AnyRoute& route, std::size_t from, std::size_t to) const {
    const auto& forbids = scenario_.forbids_ending;
    if (!scenario_.is_free[from]) return Status::start_blocked;
    if (!scenario_.is_free[to] || (!forbids.empty() && forbids[to] && place(from) != place(to)))
      return Status::goal_blocked;
    if (route.cost < infinity) return Status::ok;
    // A search that meets its budget need not know whether a dearer route exists.
    const bool stopped = budget_ < infinity && route.status == Status::budget_exceeded;
    return stopped || bounds(from, to).most < infinity ? Status::budget_exceeded
                                                       : Status::unreachable;
  }

  void expect_path(const AnyRoute& route, std::size_t from,
                   const std::vector<std::size_t>& goals) const {
    if (route.status != Status::ok) return;
    const auto ends = ends_of(route.path);
    EXPECT_TRUE(is_at(ends.first, from));
    EXPECT_TRUE(std::ranges::any_of(goals, [&](std::size_t to) { return is_at(ends.second, to); }));
    std::ignore = priced(route);
  }

  void ask_routes(RouterPool& pool, Detail detail) {
    std::vector<std::pair<std::size_t, std::size_t>> pairs(detail == Detail::path ? 5 : 2);
    std::vector<RouterPool::Ends> ends;
    for (auto& [from, to] : pairs) {
      from = dice_.below(count());
      to = dice_.below(count());
      ends.emplace_back(place(from), place(to));
    }
    pool.route_all(ends, detail, {}, [&](std::size_t first, std::span<AnyRoute> routes) {
      for (const AnyRoute& route : routes) {
        const auto [from, to] = pairs[first++];
        SCOPED_TRACE(fmt::format("route from {} to {}", name(from), name(to)));
        ++queries;
        expect_cost(route.cost, bounds(from, to), budget_);
        EXPECT_EQ(to_string(route.status), to_string(right_status(route, from, to)));
        if (detail == Detail::path) expect_path(route, from, {to});
      }
    });
  }

  void ask_matrix(RouterPool& pool) {
    const std::vector<std::size_t> origins = some_indices(dice_.one_of({3, 3, 12}));
    const std::vector<std::size_t> goals = some_indices(dice_.one_of({3, 12, 40}));
    std::vector<double> costs;
    pool.matrix(places_at(origins), places_at(goals), {},
                [&](std::size_t /*first*/, std::span<const double> rows) {
                  costs.insert(costs.end(), rows.begin(), rows.end());
                });
    ++queries;
    ASSERT_EQ(costs.size(), origins.size() * goals.size());
    for (std::size_t i = 0; i < costs.size() && !testing::Test::HasFailure(); ++i) {
      const std::size_t from = origins[i / goals.size()];
      const std::size_t to = goals[i % goals.size()];
      SCOPED_TRACE(fmt::format("matrix from {} to {}", name(from), name(to)));
      expect_cost(costs[i], bounds(from, to), budget_);
    }
  }

  void ask_nearest(AnyRouter& router) {
    const std::size_t from = dice_.below(count());
    const std::vector<std::size_t> goals = some_indices(4);
    SCOPED_TRACE("nearest from " + name(from));
    Bounds right;
    for (const std::size_t to : goals) right.take_cheaper(bounds(from, to));
    const AnyRoute route = router.nearest(place(from), places_at(goals), Detail::path);
    ++queries;
    expect_cost(route.cost, right, budget_);
    EXPECT_EQ(route.status == Status::ok, route.cost < infinity);
    expect_path(route, from, goals);
  }

  void ask_reach(AnyRouter& router, double budget) {
    const std::vector<std::size_t> starts = some_indices(2);
    SCOPED_TRACE(fmt::format("reach {} from {}; {}", budget, name(starts[0]), name(starts.back())));
    const AnyReach reach = router.reach(places_at(starts));
    ++queries;
    const bool can_start = scenario_.is_free[starts[0]] && scenario_.is_free[starts.back()];
    ASSERT_EQ(reach.status, can_start ? Status::ok : Status::start_blocked);
    if (!can_start) return;
    std::vector<Bounds> right(count());
    for (std::size_t to = 0; to < count(); ++to) {
      for (const std::size_t from : starts) right[to].take_cheaper(bounds(from, to));
    }
    std::visit([&](const auto& reached) { expect_reach(reached, right, budget); }, reach.reached);
  }

  void expect_reach(const ReachedArea& area, const std::vector<Bounds>& right, double budget) {
    for (std::size_t to = 0; to < count(); ++to) {
      const int side = side_of_area(area.polygons, std::get<Point>(place(to)), scenario_.hair);
      EXPECT_FALSE(side < 0 && right[to].most < budget * (1 - PolygonReach::tolerance)) << name(to);
      EXPECT_FALSE(side > 0 && right[to].least > budget) << name(to);
    }
  }

  template <class Place>
  void expect_reach(const Reach<Place>& table, const std::vector<Bounds>& right, double budget) {
    std::map<Place, double> costs;
    for (const auto& row : table) costs.emplace(row.place, row.cost);
    for (std::size_t to = 0; to < count(); ++to) {
      const auto row = std::ranges::find_if(table, [&](auto one) { return is_at(one.place, to); });
      SCOPED_TRACE("at " + name(to));
      if (row != table.end() || scenario_.reach_lists_every_place)
        expect_cost(row == table.end() ? infinity : row->cost, right[to], budget);
    }
    if (!scenario_.reach_lists_every_place) return;
    EXPECT_EQ(costs.size(), table.size());
    for (const auto& [at, previous, cost] : table) {
      if (at == previous || !costs.contains(previous)) continue;
      ASSERT_NEAR(costs[previous] + scenario_.price(std::vector{previous, at}), cost,
                  scenario_.rounding * cost);
    }
  }

  const Scenario& scenario_;
  Dice& dice_;
  std::vector<Bounds> bounds_;
  double budget_ = infinity;
};

void ask_with_two_algorithms(Examiner& examiner, const AnyMap& map, Dice& dice) {
  examiner.ask(map, "auto");
  const std::string algorithm = dice.one_of({"bfs", "dijkstra", "astar"});
  const std::string error = error_of([&] { examiner.ask(map, algorithm); });
  // Breadth-first search is refused where steps differ in cost.
  if (algorithm == "bfs" && error.find("breadth-first") != std::string::npos) return;
  EXPECT_EQ(error, "no error");
}

}  // namespace

std::size_t examine(Scenario scenario, Dice& dice) {
  Examiner examiner{scenario, dice};
  for (const bool indexed : {false, true}) {
    Options options{{"method", dice.one_of({"auto", "auto", "hierarchy", "landmarks"})}};
    if (dice.one_in(3)) options.add("memory", dice.one_of({"0", "0.002", "0.3"}));
    if (indexed) scenario.map->build_index(options, 1 + dice.below(2), {});
    SCOPED_TRACE(indexed ? "indexed by " + *options.text("method") : "without an index");
    ask_with_two_algorithms(examiner, *scenario.map, dice);

    SCOPED_TRACE("saved and opened");
    std::string bytes;
    scenario.map->save([&](std::string_view piece) { bytes += piece; });
    ask_with_two_algorithms(examiner, *load_map(write_scratch("saved.bwy", bytes)), dice);
  }
  return examiner.queries;
}

}  // namespace beeway::test
