#include "maps/cells/sight.h"

#include <array>

namespace beeway::cells {
namespace {

class SightLine {
 public:
  SightLine(const CellStore& store, Spot from, Spot span)
      : store_{store}, from_{from}, span_{span}, sides_{store.lattice().options().hex ? 6 : 4} {
    // A corner is the mean of the centres round it, scaled here to whole numbers.
    const std::array<Spot, 8> steps = steps_of(sides_);
    for (int side = 0; side < sides_; ++side) {
      const Spot corner = steps[side] + steps[(side + sides_ - 1) % sides_];
      corners_[side] = cross(span, corner);
      steps_[side] = steps[side];
    }
    corners_[sides_] = corners_[0];
  }

  // Walks the cells that the line crosses. A corner on the line counts as lying to the left or
  // to the right of it, as `bias` is 0 or 1.
  [[nodiscard]] bool is_clear(int bias) const {
    const Lattice& lattice = store_.lattice();
    Node node = lattice.node(from_);
    for (Spot at; at != span_;) {
      if (at != Spot{} && node != no_node && store_.is_opaque(node)) return false;
      const std::int64_t centre = cross(span_, at) * (sides_ / 2) + bias;
      int side = 0;
      while (centre + corners_[side] > 0 || centre + corners_[side + 1] <= 0) ++side;
      at = at + steps_[side];
      // The line may cut across the notches of a ragged border, where there is no cell.
      const Node next = lattice.find_wrapped(from_ + at);
      if (node != no_node && next != no_node) {
        const StoredEdge* edge = store_.edge(node, next);
        if (edge != nullptr && edge->is_solid(store_.passages().doors())) return false;
      }
      node = next;
    }
    return true;
  }

 private:
  const CellStore& store_;
  Spot from_;
  Spot span_;
  int sides_;
  std::array<Spot, 6> steps_{};
  std::array<std::int64_t, 7> corners_{};  // How far each corner lies to the right of a centre.
};

}  // namespace

bool is_visible(const CellStore& store, Spot from, Spot to) {
  const Lattice& lattice = store.lattice();
  const std::int64_t fewest = lattice.wrapped_steps(from, to);
  return std::ranges::any_of(lattice.images(), [&](Spot image) {
    const Spot span = to + image - from;
    if (lattice.count_steps(span) != fewest) return false;
    const SightLine line{store, from, span};
    return line.is_clear(0) || line.is_clear(1);
  });
}

}  // namespace beeway::cells
