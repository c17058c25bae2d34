// A grid's router as a router of any kind, with the verbs that only grids have.
#pragma once

#include <utility>

#include "app/cells/grid_options.h"
#include "app/typed_router.h"
#include "base/fail.h"

namespace beeway {

[[nodiscard]] Facts facts_of(const TurnPlan& plan);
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
        tactics_{grid},
        points_{turn_points(options)},
        flow_{options.flag("flow")},
        sight_range_{options.whole("range", 0, INT32_MAX)} {}

  AnyRoute route(const AnyPlace& from, const AnyPlace& to, Detail detail) override {
    return points_.empty() ? Base::route(from, to, detail) : nearest(from, {&to, 1}, detail);
  }

  AnyRoute nearest(const AnyPlace& from, std::span<const AnyPlace> goals, Detail detail) override {
    if (points_.empty()) return Base::nearest(from, goals, detail);
    return this->answer(detail, [&] {
      return tactics_.plan_turns_to_nearest(std::get<Cell>(from), places_as<Cell>(goals), points_,
                                            query_);
    });
  }

  AnyRoute tour(std::span<const AnyPlace> stops, Detail detail) override {
    if (!points_.empty() && stops.size() > 2) fail("--turns cannot go with --via");
    return Base::tour(stops, detail);
  }

  AnyReach reach(std::span<const AnyPlace> starts) override {
    const std::vector<Cell> cells = places_as<Cell>(starts);
    for (const Cell cell : cells) {
      if (tactics_.route(cell, cell, query_).status != Status::start_blocked) continue;
      if (flow_ && query_.within > 0) continue;
      return {.status = flow_ ? Status::goal_blocked : Status::start_blocked,
              .reached = Reach<Cell>{}};
    }
    if (flow_) return {.reached = tactics_.flow_field(cells, query_).table()};
    if (query_.within > 0) fail("--within is about goals, so reach needs --flow with it");
    if (query_.no_stop.empty()) return Base::reach(starts);
    return range_answer(tactics_.range(cells, query_));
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
    return points_.empty() ? std::vector<std::string>{} : std::vector<std::string>{"turns"};
  }

 private:
  const Grid& grid_;
  Router<Grid> tactics_;
  std::vector<double> points_;
  bool flow_;
  std::optional<std::int64_t> sight_range_;
};

}  // namespace beeway
