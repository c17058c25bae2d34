// All that a cell sees, in time proportional to the cells that light falls on.
#include <algorithm>
#include <array>
#include <bit>

#include "maps/cells/sight.h"

namespace beeway::cells {
namespace {

/// A direction or a position within a wedge: so many steps `ahead` and so many `aside`.
struct Slope {
  std::int64_t ahead;
  std::int64_t aside;

  friend bool operator<(Slope a, Slope b) { return a.aside * b.ahead < b.aside * a.ahead; }
};

/// The rays strictly between two slopes. It lights a centre on its border too, since a line of
/// sight needs only one of its sides to be clear.
struct Beam {
  Slope low;
  Slope high;
};

// The view is cut into wedges, each from the middle of one of the eye's sides to a corner. The rays
// of a wedge cross its cells in the order of `ahead` and then of `aside`, in either tiling. So
// beams are carried from one rank of cells to the next, and narrowed by what they meet.
class View {
 public:
  View(const CellStore& store, Spot eye, std::int64_t steps)
      : store_{store}, lattice_{store.lattice()}, eye_{eye}, steps_{steps} {
    const std::int64_t centre = lattice_.node(eye);
    const auto size = static_cast<std::int64_t>(lattice_.size());
    const std::int64_t around = lattice_.wraps() ? size : steps * lattice_.longest_offset();
    first_ = static_cast<Node>(std::max<std::int64_t>(0, centre - around));
    seen_.resize((std::min(size, centre + around) - first_) / 64 + 1);
    note(lattice_.node(eye));
  }

  void light_wedge(Spot ahead, Spot aside) {
    ahead_ = ahead;
    aside_ = aside;
    if (is_walled(eye_, ahead)) return;
    beams_.assign(1, {{1, 0}, {1, 1}});
    for (std::int64_t rank = 1; rank <= steps_ && !beams_.empty(); ++rank) {
      passed_.clear();
      for (const Beam& beam : beams_) cross_rank(rank, beam);
      beams_.swap(passed_);
    }
  }

  [[nodiscard]] std::vector<Cell> cells() const {
    std::size_t count = 0;
    for (const std::uint64_t word : seen_) count += count_bits(word);
    std::vector<Cell> cells = large_vector(count, Cell{});
    Cell* next = cells.data();
    for (std::size_t word = 0; word < seen_.size(); ++word) {
      const auto first = static_cast<Node>(first_ + 64 * word);
      for (std::uint64_t bits = seen_[word]; bits != 0; bits &= bits - 1) {
        *next++ = lattice_.cell(first + std::countr_zero(bits));
      }
    }
    return cells;
  }

 private:
  void note(Node node) { seen_[(node - first_) / 64] |= std::uint64_t{1} << (node - first_) % 64; }

  [[nodiscard]] Node find(Spot spot) const {
    return lattice_.contains(spot) ? lattice_.node(spot) : lattice_.find_wrapped(spot);
  }

  [[nodiscard]] bool is_walled(Spot spot, Spot step) const {
    const Node node = find(spot);
    const Node next = find(spot + step);
    const StoredEdge* edge = node == no_node || next == no_node ? nullptr : store_.edge(node, next);
    return edge != nullptr && edge->is_solid(store_.passages().doors());
  }

  // A line may cut across the notches of a ragged border, where there is no cell.
  [[nodiscard]] bool is_notch(Spot spot) const {
    for (int way = 0; way < 6 && lattice_.directions() == 6; ++way) {
      if (find(spot + lattice_.step(way)) != no_node) return true;
    }
    return false;
  }

  // The corners of the sides by which a ray can leave a cell, in rising order. A square has two
  // such sides, so its first is given no width.
  [[nodiscard]] std::array<Slope, 4> far_corners(Slope cell) const {
    const auto at = [cell](std::int64_t scale, std::int64_t ahead, std::int64_t aside) {
      return Slope{scale * cell.ahead + ahead, scale * cell.aside + aside};
    };
    if (lattice_.directions() == 6) return {at(3, 1, -2), at(3, 2, -1), at(3, 1, 1), at(3, -1, 2)};
    return {at(2, 1, -1), at(2, 1, -1), at(2, 1, 1), at(2, -1, 1)};
  }

  void cross_rank(std::int64_t rank, Beam beam) {
    Slope cell{rank, (rank - 1) * beam.low.aside / beam.low.ahead};
    const std::int64_t last_lit = rank * beam.high.aside / beam.high.ahead;
    for (; cell.aside <= last_lit + 1; ++cell.aside) {
      const Spot span = ahead_ * rank + aside_ * cell.aside;
      const Node node = find(eye_ + span);
      const bool is_lit = cell.aside <= last_lit && !(cell < beam.low);
      if (node != no_node && is_lit && is_in_range(span, node)) note(node);
      const bool is_opaque = node == no_node ? !is_notch(eye_ + span) : store_.is_opaque(node);
      if (is_opaque || (node != no_node && store_.has(node, CellFlag::edged))) {
        if (!narrow(beam, cell, is_opaque)) return;
      } else if (is_lit && node != no_node && !lattice_.wraps()) {
        cell.aside += light_clear_run(node, std::min(last_lit, last_in_range(rank)) - cell.aside);
      }
    }
    passed_.push_back(beam);
  }

  // Most cells follow a lit one and are as clear. Returns how many, of at most `most`.
  std::int64_t light_clear_run(Node node, std::int64_t most) {
    const std::uint8_t* const flags = store_.all_flags();
    const Node step = lattice_.node(aside_);
    std::int64_t count = 0;
    for (node += step; count < most && flags[node] == CellFlag::open; node += step, ++count) {
      note(node);
    }
    return count;
  }

  // Passes on what lies below each shadow of a cell, and says whether any of the beam is above
  // them.
  bool narrow(Beam& beam, Slope cell, bool is_opaque) {
    const Spot spot = eye_ + ahead_ * cell.ahead + aside_ * cell.aside;
    const std::array corners = far_corners(cell);
    const std::array exits{ahead_ - aside_, ahead_, aside_};
    for (std::size_t side = 0; side < exits.size() && beam.low < beam.high; ++side) {
      const Beam shadow{corners[side], corners[side + 1]};
      if (!(shadow.low < shadow.high && beam.low < shadow.high && shadow.low < beam.high)) continue;
      if (!is_opaque && !is_walled(spot, exits[side])) continue;
      if (beam.low < shadow.low) passed_.push_back({beam.low, shadow.low});
      beam.low = shadow.high;
    }
    return beam.low < beam.high;
  }

  [[nodiscard]] std::int64_t last_in_range(std::int64_t rank) const {
    return lattice_.directions() == 8 ? steps_ : steps_ - rank;
  }

  [[nodiscard]] bool is_in_range(Spot span, Node node) const {
    const std::int64_t steps = lattice_.count_steps(span);
    return steps <= steps_ &&
           (!lattice_.wraps() || steps == lattice_.wrapped_steps(eye_, lattice_.spot(node)));
  }

  const CellStore& store_;
  const Lattice& lattice_;
  Spot eye_;
  std::int64_t steps_;
  Node first_ = 0;
  std::vector<std::uint64_t> seen_;  // A bit for each node from `first_` on.
  Spot ahead_;
  Spot aside_;
  std::vector<Beam> beams_;
  std::vector<Beam> passed_;
};

}  // namespace

std::vector<Cell> field_of_view(const CellStore& store, Spot eye, std::int64_t steps) {
  View view{store, eye, steps};
  const int sides = store.lattice().options().hex ? 6 : 4;
  const std::array<Spot, 8> across = steps_of(sides);
  for (int side = 0; side < sides; ++side) {
    for (const int turn : {1, sides - 1})
      view.light_wedge(across[side], across[(side + turn) % sides]);
  }
  return view.cells();
}

}  // namespace beeway::cells
