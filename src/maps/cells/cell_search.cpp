// What every query on a grid does first, and the search without a bound.
#include "maps/cells/cell_search.h"

#include <algorithm>
#include <utility>

#include "base/fail.h"

namespace beeway::cells {

void VisitLog::flush() {
  if (count_ == 0) return;
  rows_->resize(rows_->size() + count_);
  Reached<Cell>* row = rows_->data() + rows_->size() - count_;
  for (const auto [cost, node, link] : std::span{visits_.data(), std::exchange(count_, 0)}) {
    *row++ = {lattice_.cell(node), lattice_.cell(link & link_mask), cost};
  }
}

void CellSearch::begin(const GridQuery& query) {
  if (!(query.budget >= 0)) fail("a budget must not be negative, found {}", query.budget);
  if (query.within < 0) fail("\"within\" must not be negative, found {}", query.within);
  if (labels_.size() != lattice().size()) labels_ = CellLabels{lattice().size()};
  labels_.cover_map();
  traveller_.begin(store(), query);
  visited_.clear();
  if (query.explored != nullptr) query.explored->clear();
  if (query.algorithm == Algorithm::bfs) check_breadth_first();
}

void CellSearch::check_breadth_first() const {
  if (lattice().directions() == 8) {
    fail(
        "breadth-first search needs steps of equal cost, but diagonals are longer: use 4 moves, "
        "or another algorithm");
  }
  const double step = traveller_.least_cost();
  bool equal = true;
  if (step != traveller_.greatest_cost()) {
    // The bounds may be wider than the costs that are left after edits.
    double seen = infinity;
    for (Node node = 0; node < lattice().size() && equal; ++node) {
      const double cost = traveller_.cost(node);
      equal = cost == infinity || seen == infinity || cost == seen;
      seen = std::min(seen, cost);
    }
  }
  const Passages& passages = store().passages();
  passages.for_each_link([&](const StoredLink& link) {
    equal = equal && link.cost == step && step == traveller_.greatest_cost();
  });
  if (store().greatest_toll() > 0) {
    for (const StoredEdge& edge : passages.edges()) {
      equal = equal && (edge.cost == 0 || edge.cost == infinity || edge.wall);
    }
  }
  if (!equal) fail("breadth-first search needs steps of equal cost, but this map's costs differ");
}

// A unit may always leave the cell that it stands on, and stay there.
void CellSearch::take_starts(std::span<const Cell> starts) {
  starts_.clear();
  for (const Cell cell : starts) {
    const Node node = lattice().find(cell);
    if (!traveller_.can_enter(node)) continue;
    traveller_.unmark(node, Mark::no_stop | Mark::zone);
    starts_.push_back(node);
  }
}

double CellSearch::centred_steps() const {
  if (starts_.size() != 1 || lattice().wraps() || store().passages().has_links()) return 0;
  // Jump points look as far again, and a little more, beyond the last cell that they expand.
  const std::size_t lines = lattice().size() / 2 / lattice().longest_offset();
  return std::max(0.0, static_cast<double>(lines) / 2 - 96);
}

Aim CellSearch::aim_of(const GridQuery& query) {
  return {.starts = starts_,
          .budget = query.budget,
          .max_explored = query.max_explored,
          .visited = query.explored != nullptr ? &visited_ : nullptr};
}

void CellSearch::report_explored(const GridQuery& query) {
  if (query.explored == nullptr) return;
  for (const Reached<Cell>& row : visited_) query.explored->push_back(row.place);
}

// Visits each cell once, at its final cost. Where all steps cost the same, each bucket is one level
// and this is breadth-first search.
Outcome CellSearch::run_unguided(const Aim& aim, Travel travel) {
  // No step within a bucket can improve a label if buckets are no wider than the least step.
  // That fails for free links, and for costs so unequal that small ones are lost in the sum.
  const double least = traveller_.least_step();
  const bool strict_order = least < 1e-290 || traveller_.greatest_step() > least * 0x1p22;
  const Pace pace{strict_order ? 1 : least, largest_batch, strict_order};
  const auto use = [&](auto& steps) { return run(aim, steps, NoBound{}, pace); };
  return travel == Travel::forward ? with_steps<Travel::forward>(traveller_, labels_, arcs_, use)
                                   : with_steps<Travel::backward>(traveller_, labels_, arcs_, use);
}

Pace CellSearch::guided_pace() const {
  const bool level = traveller_.least_cost() == traveller_.greatest_cost();
  return {traveller_.least_cost() / 2, level ? 16 : largest_batch};
}

std::string_view CellSearch::method(const GridQuery& query) const {
  if (query.algorithm != Algorithm::automatic) return to_string(query.algorithm);
  const bool jumps = store().allows_jumps() && query.unit.empty() && query.blocked.empty() &&
                     query.zones.empty() && query.within == 0;
  return jumps ? "jump points" : "astar";
}

}  // namespace beeway::cells
