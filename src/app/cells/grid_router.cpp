#include "app/cells/grid_router.h"

#include <cmath>

namespace beeway {

Facts facts_of(const TurnPlan& plan) {
  if (plan.path.empty()) return {};
  std::vector<Cell> ends;
  std::vector<Value> spent;
  for (const TurnPlan::Turn& turn : plan.turns) {
    ends.push_back(plan.path[turn.end]);
    spent.emplace_back(turn.spent);
  }
  return {{"turns", plan.turns.size()},
          {"turn_ends", AnyPath{std::move(ends)}},
          {"points_spent", std::move(spent)}};
}

cells::SnappedEnds snap_cells(const Grid& grid, Cell from, std::span<const Cell> goals,
                              double farthest, std::span<const Cell> blocked) {
  const auto asked = [&grid](Cell end) {
    return cells::AskedEnd{end, [&grid, end](Cell cell) {
                             if (grid.options().hex || grid.options().wrap != Wrap::none)
                               return static_cast<double>(grid.steps_between(end, cell));
                             return std::hypot(static_cast<double>(cell.x) - end.x,
                                               static_cast<double>(cell.y) - end.y);
                           }};
  };
  std::vector<cells::AskedEnd> asked_goals;
  for (const Cell goal : goals) asked_goals.push_back(asked(goal));
  return cells::snap_ends(grid, asked(from), asked_goals, farthest, blocked);
}

void add_snap_facts(const cells::SnappedEnds& ends, AnyRoute& route) {
  if (size_of(route.path) == 0) return;
  const double goal_moved = ends.goal_moved(std::get<std::vector<Cell>>(route.path).back());
  if (ends.start.moved == 0 && goal_moved == 0) return;
  route.facts.push_back({"start_moved", ends.start.moved});
  route.facts.push_back({"goal_moved", goal_moved});
}

AnyReach range_answer(MoveRange range) {
  AnyReach answer{.reached = std::move(range.cells)};
  std::vector<Value> crossed;
  for (const auto& [place, previous, cost] : range.crossed) {
    crossed.emplace_back(
        Facts{{"place", AnyPlace{place}}, {"cost", cost}, {"previous", AnyPlace{previous}}});
  }
  if (!crossed.empty()) answer.facts.push_back({"crossed", std::move(crossed)});
  return answer;
}

Facts sight_answer(const Grid& grid, const GridQuery& query, Cell from, std::optional<Cell> to,
                   std::optional<std::int64_t> steps) {
  if (!grid.contains(from)) fail("the eye is outside the map, in cell {},{}", from.x, from.y);
  std::optional<Grid> changed;
  if (!query.blocked.empty() || !query.open.empty() || !query.closed.empty()) {
    changed = grid;
    for (const std::string& door : query.open) changed->set_door(door, true);
    for (const std::string& door : query.closed) changed->set_door(door, false);
    for (const Cell cell : query.blocked) {
      if (grid.contains(cell)) changed->set_opaque(cell, true);
    }
  }
  const Grid& seen = changed ? *changed : grid;
  const auto range = static_cast<int>(steps.value_or(INT32_MAX));
  if (to)
    return {{"visible", seen.steps_between(from, *to) <= range && seen.line_of_sight(from, *to)}};
  std::vector<Cell> cells = seen.field_of_view(from, range);
  Facts facts{{"count", cells.size()}};
  facts.push_back({"cells", AnyPath{std::move(cells)}});
  return facts;
}

}  // namespace beeway
