#include "maps/cells/jump_table.h"

#include <algorithm>
#include <utility>

#include "maps/cells/jump_rules.h"

namespace beeway::cells {

JumpTable::JumpTable(const CellStore& store) {
  usable_ = find_jump_points(store) &&
            (store.lattice().directions() == 8 ? find_jumps<8>(store) : find_jumps<4>(store));
  if (!usable_) {
    *this = {};
    return;
  }
  // Each pass uncovers more dead ends. After a dozen, the areas grow faster than the jumps shrink.
  for (int pass = 0; pass < 12; ++pass) drop_dead_ends();
  jumps_.shrink_to_fit();
  origins_.reserve(jumps_.size());
  for (std::size_t i = heading_count; i < keys_.size(); ++i) {
    origins_.resize(entries_[i + 1].first_jump, entries_[i].node);
  }
}

std::uint32_t JumpTable::find(std::int64_t line, Node node, unsigned heading) const {
  const std::uint32_t key = node * heading_count + heading;
  const auto last = keys_.begin() + first_of_line_[line + 1];
  const auto found = std::lower_bound(keys_.begin() + first_of_line_[line], last, key);
  return found != last && *found == key ? static_cast<std::uint32_t>(found - keys_.begin())
                                        : heading;
}

// The limits here and below keep the table under 10 bytes a cell, and bound the time to make it.
bool JumpTable::find_jump_points(const CellStore& store) {
  const Lattice& lattice = store.lattice();
  const std::size_t most = lattice.size() / 10;
  keys_.resize(heading_count);
  for (int direction = 0; direction < lattice.directions(); direction += 2) {
    const Node offset = lattice.offsets()[direction];
    store.stops()[direction / 2].for_each_jump_point([&](Spot spot) {
      const Node node = lattice.node(spot);
      if (keys_.size() <= most && store.has(node - offset, CellFlag::open))
        keys_.push_back(node * heading_count + direction);
      return keys_.size() <= most;
    });
  }
  if (keys_.size() > most) return false;
  std::sort(keys_.begin() + heading_count, keys_.end());
  keys_.shrink_to_fit();
  auto first = keys_.begin() + heading_count;
  for (int line = 0; line < lattice.height() + 3; ++line) {
    while (first != keys_.end() && *first / heading_count < lattice.node({line, 0})) ++first;
    first_of_line_.push_back(static_cast<std::uint32_t>(first - keys_.begin()));
  }
  return true;
}

template <int directions>
bool JumpTable::find_jumps(const CellStore& store) {
  const Lattice& lattice = store.lattice();
  const JumpRules<directions> rules{store, INT32_MAX};
  std::size_t runs = 0;
  entries_.reserve(keys_.size() + 1);
  entries_.resize(heading_count);
  for (std::size_t i = heading_count; i < keys_.size(); ++i) {
    const Node node = keys_[i] / heading_count;
    Entry entry{node, static_cast<std::uint32_t>(jumps_.size())};
    const auto add = [&](Node to, int heading, double cost, bool is_jump) {
      const Spot spot = lattice.spot(to, directions);
      entry.scanned.add(spot);
      if (is_jump) jumps_.push_back({cost, to, find(spot.line, to, heading)});
    };
    entry.scanned.add(lattice.spot(node, directions));
    rules.expand(
        node, rules.ways_on(node, keys_[i] % heading_count), no_node,
        [&](const Run& run) {
          const auto [steps, is_jump_point] = run.stop;
          ++runs;
          add(run.from + static_cast<Node>(steps) * rules.offset(run.direction), run.direction,
              run.cost + static_cast<double>(steps) * straight_units, is_jump_point);
        },
        [&](Node at, int direction, double cost) { add(at, direction, cost, true); });
    entries_.push_back(entry);
    if (jumps_.size() > lattice.size() / 3 || runs > 4 * lattice.size()) return false;
  }
  entries_.push_back({no_node, static_cast<std::uint32_t>(jumps_.size())});
  return true;
}

// A jump point that leads to no other matters only if the goal lies in what it scans. So a jump
// to it can be dropped, if that area is added to the origin's.
void JumpTable::drop_dead_ends() {
  std::vector<bool> is_dead_end(keys_.size());
  for (std::size_t i = heading_count; i < keys_.size(); ++i) {
    is_dead_end[i] = entries_[i].first_jump == entries_[i + 1].first_jump;
  }
  std::uint32_t kept = 0;
  for (std::size_t i = heading_count; i < keys_.size(); ++i) {
    const std::uint32_t first = std::exchange(entries_[i].first_jump, kept);
    for (std::uint32_t j = first; j < entries_[i + 1].first_jump; ++j) {
      if (is_dead_end[jumps_[j].entry]) {
        entries_[i].scanned.add(entries_[jumps_[j].entry].scanned);
      } else {
        jumps_[kept++] = jumps_[j];
      }
    }
  }
  entries_.back().first_jump = kept;
  jumps_.resize(kept);
}

}  // namespace beeway::cells
