// The successors of every jump point, found in advance.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "maps/cells/lattice.h"

namespace beeway::cells {

class CellStore;

/// Spares a search its scans, except near the goal. It is an aid that the search can do without:
/// it is left empty on a map so cluttered that it would be large and scans are short anyway, and
/// it is set aside when a wall changes, since a scan may reach far.
class JumpTable {
 public:
  /// A jump point with the heading by which it is reached.
  struct Entry {
    Node node;
    std::uint32_t first_jump;
    /// Holds all that its scans cover. The jumps leave out a goal inside it.
    Box scanned;
  };
  struct Jump {
    double cost;
    Node to;
    std::uint32_t entry;  ///< Below `heading_count`, there is none and this is the heading.
  };
  static constexpr std::uint32_t heading_count = 8;

  JumpTable() = default;
  explicit JumpTable(const CellStore& store);

  [[nodiscard]] bool is_usable() const { return usable_; }
  void set_aside() { usable_ = false; }

  /// The entry of a node, or else `heading`.
  [[nodiscard]] std::uint32_t find(std::int64_t line, Node node, unsigned heading) const;
  [[nodiscard]] const Entry& entry(std::uint32_t index) const { return entries_[index]; }
  [[nodiscard]] unsigned heading(std::uint32_t index) const {
    return index < heading_count ? index : keys_[index] % heading_count;
  }
  [[nodiscard]] const Jump& jump(std::uint32_t index) const { return jumps_[index]; }
  [[nodiscard]] Node origin(std::uint32_t jump) const { return origins_[jump]; }

 private:
  bool find_jump_points(const CellStore& store);
  template <int directions>
  bool find_jumps(const CellStore& store);
  void drop_dead_ends();

  bool usable_ = false;
  std::vector<std::uint32_t> keys_;  // An entry's node times 8, plus its heading; ascending.
  std::vector<std::uint32_t> first_of_line_;
  std::vector<Entry> entries_;  // One more marks the end of the jumps.
  std::vector<Jump> jumps_;
  std::vector<Node> origins_;
};

}  // namespace beeway::cells
