#include "maps/cells/traveller.h"

#include <algorithm>

#include "base/fail.h"

namespace beeway::cells {

bool has_rules(const GridQuery& query) {
  return !query.unit.empty() || !query.blocked.empty() || !query.no_stop.empty() ||
         !query.zones.empty() || !query.open.empty() || !query.closed.empty() ||
         query.within != 0 || query.partial || query.max_explored != GridQuery{}.max_explored;
}

void Traveller::begin(const CellStore& store, const GridQuery& query) {
  for (const Node node : marked_) marks_[node] = 0;
  marked_.clear();
  marks_in_use_ = 0;
  store_ = &store;
  if (marks_.size() != store.lattice().size()) {
    marks_ = ZeroedArray<std::uint8_t>{store.lattice().size()};
  }
  const auto mark_all = [&](const std::vector<Cell>& cells, std::uint8_t kind) {
    for (const Cell cell : cells) {
      if (const Node node = store.lattice().find(cell); node != no_node) mark(node, kind);
    }
  };
  mark_all(query.blocked, Mark::blocked);
  mark_all(query.no_stop, Mark::no_stop);
  mark_all(query.zones, Mark::zone);
  take_unit(query.unit);
  take_doors(query);
  changes_cells_ = !unit_.empty() || (marks_in_use_ & (Mark::blocked | Mark::zone)) != 0;
}

void Traveller::take_unit(std::span<const double> unit) {
  unit_ = unit;
  least_cost_ = store_->least_cost();
  greatest_cost_ = store_->is_uniform() ? least_cost_ : store_->greatest_cost();
  crosses_walls_ = false;
  if (unit.empty()) return;
  const std::span<const double> usual = store_->terrain_costs();
  if (unit.size() != usual.size()) {
    fail("a unit needs a cost for each of the map's {} terrains, found {}", usual.size(),
         unit.size());
  }
  for (std::size_t terrain = 0; terrain < unit.size(); ++terrain) {
    within("the unit's terrain", terrain, [&] { check_cell_cost(unit[terrain]); });
    if (unit[terrain] == infinity) continue;
    least_cost_ = std::min(least_cost_, unit[terrain]);
    greatest_cost_ = std::max(greatest_cost_, unit[terrain]);
    crosses_walls_ = crosses_walls_ || usual[terrain] == infinity;
  }
}

void Traveller::take_doors(const GridQuery& query) {
  own_doors_.clear();
  if (query.open.empty() && query.closed.empty()) return;
  const Passages& passages = store_->passages();
  own_doors_ = passages.doors();
  for (const std::string& name : query.open) own_doors_[passages.door_number(name)] = 1;
  for (const std::string& name : query.closed) own_doors_[passages.door_number(name)] = 0;
}

double Traveller::least_step() const {
  double least = least_cost_;
  store_->passages().for_each_link(
      [&](const StoredLink& link) { least = std::min(least, link.cost); });
  return least;
}

void Traveller::mark(Node node, std::uint8_t mark) {
  if (marks_[node] == 0) marked_.push_back(node);
  marks_[node] |= mark;
  marks_in_use_ |= mark;
}

void Traveller::unmark(Node node, std::uint8_t mark) {
  if (has(node, mark)) marks_[node] &= ~mark;
}

void Traveller::unmark_all(std::uint8_t mark) {
  if ((marks_in_use_ & mark) == 0) return;
  std::erase_if(marked_, [&](Node node) { return (marks_[node] &= ~mark) == 0; });
  marks_in_use_ &= ~mark;
}

double Traveller::toll(Node from, Node to) const {
  const StoredEdge* edge = store_->edge(from, to);
  if (edge == nullptr) return 0;
  return edge->toll(from, own_doors_.empty() ? store_->passages().doors() : own_doors_);
}

double Traveller::step_cost(Node node, int direction) const {
  const Lattice& lattice = store_->lattice();
  const Node next = store_->neighbour(node, direction);
  const double ground = lattice.options().mean_cost ? cost(node) / 2 + cost(next) / 2 : cost(next);
  if (!is_diagonal(lattice.directions(), direction)) return ground + toll(node, next);
  // A diagonal needs both ways round its corner, and pays the dearer one's edges.
  double tolls = 0;
  for (const int side : {direction - 1, (direction + 1) % 8}) {
    const Node beside = store_->neighbour(node, side);
    if (cost(beside) == infinity) return infinity;
    tolls = std::max(tolls, toll(node, beside) + toll(beside, next));
  }
  return ground * std::numbers::sqrt2 + tolls;
}

void Traveller::list_arcs(Node node, Travel travel, std::vector<CellArc>& arcs) const {
  arcs.clear();
  const bool forward = travel == Travel::forward;
  const int directions = store_->lattice().directions();
  for (int direction = 0; direction < directions; ++direction) {
    const Node next = store_->neighbour(node, direction);
    if (!can_enter(next)) continue;
    const double cost = forward ? step_cost(node, direction)
                                : step_cost(next, (direction + directions / 2) % directions);
    if (cost < infinity) arcs.push_back({next, cost});
  }
  if (!store_->has(node, CellFlag::linked)) return;
  const Passages& passages = store_->passages();
  for (const StoredLink& link : forward ? passages.links_from(node) : passages.links_to(node)) {
    const Node next = forward ? link.to : link.from;
    if (can_enter(next)) arcs.push_back({next, link.cost});
  }
}

}  // namespace beeway::cells
