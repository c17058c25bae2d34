#include "maps/cells/stop_bitmaps.h"

#include <utility>

#include "maps/cells/cell_store.h"

namespace beeway::cells {

static_assert(CellFlag::open == 1);

StopBitmap::StopBitmap(const CellStore& store, Spot heading) {
  const std::int64_t pitch = store.lattice().pitch();
  const std::int64_t lines = store.lattice().height() + 2;
  const bool along_rows = heading.line == 0;
  const std::int64_t sign = heading.line + heading.along;
  sideways_ = ((along_rows ? pitch : lines) + 7) / 8 * 8;
  per_line_ = sign * (along_rows ? sideways_ : 1);
  per_place_ = sign * (along_rows ? 1 : sideways_);
  const std::int64_t bits = sideways_ * (along_rows ? lines : pitch);
  const std::int64_t margin = sideways_ / 64 + 3;
  origin_ = 64 * margin + (sign > 0 ? 0 : bits - 1);
  const std::int64_t end = margin + bits / 64 + 1;
  open_.resize(end + margin);
  stops_.resize(open_.size());
  along_rows ? gather_rows(store) : gather_columns(store);
  find_stops(margin, end);
  jump_point_count_ = count_jump_points(margin, end);
}

unsigned char* StopBitmap::open_byte(Spot spot) {
  return reinterpret_cast<unsigned char*>(open_.data()) + bit(spot) / 8;
}

// Eight cells at a time, by a product whose top byte collects their lowest bits.
void StopBitmap::gather_rows(const CellStore& store) {
  const std::int64_t pitch = store.lattice().pitch();
  const std::int64_t onward = per_place_;
  const std::uint64_t collector = onward > 0 ? 0x0102040810204080 : 0x8040201008040201;
  const auto collect = [collector](std::uint64_t eight) {
    return (eight & 0x0101010101010101) * collector >> 56;
  };
  const std::uint8_t* const end = store.all_flags() + (store.lattice().height() + 1) * pitch;
  unsigned char* byte = open_byte({1, 0});
  for (const std::uint8_t* flags = store.all_flags() + pitch; flags < end; flags += pitch) {
    std::int64_t along = 0;
    for (std::uint64_t eight = 0; along + 8 <= pitch; along += 8, byte += onward) {
      std::memcpy(&eight, flags + along, sizeof eight);
      *byte = collect(eight);
    }
    std::uint64_t rest = 0;
    for (std::int64_t i = pitch - 1; i >= along; --i) rest = rest << 8 | flags[i];
    if (along < pitch) *std::exchange(byte, byte + onward) = collect(rest);
  }
}

// Eight lines at a time.
void StopBitmap::gather_columns(const CellStore& store) {
  const std::int64_t pitch = store.lattice().pitch();
  const std::int64_t lines = store.lattice().height() + 2;
  const std::int64_t onward = per_place_ / 8;
  std::vector<std::uint8_t> column_bits(pitch);
  for (std::int64_t top = 0; top < lines; top += 8) {
    std::uint8_t* const bits = column_bits.data();
    std::fill_n(bits, pitch, 0);
    for (std::int64_t line = top; line < std::min(top + 8, lines); ++line) {
      const std::uint8_t* flags = store.all_flags() + line * pitch;
      const auto mask = static_cast<std::uint8_t>(1 << bit({line, 0}) % 8);
      for (std::int64_t along = 0; along < pitch; ++along) {
        bits[along] |= (flags[along] & CellFlag::open) != 0 ? mask : 0;
      }
    }
    unsigned char* const first = open_byte({top, 0});
    for (std::int64_t along = 0; along < pitch; ++along) first[along * onward] = bits[along];
  }
}

void StopBitmap::set_open(Spot spot, bool open) {
  const std::int64_t at = bit(spot);
  const auto jump_points = [this](std::int64_t middle) {
    return count_jump_points(middle / 64, (middle + 1) / 64 + 1);
  };
  const auto repair = [&](std::int64_t middle, bool is_the_cell) {
    jump_point_count_ -= jump_points(middle);
    const std::uint64_t mask = std::uint64_t{is_the_cell} << (at % 64);
    open_[at / 64] = open ? open_[at / 64] | mask : open_[at / 64] & ~mask;
    find_stops(middle / 64, (middle + 1) / 64 + 1);
    jump_point_count_ += jump_points(middle);
  };
  repair(at, true);
  repair(at - sideways_, false);
  repair(at + sideways_, false);
}

void StopBitmap::find_stops(std::int64_t first_word, std::int64_t end_word) {
  const auto* const open = reinterpret_cast<const char*>(open_.data());
  std::uint64_t* const stops = stops_.data();
  const std::int64_t aside = sideways_ / 8;
  const auto from = [open](std::int64_t byte) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, open + byte, sizeof bits);
    return bits;
  };
  const auto before = [from](std::int64_t byte) { return from(byte) << 1 | from(byte - 8) >> 63; };
  for (std::int64_t word = first_word; word < end_word; ++word) {
    const std::int64_t left = 8 * word - aside;
    const std::int64_t right = 8 * word + aside;
    const std::uint64_t past_corner = (from(left) & ~before(left)) | (from(right) & ~before(right));
    stops[word] = ~from(8 * word) | (past_corner & before(8 * word));
  }
}

std::int64_t StopBitmap::count_jump_points(std::int64_t first_word, std::int64_t end_word) const {
  std::int64_t count = 0;
  for (std::int64_t word = first_word; word < end_word; ++word) {
    count += count_bits(open_[word] & stops_[word]);
  }
  return count;
}

}  // namespace beeway::cells
