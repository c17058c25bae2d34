// The public face of a cell search.
#include "maps/cells/cell_search.h"

namespace beeway {

Router<Grid>::Router(const Grid& map) : impl_{std::make_unique<Impl>(map)} {}
Router<Grid>::Router(Router&& other) noexcept = default;
Router<Grid>& Router<Grid>::operator=(Router&& other) noexcept = default;
Router<Grid>::~Router() = default;

Route<Cell> Router<Grid>::route(Cell from, Cell to, const GridQuery& query) {
  return impl_->route(from, {&to, 1}, query);
}

double Router<Grid>::cost(Cell from, Cell to, const GridQuery& query) {
  GridQuery cost_only = query;
  cost_only.cost_only = true;
  cost_only.partial = false;
  return route(from, to, cost_only).cost;
}

Route<Cell> Router<Grid>::nearest(Cell from, std::span<const Cell> goals, const GridQuery& query) {
  return impl_->route(from, goals, query);
}

Reach<Cell> Router<Grid>::reach(std::span<const Cell> starts, const GridQuery& query) {
  return impl_->reach(starts, query);
}

std::vector<double> Router<Grid>::matrix(std::span<const Cell> origins,
                                         std::span<const Cell> destinations,
                                         const GridQuery& query) {
  return impl_->matrix(origins, destinations, query);
}

MoveRange Router<Grid>::range(std::span<const Cell> starts, const GridQuery& query) {
  return impl_->range(starts, query);
}

MoveRange Router<Grid>::range(Cell from, const GridQuery& query) {
  return impl_->range({&from, 1}, query);
}

FlowField Router<Grid>::flow_field(std::span<const Cell> goals, const GridQuery& query) {
  return impl_->flow_field(goals, query);
}

TurnPlan Router<Grid>::plan_turns(Cell from, Cell to, const std::vector<double>& points,
                                  const GridQuery& query) {
  return impl_->plan_turns(from, {&to, 1}, points, query);
}

TurnPlan Router<Grid>::plan_turns_to_nearest(Cell from, std::span<const Cell> goals,
                                             const std::vector<double>& points,
                                             const GridQuery& query) {
  return impl_->plan_turns(from, goals, points, query);
}

std::string_view Router<Grid>::method(const GridQuery& query) const { return impl_->method(query); }

}  // namespace beeway
