#include "maps/cells/jump_table.h"

#include <algorithm>
#include <utility>

#include "maps/cells/jump_rules.h"

namespace beeway::cells {

JumpTable::JumpTable(const CellStore& store) {
  const Lattice& lattice = store.lattice();
  const auto longer_side = static_cast<unsigned>(std::max(lattice.width(), lattice.height()));
  tile_shift_ = static_cast<int>(std::bit_width((longer_side + 3) / 64));
  if (!(lattice.directions() == 8 ? fill<8>(store) : fill<4>(store))) *this = {};
}

// A cell sways the scans that pass next to it, and the turns of a jump point one step further.
void JumpTable::note_edit(Spot spot) {
  if (empty()) return;
  is_edited_ = true;
  const auto tile = [this](std::int64_t at) {
    return std::max<std::int64_t>(at, 0) >> tile_shift_;
  };
  for (auto line = tile(spot.line - 2); line <= tile(spot.line + 2); ++line) {
    for (auto along = tile(spot.along - 2); along <= tile(spot.along + 2); ++along) {
      edited_tiles_[line] |= std::uint64_t{1} << along;
    }
  }
}

bool JumpTable::was_edited(const Box& box) const {
  std::uint64_t tiles = 0;
  for (auto line = box.first().line >> tile_shift_; line <= box.last().line >> tile_shift_;
       ++line) {
    tiles |= edited_tiles_[line];
  }
  tiles <<= 63 - (box.last().along >> tile_shift_);
  return tiles >> (63 - (box.last().along >> tile_shift_) + (box.first().along >> tile_shift_)) !=
         0;
}

// Calls `visit(node, heading)` in the order of the entries, until it returns false.
template <class Visit>
bool JumpTable::for_each_entry(Visit visit) const {
  for (std::size_t block = 0; block < headings_.size() / 8; ++block) {
    for (std::uint64_t bits = headings_of_block(block); bits != 0; bits &= bits - 1) {
      const unsigned bit = std::countr_zero(bits);
      if (!visit(static_cast<Node>(8 * block + bit / 8), bit % 8)) return false;
    }
  }
  return true;
}

// They are the jump points, and the pauses of the sweeps that leave them.
template <int directions>
void JumpTable::find_entries(const CellStore& store) {
  const Lattice& lattice = store.lattice();
  const JumpRules<directions> rules{store, INT32_MAX};
  headings_ = large_vector<std::uint8_t>(lattice.size() / 8 * 8 + 8, 0);
  rules.mark_jump_points(headings_.data());
  for_each_entry([&](Node node, unsigned heading) {
    rules.for_each_pause(node, heading, [&](Node at, int direction) {
      return std::exchange(headings_[at], headings_[at] | 1 << direction) != headings_[at];
    });
    return true;
  });
  first_of_block_.resize(headings_.size() / 8 + 1);
  for (std::size_t block = 0; block + 1 < first_of_block_.size(); ++block) {
    first_of_block_[block + 1] = first_of_block_[block] + count_bits(headings_of_block(block));
  }
}

template <int directions>
bool JumpTable::fill(const CellStore& store) {
  find_entries<directions>(store);
  const Lattice& lattice = store.lattice();
  const JumpRules<directions> rules{store, INT32_MAX};
  // A small map gets a table however many jumps it has.
  const std::size_t cells = std::max<std::size_t>(lattice.size(), 1 << 17);
  const std::size_t entry_bytes = first_of_block_.back() * sizeof(Entry);
  const std::size_t room = (14 * cells - std::min(entry_bytes, 14 * cells)) / sizeof(Jump);
  entries_.reserve(first_of_block_.back() + 1);
  jumps_ = large_room<Jump>(room + most_jumps);
  std::vector<std::uint8_t> must_stay;
  std::size_t runs = 0;
  const bool fits = for_each_entry([&](Node node, unsigned heading) {
    Entry entry{static_cast<std::uint32_t>(jumps_.size())};
    const auto add = [&](Node to, int way, double cost, bool is_jump) {
      entry.scanned.add(lattice.spot(to, directions));
      if (is_jump) jumps_.push_back({cost, to, static_cast<Node>(way), number(to, way), false});
    };
    add(node, 0, 0, false);
    rules.expand(
        node, rules.ways_on(node, heading), no_node,
        [&](const Run& run) {
          const auto [steps, is_jump_point] = run.stop;
          ++runs;
          add(run.from + static_cast<Node>(steps) * rules.offset(run.direction), run.direction,
              run.cost + static_cast<double>(steps) * straight_units, is_jump_point);
        },
        [&](Node at, int direction, double cost) { add(at, direction, cost, true); });
    entries_.push_back(entry);
    must_stay.push_back(rules.may_bar_a_turn(node, heading, headings_[node]));
    return jumps_.size() <= room && runs <= 6 * cells;
  });
  if (!fits) return false;
  entries_.push_back({static_cast<std::uint32_t>(jumps_.size())});
  jumps_.shrink_to_fit();
  find_dead_ends(std::move(must_stay));
  return true;
}

// A depth-first walk. An entry that it has entered and not yet left lies on a circle, if met again.
void JumpTable::find_dead_ends(std::vector<std::uint8_t> must_stay) {
  enum class State : std::uint8_t { unseen, alive, dead };
  std::vector<State> states(must_stay.size(), State::unseen);
  struct Visit {
    std::uint32_t entry;
    std::uint32_t next_jump;
  };
  std::vector<Visit> stack;
  const auto enter = [&](std::uint32_t entry) {
    if (states[entry] != State::unseen) return false;
    states[entry] = State::alive;
    stack.push_back({entry, entries_[entry].first_jump});
    return true;
  };
  const auto leave = [&](std::uint32_t entry) {
    bool is_dead = must_stay[entry] == 0;
    for (auto i = entries_[entry].first_jump; i < entries_[entry + 1].first_jump; ++i) {
      Jump& jump = jumps_[i];
      jump.is_dead_end = states[jump.entry] == State::dead;
      if (jump.is_dead_end) entries_[entry].scanned.add(target(jump).scanned);
      is_dead = is_dead && jump.is_dead_end;
    }
    if (is_dead) states[entry] = State::dead;
  };
  for (std::uint32_t root = 0; root < states.size(); ++root) {
    for (enter(root); !stack.empty();) {
      const std::uint32_t entry = stack.back().entry;
      bool went_deeper = false;
      while (!went_deeper && stack.back().next_jump < entries_[entry + 1].first_jump) {
        went_deeper = enter(jumps_[stack.back().next_jump++].entry);
      }
      if (went_deeper) continue;
      leave(entry);
      stack.pop_back();
    }
  }
}

}  // namespace beeway::cells
