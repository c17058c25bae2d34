// Where straight runs on a square grid stop, one bit a cell for each heading.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "maps/cells/lattice.h"

namespace beeway::cells {

class CellStore;

/// A run stops at a wall, or at a *jump point*: an open cell just past a wall's corner, round
/// which a shortest route may turn. The cells are ordered so that running raises the bit index,
/// which gives every heading the same scan. A bit depends only on the cells next to it, so an
/// edit is local, as it would not be with a table of distances.
class StopBitmap {
 public:
  static_assert(std::endian::native == std::endian::little);

  StopBitmap(const CellStore& store, Spot heading);

  [[nodiscard]] std::int64_t bit(Spot spot) const { return origin_ + stride(spot); }
  /// What a step adds to the bit index.
  [[nodiscard]] std::int64_t stride(Spot step) const {
    return step.line * per_line_ + step.along * per_place_;
  }

  struct Stop {
    std::int64_t steps;
    bool is_jump_point;
  };

  /// The first stop after `bit`. One more than `horizon` steps away may be given as a nearer wall,
  /// but still beyond the horizon.
  [[nodiscard, gnu::always_inline]] Stop scan(std::int64_t bit, std::int64_t horizon) const {
    std::int64_t first = bit + 1;
    std::uint64_t stops = window(stops_, first);
    while (stops == 0) {
      first += window_bits;
      if (first - bit > horizon) return {first - bit, false};
      stops = window(stops_, first);
    }
    const int ahead = std::countr_zero(stops);
    return {first + ahead - bit, (window(open_, first) >> ahead & 1) != 0};
  }

  /// Calls `visit(spot)` for each jump point, until it returns false.
  template <class Visit>
  void for_each_jump_point(Visit visit) const {
    for (std::size_t word = 0; word < open_.size(); ++word) {
      for (std::uint64_t bits = open_[word] & stops_[word]; bits != 0; bits &= bits - 1) {
        const std::int64_t place =
            std::abs(std::int64_t(64 * word) + std::countr_zero(bits) - origin_);
        const std::int64_t run = place / sideways_;
        const std::int64_t along = place % sideways_;
        if (!visit(std::abs(per_place_) == 1 ? Spot{run, along} : Spot{along, run})) return;
      }
    }
  }

  void set_open(Spot spot, bool open);

 private:
  using Words = std::vector<std::uint64_t>;
  static constexpr int window_bits = 56;

  // At least `window_bits` bits from `first` on, and then zeros.
  static std::uint64_t window(const Words& words, std::int64_t first) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(words.data()) + (first >> 3), sizeof bits);
    return bits >> (first & 7);
  }
  void find_stops(std::int64_t word);

  std::int64_t origin_ = 0;
  std::int64_t per_line_ = 0;
  std::int64_t per_place_ = 0;
  std::int64_t sideways_ = 0;  // The distance in bits to the cell on either side.
  Words open_;
  Words stops_;
};

/// One for each even direction.
using StopBitmaps = std::vector<StopBitmap>;

}  // namespace beeway::cells
