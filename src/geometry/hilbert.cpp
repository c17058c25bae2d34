#include "geometry/hilbert.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "geometry/vectors.h"

namespace beeway {
namespace {

// Four levels of the curve. From a state (swapped, mirrored) and four bits each of x and y, it
// gives the next state and eight bits of the key.
constexpr auto hilbert_steps = [] {
  std::array<std::uint16_t, 1024> steps{};
  for (unsigned entry = 0; entry < steps.size(); ++entry) {
    unsigned swapped = (entry >> 8) & 1;
    unsigned mirrored = entry >> 9;
    unsigned key = 0;
    for (int bit = 3; bit >= 0; --bit) {
      unsigned x = ((entry >> (4 + bit)) & 1) ^ mirrored;
      unsigned y = ((entry >> bit) & 1) ^ mirrored;
      if (swapped != 0) std::swap(x, y);
      key = key << 2 | ((3 * x) ^ y);
      if (y == 0) swapped ^= 1, mirrored ^= x;
    }
    steps[entry] = static_cast<std::uint16_t>(mirrored << 9 | swapped << 8 | key);
  }
  return steps;
}();

std::uint64_t hilbert_key(unsigned x, unsigned y) {
  std::uint64_t key = 0;
  unsigned step = 0;
  for (int shift = 12; shift >= 0; shift -= 4) {
    step = hilbert_steps[(step & 0x300) | ((x >> shift) & 15) << 4 | ((y >> shift) & 15)];
    key = key << 8 | (step & 255);
  }
  return key;
}

void sort_by_upper_half(std::vector<std::uint64_t>& items) {
  if (items.size() < 256) return std::sort(items.begin(), items.end());
  std::vector<std::uint64_t> sorted(items.size());
  for (int shift = 32; shift < 64; shift += 8) {
    std::array<std::uint32_t, 257> first{};
    for (const std::uint64_t item : items) ++first[((item >> shift) & 255) + 1];
    std::partial_sum(first.begin(), first.end(), first.begin());
    for (const std::uint64_t item : items) sorted[first[(item >> shift) & 255]++] = item;
    items.swap(sorted);
  }
}

// Points that share a cell of the curve get a curve of their own, so outliers cost nothing.
void order_along_curve(std::span<const Point> points, std::span<std::uint32_t> order) {
  Box bounds;
  for (const std::uint32_t index : order) bounds.add(points[index]);
  if (bounds.size() == 0) return;
  std::vector<std::uint64_t> keyed;
  keyed.reserve(order.size());
  for (const std::uint32_t index : order) {
    const Point cell = (points[index] - bounds.low) * (65535 / bounds.size());
    keyed.push_back(
        hilbert_key(static_cast<unsigned>(cell.x), static_cast<unsigned>(cell.y)) << 32 | index);
  }
  sort_by_upper_half(keyed);
  for (std::size_t first = 0, last = 0; first < keyed.size(); first = last) {
    for (; last < keyed.size() && keyed[last] >> 32 == keyed[first] >> 32; ++last) {
      order[last] = static_cast<std::uint32_t>(keyed[last]);
    }
    if (last - first > 2) order_along_curve(points, order.subspan(first, last - first));
  }
}

}  // namespace

std::vector<std::uint32_t> hilbert_order(std::span<const Point> points) {
  std::vector<std::uint32_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  order_along_curve(points, order);
  return order;
}

}  // namespace beeway
