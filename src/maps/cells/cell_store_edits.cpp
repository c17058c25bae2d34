// Changing a cell store. Each edit repairs only what lies next to it.
#include <algorithm>
#include <atomic>

#include "base/fail.h"
#include "maps/cells/cell_store.h"

namespace beeway::cells {
namespace {

void check_toll(double cost, const char* what) {
  if (!(cost >= 0)) fail("{}'s cost must not be negative, found {}", what, cost);
  if (cost > 0) check_cell_cost(cost);
}

}  // namespace

void CellStore::set_cost(Node node, double cost) {
  check_cell_cost(cost);
  change_cost(node, cost);
  if (!terrain_.empty()) terrain_[node] = no_terrain;
}

void CellStore::set_terrain(Node node, Terrain terrain) {
  check_terrain(terrain);
  change_cost(node, terrain_costs_[terrain]);
  terrain_[node] = terrain;
}

void CellStore::change_cost(Node node, double cost) {
  const bool was_open = has(node, CellFlag::open);
  const bool is_open = cost < infinity;
  if (is_open && cost != usual_cost_ && costs_.empty() && open_count_ > 0) store_costs();
  if (was_open) {
    --open_count_;
    unusual_count_ -= this->cost(node) != usual_cost_ ? 1 : 0;
  }
  if (is_open) count_in(cost);
  if (!costs_.empty()) costs_[node] = cost;
  revise();
  if (is_open == was_open) return;
  set_flag(node, CellFlag::open, is_open);
  find_moves_around(node);
  parts_.connect(*this, node);
  jump_table_.note_edit(lattice_.spot(node));
  for (StopBitmap& bitmap : stops_) bitmap.set_open(lattice_.spot(node), is_open);
}

void CellStore::store_costs() {
  std::vector<double> costs = large_vector(lattice_.size(), infinity);
  for (Node node = 0; node < costs.size(); ++node) costs[node] = cost(node);
  costs_ = std::move(costs);
}

void CellStore::set_opaque(Node node, bool opaque) {
  set_flag(node, CellFlag::opaque, opaque);
  set_flag(node, CellFlag::transparent, !opaque);
  revise();
}

void CellStore::set_edge(Node from, Node to, const GridEdge& edge) {
  check_toll(edge.cost, "an edge");
  bool share_side = false;
  for (int side = 0; side < lattice_.directions(); side += lattice_.side_spacing()) {
    share_side = share_side || neighbour(from, side) == to;
  }
  if (!share_side) {
    const Cell a = lattice_.cell(from);
    const Cell b = lattice_.cell(to);
    fail("an edge lies between cells that share a side, and {},{} and {},{} do not", a.x, a.y, b.x,
         b.y);
  }
  passages_.set_edge(from, to, edge);
  if (edge.cost < infinity) greatest_toll_ = std::max(greatest_toll_, edge.cost);
  for (const Node end : {from, to}) flag_edges(end);
  for (const Node end : {from, to}) find_moves_around(end);
  parts_.connect(*this, from);
  revise();
}

void CellStore::set_door(std::string_view name, bool open) {
  passages_.set_door(name, open);
  revise();
}

void CellStore::set_link(Node from, Node to, double cost) {
  check_toll(cost, "a link");
  passages_.set_link(from, to, cost);
  if (cost < infinity) greatest_toll_ = std::max(greatest_toll_, cost);
  for (const Node end : {from, to}) {
    set_flag(end, CellFlag::linked,
             !passages_.links_from(end).empty() || !passages_.links_to(end).empty());
    find_moves(end);
  }
  parts_.connect(*this, from);
  revise();
}

void CellStore::set_flag(Node node, std::uint8_t flag, bool value) {
  flags_[node] = value ? flags_[node] | flag : flags_[node] & ~flag;
}

void CellStore::flag_edges(Node node) {
  bool edged = false;
  for (int side = 0; side < lattice_.directions(); side += lattice_.side_spacing()) {
    edged = edged || passages_.edge(node, neighbour(node, side)) != nullptr;
  }
  set_flag(node, CellFlag::edged, edged);
}

void CellStore::find_moves(Node node) {
  moves_[node] = 0;
  constexpr std::uint8_t irregular = CellFlag::edged | CellFlag::linked | CellFlag::seam;
  if (!has(node, CellFlag::open) || has(node, irregular)) return;
  const int directions = lattice_.directions();
  unsigned open = 0;
  unsigned edged = 0;
  for (int direction = 0; direction < directions; ++direction) {
    const Node next = node + lattice_.offsets()[direction];
    open |= unsigned{has(next, CellFlag::open)} << direction;
    edged |= unsigned{has(next, CellFlag::edged)} << direction;
  }
  // A diagonal passes the sides of the two cells next to it.
  if (directions == 8 && (edged & 0b01010101) != 0) return;
  moves_[node] = static_cast<std::uint8_t>(legal_moves(directions, open));
}

void CellStore::find_moves_around(Node node) {
  find_moves(node);
  for (int direction = 0; direction < lattice_.directions(); ++direction) {
    find_moves(node + lattice_.offsets()[direction]);
  }
}

void CellStore::revise() {
  static std::atomic<std::uint64_t> latest{0};
  revision_ = latest.fetch_add(1, std::memory_order_relaxed) + 1;
}

}  // namespace beeway::cells
