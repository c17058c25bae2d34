// The queries that label many cells: ranges, flow fields and matrices.
#include <algorithm>
#include <array>
#include <utility>

#include "maps/cells/cell_search.h"

namespace beeway {
namespace {

// The labelled cells in the lattice's order, of which there are at most `most`.
Reach<Cell> labelled_rows(const cells::Lattice& lattice, const cells::CellLabels& labels,
                          std::size_t most) {
  Reach<Cell> rows = large_room<Reached<Cell>>(most);
  std::array<Reached<Cell>, 256> block;
  std::size_t count = 0;
  const auto flush = [&] {
    rows.insert(rows.end(), block.begin(), block.begin() + std::exchange(count, 0));
  };
  lattice.for_each_line([&](Node node, Cell cell, Cell onward, std::size_t cells) {
    for (const Node end = node + cells; node < end; ++node) {
      block[count] = {cell, lattice.cell(labels.link(node)), labels.cost(node)};
      count += labels.has(node) ? 1 : 0;
      if (count == block.size()) flush();
      cell = {cell.x + onward.x, cell.y + onward.y};
    }
  });
  flush();
  return rows;
}

}  // namespace

struct FlowField::Impl {
  cells::Lattice lattice;
  cells::CellLabels labels;
  std::size_t open_count;

  [[nodiscard]] Node find(Cell cell) const {
    const Node node = lattice.find(cell);
    return node != no_node && labels.has(node) ? node : no_node;
  }
};

double FlowField::cost(Cell cell) const {
  const Node node = impl_->find(cell);
  return node == no_node ? infinity : impl_->labels.cost(node);
}

std::optional<Cell> FlowField::next(Cell cell) const {
  const Node node = impl_->find(cell);
  if (node == no_node || impl_->labels.link(node) == node) return std::nullopt;
  return impl_->lattice.cell(impl_->labels.link(node));
}

Route<Cell> FlowField::route_from(Cell cell) const {
  if (impl_->find(cell) == no_node) return {};
  Route<Cell> route{Status::ok, cost(cell), {cell}};
  while (const auto step = next(route.path.back())) route.path.push_back(*step);
  return route;
}

std::vector<double> FlowField::costs() const {
  const cells::Lattice& lattice = impl_->lattice;
  const cells::CellLabels& labels = impl_->labels;
  std::vector<double> costs =
      large_vector(static_cast<std::size_t>(lattice.width()) * lattice.height(), 0.0);
  lattice.for_each_cell([&](std::size_t index, Node node) {
    costs[index] = labels.has(node) ? labels.cost(node) : infinity;
  });
  return costs;
}

Reach<Cell> FlowField::table() const {
  return labelled_rows(impl_->lattice, impl_->labels, impl_->open_count);
}

Route<Cell> MoveRange::route_to(Cell cell) const {
  auto row = std::ranges::find(cells, cell, &Reached<Cell>::place);
  if (row == cells.end()) return {};
  Route<Cell> route{Status::ok, row->cost, {cell}};
  // A cell comes after its previous one, so one pass backwards finds them all.
  for (Reached<Cell> step = *row; step.previous != step.place;) {
    route.path.push_back(step.previous);
    const auto passed = std::ranges::find(crossed, step.previous, &Reached<Cell>::place);
    if (passed == crossed.end()) {
      while (row != cells.begin() && row->place != step.previous) --row;
      if (row->place != step.previous) return {};
    }
    step = passed == crossed.end() ? *row : *passed;
  }
  std::reverse(route.path.begin(), route.path.end());
  return route;
}

namespace cells {

// A table of much of the map is quicker to read off the labels than to log during the search.
Reach<Cell> CellSearch::reach(std::span<const Cell> starts, const GridQuery& query) {
  if (query.budget == infinity && query.explored == nullptr && !has_rules(query)) {
    begin(query);
    take_starts(starts);
    run_unguided(aim_of(query), Travel::forward);
    if (labels_.are_many()) return labelled_rows(lattice(), labels_, store().open_count());
  }
  return range(starts, query).cells;
}

MoveRange CellSearch::range(std::span<const Cell> starts, const GridQuery& query) {
  begin(query);
  take_starts(starts);
  const double steps = query.budget / traveller_.least_cost();
  if (steps < centred_steps()) labels_.centre_on(starts_[0]);

  MoveRange range;
  const double around = (2 * steps + 1) * (2 * steps + 1) * static_cast<double>(starts.size());
  const auto expected = static_cast<double>(std::min(store().open_count(), query.max_explored));
  range.cells = large_room<Reached<Cell>>(static_cast<std::size_t>(std::min(expected, around)));
  Aim aim = aim_of(query);
  aim.visited = &range.cells;
  run_unguided(aim, Travel::forward);

  if (query.explored != nullptr) visited_ = range.cells;
  report_explored(query);
  if (!query.no_stop.empty()) {
    std::erase_if(range.cells, [&](const Reached<Cell>& row) {
      if (!traveller_.has(lattice().find(row.place), Mark::no_stop)) return false;
      range.crossed.push_back(row);
      return true;
    });
  }
  if (range.cells.size() + 1024 < range.cells.capacity() / 2) range.cells.shrink_to_fit();
  return range;
}

FlowField CellSearch::flow_field(std::span<const Cell> goals, const GridQuery& query) {
  begin(query);
  starts_.clear();
  for (const Cell goal : goals) {
    for (const Node node : lattice().nodes_within(lattice().spot(goal), query.within)) {
      if (!traveller_.can_stop(node)) continue;
      traveller_.unmark(node, Mark::zone);
      starts_.push_back(node);
    }
  }
  run_unguided(aim_of(query), Travel::backward);
  report_explored(query);
  // The field takes the labels, which is quicker than copying them.
  return FlowField{std::make_shared<const FlowField::Impl>(
      FlowField::Impl{lattice(), std::exchange(labels_, CellLabels{}), store().open_count()})};
}

std::vector<double> CellSearch::matrix(std::span<const Cell> origins,
                                       std::span<const Cell> destinations, const GridQuery& query) {
  GridQuery costs_only = query;
  costs_only.cost_only = true;
  costs_only.partial = false;
  costs_only.explored = nullptr;
  // One search of everything costs about as much as this many routes.
  std::size_t few = method(query) == "astar" ? 3 : 1;
  if (method(query) == "jump points") few = 24;
  const bool by_routes = destinations.size() <= few || query.within > 0 ||
                         query.max_explored != GridQuery{}.max_explored;
  std::vector<double> costs(origins.size() * destinations.size(), infinity);
  std::span<double> rest = costs;
  for (const Cell origin : origins) {
    if (by_routes) {
      for (std::size_t i = 0; i < destinations.size(); ++i) {
        rest[i] = route(origin, destinations.subspan(i, 1), costs_only).cost;
      }
    } else {
      fill_matrix_row(origin, destinations, costs_only, rest);
    }
    rest = rest.subspan(destinations.size());
  }
  return costs;
}

void CellSearch::fill_matrix_row(Cell origin, std::span<const Cell> destinations,
                                 const GridQuery& query, std::span<double> row) {
  begin(query);
  take_starts({&origin, 1});
  if (starts_.empty() || take_goals(destinations, 0) != Status::ok) return;
  Aim aim = aim_of(query);
  aim.goals_needed = 0;
  for (const Node goal : goals_) {
    if (!traveller_.may_connect(starts_[0], goal)) continue;
    aim.goals_needed += traveller_.has(goal, Mark::goal) ? 0 : 1;
    traveller_.mark(goal, Mark::goal);
  }
  run_unguided(aim, Travel::forward);
  for (std::size_t i = 0; i < destinations.size(); ++i) {
    const Node node = lattice().find(destinations[i]);
    if (traveller_.can_stop(node) && labels_.has(node)) row[i] = labels_.cost(node);
  }
}

}  // namespace cells
}  // namespace beeway
