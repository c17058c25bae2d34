#include "maps/cells/parts.h"

#include <numeric>
#include <utility>

#include "maps/cells/cell_store.h"

namespace beeway::cells {

// A diagonal is legal only where the two steps round it are, so sides alone decide the parts.
Parts::Parts(const CellStore& store) : label_of_(large_vector<Label>(store.lattice().size(), 0)) {
  const Lattice& lattice = store.lattice();
  const int behind = lattice.directions() / 2;
  const int spacing = lattice.side_spacing();
  add_label();
  std::vector<Node> irregular;
  for (Node node = 0; node < lattice.size(); ++node) {
    if (!store.has(node, CellFlag::open)) continue;
    const unsigned moves = store.moves(node);
    if (moves == 0) irregular.push_back(node);
    Label label = 0;
    for (int direction = behind; direction < 2 * behind; direction += spacing) {
      const Label other = label_of_[node + lattice.offsets()[direction]] * (moves >> direction & 1);
      if (other != label && other != 0 && label != 0) unite(label, other);
      label = other != 0 ? other : label;
    }
    label_of_[node] = label != 0 ? label : add_label();
  }
  for (const Node node : irregular) connect(store, node);
  flatten();
}

void Parts::connect(const CellStore& store, Node node) {
  if (!store.has(node, CellFlag::open)) return;
  Label& label = label_of_[node];
  const auto join = [&](Node other) {
    if (!store.has(other, CellFlag::open) || label_of_[other] == 0) return;
    if (label == 0) label = label_of_[other];
    unite(label, label_of_[other]);
  };
  const Lattice& lattice = store.lattice();
  for (int side = 0; side < lattice.directions(); side += lattice.side_spacing()) {
    const Node other = store.neighbour(node, side);
    const StoredEdge* edge = store.edge(node, other);
    if (edge == nullptr || (!edge->wall && edge->cost < infinity)) join(other);
  }
  if (store.has(node, CellFlag::linked)) {
    for (const StoredLink& link : store.passages().links_from(node)) join(link.to);
    for (const StoredLink& link : store.passages().links_to(node)) join(link.from);
  }
  if (label == 0) label = add_label();
}

Parts::Label Parts::add_label() {
  const auto label = static_cast<Label>(parent_.size());
  parent_.push_back(label);
  rank_.push_back(0);
  return label;
}

void Parts::unite(Label a, Label b) {
  a = root(a);
  b = root(b);
  if (a == b) return;
  if (rank_[a] < rank_[b]) std::swap(a, b);
  if (rank_[a] == rank_[b]) ++rank_[a];
  parent_[b] = a;
}

void Parts::flatten() {
  std::vector<Label> renamed(parent_.size());
  for (Label label = 1; label < parent_.size(); ++label) {
    if (parent_[label] == label) renamed[label] = static_cast<Label>(++count_);
  }
  for (Label label = 1; label < parent_.size(); ++label) renamed[label] = renamed[root(label)];
  for (Label& label : label_of_) label = renamed[label];
  parent_ = std::vector<Label>(count_ + 1);
  std::iota(parent_.begin(), parent_.end(), 0);
  rank_ = std::vector<std::uint8_t>(count_ + 1);
}

}  // namespace beeway::cells
