#include "maps/cells/stop_bitmaps.h"

#include "maps/cells/cell_store.h"

namespace beeway::cells {
namespace {

// A bit for each of `count` cells, `offset` apart. Neighbours in memory are gathered eight at a
// time, by a product whose top byte collects their lowest bits.
std::uint64_t open_bits(const std::uint8_t* flags, std::int64_t offset, std::int64_t count) {
  static_assert(CellFlag::open == 1);
  std::uint64_t bits = 0;
  std::int64_t i = 0;
  for (; std::abs(offset) == 1 && i + 8 <= count; i += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, offset > 0 ? flags + i : flags - i - 7, sizeof eight);
    const std::uint64_t gather = offset > 0 ? 0x0102040810204080 : 0x8040201008040201;
    bits |= (eight & 0x0101010101010101) * gather >> 56 << i;
  }
  for (; i < count; ++i) bits |= std::uint64_t{flags[i * offset] & 1U} << i;
  return bits;
}

}  // namespace

StopBitmap::StopBitmap(const CellStore& store, Spot heading) {
  const std::int64_t pitch = store.lattice().pitch();
  const std::int64_t lines = store.lattice().height() + 2;
  const bool along_rows = heading.line == 0;
  const std::int64_t sign = heading.line + heading.along;
  sideways_ = along_rows ? pitch : lines;
  per_line_ = sign * (along_rows ? pitch : 1);
  per_place_ = sign * (along_rows ? 1 : lines);
  const std::int64_t margin = sideways_ / 64 + 2;
  const std::int64_t words = pitch * lines / 64 + 1;
  origin_ = 64 * margin + (sign > 0 ? 0 : pitch * lines - 1);
  open_.resize(words + 2 * margin);
  stops_.resize(open_.size());

  // Each run of the bitmap's order is gathered a word at a time.
  const std::int64_t offset = heading.line * pitch + heading.along;
  for (std::int64_t run = 0; run < (along_rows ? lines : pitch); ++run) {
    const std::int64_t start = sign > 0 ? 0 : sideways_ - 1;
    const Spot first = along_rows ? Spot{run, start} : Spot{start, run};
    std::int64_t node = store.lattice().node(first);
    for (std::int64_t at = bit(first), end = at + sideways_; at < end;) {
      const std::int64_t count = std::min(64 - at % 64, end - at);
      open_[at / 64] |= open_bits(store.all_flags() + node, offset, count) << (at % 64);
      node += offset * count;
      at += count;
    }
  }
  for (std::int64_t word = margin; word < margin + words; ++word) find_stops(word);
}

void StopBitmap::set_open(Spot spot, bool open) {
  const std::int64_t at = bit(spot);
  const std::uint64_t mask = std::uint64_t{1} << (at % 64);
  open_[at / 64] = open ? open_[at / 64] | mask : open_[at / 64] & ~mask;
  for (const std::int64_t beside : {at - sideways_, at, at + sideways_}) {
    find_stops(beside / 64);
    if (beside % 64 == 63) find_stops(beside / 64 + 1);
  }
}

void StopBitmap::find_stops(std::int64_t word) {
  const auto open_from = [&](std::int64_t first) {
    return open_[first / 64] >> (first % 64) | open_[first / 64 + 1] << 1 << (63 - first % 64);
  };
  const auto past_corner = [&](std::int64_t first) {
    return open_from(first) & ~open_from(first - 1);
  };
  stops_[word] =
      ~open_[word] | past_corner(64 * word - sideways_) | past_corner(64 * word + sideways_);
}

}  // namespace beeway::cells
