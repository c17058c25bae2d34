#include "maps/cells/parts.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "maps/cells/cell_store.h"

namespace beeway::cells {

// A diagonal is legal only where the two steps round it are, so sides alone decide the parts.
Parts::Parts(const CellStore& store) : label_of_(large_vector<Label>(store.lattice().size(), 0)) {
  const Lattice& lattice = store.lattice();
  // The sides that face earlier nodes: one in the same line, and one or two in the line before.
  const int back = lattice.directions() / 2;
  const int up = back + lattice.side_spacing();
  const int also_up = lattice.directions() == 6 ? up + 1 : up;
  const Node up_offset = lattice.offsets()[up];
  const Node also_up_offset = lattice.offsets()[also_up];
  Label* const labels = label_of_.data();
  const std::uint8_t* const all_moves = store.all_moves();
  add_label();
  std::vector<Node> irregular;
  Label label = 0;
  for (Node node = 0, end = static_cast<Node>(lattice.size()); node < end; ++node) {
    const unsigned moves = all_moves[node];
    if (moves == 0) {
      if (!store.has(node, CellFlag::open)) continue;
      irregular.push_back(node);
      labels[node] = label = add_label();
      continue;
    }
    const auto label_if = [moves](int side, Label other) { return other & -(moves >> side & 1); };
    const std::array others{label_if(back, label), label_if(up, labels[node + up_offset]),
                            label_if(also_up, labels[node + also_up_offset])};
    label = std::max({others[0], others[1], others[2]});
    for (const Label other : others) {
      if (other != 0 && other != label) unite(label, other);
    }
    labels[node] = label = label != 0 ? label : add_label();
  }
  for (const Node node : irregular) connect(store, node);
  flatten();
}

void Parts::connect(const CellStore& store, Node node) {
  if (label_of_.empty() || !store.has(node, CellFlag::open)) return;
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
