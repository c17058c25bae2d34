// Where straight runs on a square grid stop, one bit a cell for each heading.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "maps/cells/lattice.h"

namespace beeway::cells {

class CellStore;

/// Where `std::popcount` may not assume the instruction it is a call; this is inlined.
constexpr unsigned count_bits(std::uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}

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

  [[nodiscard]] std::int64_t jump_point_count() const { return jump_point_count_; }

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
  void gather_rows(const CellStore& store);
  void gather_columns(const CellStore& store);
  [[nodiscard]] unsigned char* open_byte(Spot spot);
  void find_stops(std::int64_t first_word, std::int64_t end_word);
  [[nodiscard]] std::int64_t count_jump_points(std::int64_t first_word,
                                               std::int64_t end_word) const;

  std::int64_t origin_ = 0;
  std::int64_t per_line_ = 0;
  std::int64_t per_place_ = 0;
  std::int64_t sideways_ = 0;  // The distance in bits to the cell on either side: whole bytes.
  std::int64_t jump_point_count_ = 0;
  Words open_;
  Words stops_;
};

/// One for each even direction.
using StopBitmaps = std::vector<StopBitmap>;

}  // namespace beeway::cells
