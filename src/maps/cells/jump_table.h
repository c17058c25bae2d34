// The successors of every jump point, found in advance.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "maps/cells/stop_bitmaps.h"

namespace beeway::cells {

class CellStore;

/// Spares a search its scans, and the dead ends that cannot hold its goal. It changes no route, so
/// it may be made late or never, and an edit only takes the entries near it out of use.
class JumpTable {
 public:
  /// A jump point with the heading by which it is reached.
  struct Entry {
    std::uint32_t first_jump = 0;
    /// Holds all that its own scans cover, and those of the dead ends beyond it.
    Box scanned;
  };
  struct Jump {
    double cost;
    Node to : node_bits;
    Node heading : 4;
    std::uint32_t entry : 31;
    /// No way on from there goes round in a circle, so all of them stay within its entry's box.
    std::uint32_t is_dead_end : 1;
  };

  JumpTable() = default;
  /// It stays empty if it would take more than 16 bytes a cell, or long to make.
  explicit JumpTable(const CellStore& store);

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  /// Whether it is made, and no wall has changed since.
  [[nodiscard]] bool is_fresh() const { return !empty() && !is_edited_; }
  void note_edit(Spot spot);

  /// Null if there is none, or if a wall has changed within its sight.
  [[nodiscard]] const Entry* find(Node node, unsigned heading) const {
    if (empty() || (headings_[node] >> heading & 1) == 0) return nullptr;
    const Entry* found = &entries_[number(node, heading)];
    return is_edited_ && was_edited(found->scanned) ? nullptr : found;
  }
  [[nodiscard]] std::span<const Jump> jumps(const Entry& entry) const {
    return {jumps_.data() + entry.first_jump, jumps_.data() + (&entry + 1)->first_jump};
  }
  [[nodiscard]] const Entry& target(const Jump& jump) const { return entries_[jump.entry]; }

 private:
  [[nodiscard]] std::uint64_t headings_of_block(std::size_t block) const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &headings_[8 * block], sizeof bits);
    return bits;
  }
  [[nodiscard]] std::uint32_t number(Node node, unsigned heading) const {
    const std::uint64_t earlier = (std::uint64_t{1} << (node % 8 * 8 + heading)) - 1;
    return first_of_block_[node / 8] + count_bits(headings_of_block(node / 8) & earlier);
  }
  [[nodiscard]] bool was_edited(const Box& box) const;

  template <class Visit>
  bool for_each_entry(Visit visit) const;
  template <int directions>
  bool fill(const CellStore& store);
  template <int directions>
  void find_entries(const CellStore& store);
  void find_dead_ends(std::vector<std::uint8_t> must_stay);

  std::vector<std::uint8_t> headings_;         // For each node, a bit for each of its entries.
  std::vector<std::uint32_t> first_of_block_;  // The first entry of each eight nodes.
  std::vector<Entry> entries_;                 // One more marks the end of the jumps.
  std::vector<Jump> jumps_;

  // The map is cut into at most 64 by 64 tiles, with a bit for each in which a wall has changed.
  int tile_shift_ = 0;
  bool is_edited_ = false;
  std::array<std::uint64_t, 64> edited_tiles_{};
};

}  // namespace beeway::cells
