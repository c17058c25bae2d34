// A grid's router as a router of any kind, with the verbs that only grids have.
#pragma once

#include <utility>

#include "app/cells/grid_options.h"
#include "app/typed_router.h"
#include "base/fail.h"
#include "maps/cells/snap_ends.h"

namespace beeway {

[[nodiscard]] Facts facts_of(const TurnPlan& plan);
/// A move is measured straight on plain squares, and otherwise in steps.
[[nodiscard]] cells::SnappedEnds snap_cells(const Grid& grid, Cell from,
                                            std::span<const Cell> goals, double farthest,
                                            std::span<const Cell> blocked);
void add_snap_facts(const cells::SnappedEnds& ends, AnyRoute& route);
[[nodiscard]] AnyReach range_answer(MoveRange range);
/// The query's blocked cells are opaque, and its doors as it says.
[[nodiscard]] Facts sight_answer(const Grid& grid, const GridQuery& query, Cell from,
                                 std::optional<Cell> to, std::optional<std::int64_t> steps);

template <class Map, class Routable>
class GridRouter : public TypedRouter<Map, Routable> {
  using Base = TypedRouter<Map, Routable>;
  using Base::query_;

 public:
  GridRouter(const Routable& routable, const Grid& grid, const Options& options)
      : Base{routable, grid_query(grid, options)},
        grid_{grid},
        points_{turn_points(options)},
        snap_{options.amount("snap").value_or(0)},
        flow_{options.flag("flow")},
        sight_range_{options.whole("range", 0, INT32_MAX)} {}

  AnyRoute route(const AnyPlace& from, const AnyPlace& to, Detail detail) override {
    if (points_.empty() && snap_ == 0) return Base::route(from, to, detail);
    return nearest(from, {&to, 1}, detail);
  }

  AnyRoute nearest(const AnyPlace& from, std::span<const AnyPlace> goals, Detail detail) override {
    const cells::SnappedEnds ends = snapped(std::get<Cell>(from), places_as<Cell>(goals));
    const std::vector<Cell> cells = ends.goal_cells();
    const Cell start = ends.start.cell;
    // Only the path tells which goal was reached, and so how far it was moved.
    if (snap_ > 0) detail = std::max(detail, Detail::path);
    AnyRoute found;
    if (!points_.empty()) {
      found = this->answer(detail, [&] {
        return this->ordinary().plan_turns_to_nearest(start, cells, points_, query_);
      });
    } else if (cells.size() == 1) {
      found = Base::route(start, cells[0], detail);
    } else {
      found = this->answer(detail, [&] { return this->router_.nearest(start, cells, query_); });
    }
    add_snap_facts(ends, found);
    return found;
  }

  std::vector<double> matrix(std::span<const AnyPlace> origins,
                             std::span<const AnyPlace> destinations) override {
    std::vector<double> costs = Base::matrix(origins, destinations);
    for (std::size_t i = 0; i < costs.size() && snap_ > 0; ++i) {
      if (costs[i] < infinity) continue;
      costs[i] = route(origins[i / destinations.size()], destinations[i % destinations.size()],
                       Detail::cost)
                     .cost;
    }
    return costs;
  }

  AnyRoute tour(std::span<const AnyPlace> stops, Detail detail) override {
    if (!points_.empty() && stops.size() > 2) fail("--turns cannot go with --via");
    return Base::tour(stops, detail);
  }

  AnyReach reach(std::span<const AnyPlace> starts) override {
    std::vector<Cell> cells = places_as<Cell>(starts);
    for (Cell& cell : cells) {
      cell = snapped(cell, {}).start.cell;
      if (this->ordinary().route(cell, cell, query_).status != Status::start_blocked) continue;
      if (flow_ && query_.within > 0) continue;
      return {.status = flow_ ? Status::goal_blocked : Status::start_blocked,
              .reached = Reach<Cell>{}};
    }
    if (flow_) return {.reached = this->ordinary().flow_field(cells, query_).table()};
    if (query_.within > 0) fail("--within is about goals, so reach needs --flow with it");
    if (query_.no_stop.empty()) return {.reached = this->router_.reach(cells, query_)};
    return range_answer(this->ordinary().range(cells, query_));
  }

  Facts sight(const AnyPlace& from, const std::optional<AnyPlace>& to) override {
    return sight_answer(grid_, query_, std::get<Cell>(from),
                        to ? std::optional{std::get<Cell>(*to)} : std::nullopt, sight_range_);
  }

  [[nodiscard]] std::string algorithm() const override {
    const bool chosen_here = !points_.empty() && query_.algorithm == Algorithm::automatic;
    return chosen_here ? "astar" : Base::algorithm();
  }
  [[nodiscard]] std::vector<std::string> fact_names() const override {
    std::vector<std::string> names;
    if (snap_ > 0) names = {"start_moved", "goal_moved"};
    if (!points_.empty()) names.emplace_back("turns");
    return names;
  }

 private:
  [[nodiscard]] cells::SnappedEnds snapped(Cell from, std::span<const Cell> goals) const {
    return snap_cells(grid_, from, goals, snap_, query_.blocked);
  }

  const Grid& grid_;
  std::vector<double> points_;
  double snap_;
  bool flow_;
  std::optional<std::int64_t> sight_range_;
};

}  // namespace beeway
