#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

#include "beeway/route.h"
#include "index/kernels.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "index/kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace beeway::indexing::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void least_of_rows(std::span<const OffsetRow> rows, std::span<double> least) {
  const hn::CappedTag<double, column_block / 4> tag;
  const std::size_t lanes = hn::Lanes(tag);
  for (std::size_t column = 0; column < least.size(); column += 4 * lanes) {
    auto a = hn::Set(tag, infinity);
    auto b = a;
    auto c = a;
    auto d = a;
    for (const OffsetRow& row : rows) {
      const auto offset = hn::Set(tag, row.offset);
      const double* costs = row.costs + column;
      a = hn::Min(a, hn::Add(offset, hn::LoadU(tag, costs)));
      b = hn::Min(b, hn::Add(offset, hn::LoadU(tag, costs + lanes)));
      c = hn::Min(c, hn::Add(offset, hn::LoadU(tag, costs + 2 * lanes)));
      d = hn::Min(d, hn::Add(offset, hn::LoadU(tag, costs + 3 * lanes)));
    }
    hn::StoreU(a, tag, least.data() + column);
    hn::StoreU(b, tag, least.data() + column + lanes);
    hn::StoreU(c, tag, least.data() + column + 2 * lanes);
    hn::StoreU(d, tag, least.data() + column + 3 * lanes);
  }
}

template <class Weight>
HWY_INLINE void sweep_blocks(const SweepOrder& order, const Weight* weights, double* costs,
                             Node* previous) {
  const hn::CappedTag<double, SweepOrder::lanes> tag;
  const hn::Rebind<std::int32_t, decltype(tag)> narrow;
  const hn::Rebind<std::int64_t, decltype(tag)> wide;
  const auto* uppers = reinterpret_cast<const std::int32_t*>(order.uppers.data());
  const auto* besides = reinterpret_cast<const std::int32_t*>(order.besides.data());
  std::size_t first = 0;
  for (const auto [rank, last] : order.blocks) {
    for (std::size_t lane = 0; lane < SweepOrder::lanes; lane += hn::Lanes(tag)) {
      auto best = hn::LoadU(tag, costs + rank + lane);
      auto before = hn::Set(tag, -1);
      for (std::size_t slot = first + lane; slot < last; slot += SweepOrder::lanes) {
        auto cost =
            hn::GatherIndex(tag, costs, hn::PromoteTo(wide, hn::LoadU(narrow, uppers + slot)));
        const auto weight = hn::LoadU(hn::Rebind<Weight, decltype(tag)>{}, weights + slot);
        if constexpr (std::is_same_v<Weight, double>) {
          cost = hn::Add(cost, weight);
        } else {
          cost = hn::Add(cost, hn::PromoteTo(tag, weight));
        }
        const auto beside = hn::PromoteTo(tag, hn::LoadU(narrow, besides + slot));
        before = hn::IfThenElse(hn::Lt(cost, best), beside, before);
        best = hn::Min(cost, best);
      }
      hn::StoreU(best, tag, costs + rank + lane);
      hn::StoreU(hn::DemoteTo(narrow, before), narrow,
                 reinterpret_cast<std::int32_t*>(previous + rank + lane));
    }
    first = last;
  }
}

void sweep_down(const SweepOrder& order, double* costs, Node* previous) {
  if (order.wide_weights.empty()) {
    sweep_blocks(order, order.narrow_weights.data(), costs, previous);
  } else {
    sweep_blocks(order, order.wide_weights.data(), costs, previous);
  }
}

// Each coordinate rises in sixteen-bit fixed point, which is exact enough for this many steps.
constexpr std::int32_t longest_leg = 1 << 14;

template <class Tag>
HWY_INLINE auto repeated(Tag tag, Cell cell) {
  return hn::OddEven(hn::Set(tag, cell.y), hn::Set(tag, cell.x));
}

// Without diagonals the two slopes add up to 1 and round opposite ways, so that each step changes
// just one coordinate.
HWY_INLINE void walk_leg(Cell from, Cell span, std::int32_t steps, bool diagonal, Cell* cells) {
  constexpr std::int32_t one = 1 << 16;
  const std::int32_t across = std::abs(span.x);
  const std::int32_t down = std::abs(span.y);
  const std::int32_t minor = std::min(across, down) * one / steps;
  const std::int32_t major = diagonal ? one : one - minor;
  const Cell slope{(across < down ? minor : major) * (span.x < 0 ? -1 : 1),
                   (across < down ? major : minor) * (span.y < 0 ? -1 : 1)};
  const Cell bias{one / 2 - (span.x < 0 ? 1 : 0), one / 2 - (span.y < 0 ? 0 : 1)};
#if HWY_TARGET == HWY_SCALAR
  for (std::int32_t i = 1; i <= steps; ++i) {
    cells[i] = {from.x + ((bias.x + i * slope.x) >> 16), from.y + ((bias.y + i * slope.y) >> 16)};
  }
#else
  const hn::CappedTag<std::int32_t, 2 * walk_overrun> tag;
  const auto batch = static_cast<std::int32_t>(hn::Lanes(tag) / 2);
  const auto start = repeated(tag, from);
  const auto slopes = repeated(tag, slope);
  const auto stride = hn::Mul(slopes, hn::Set(tag, batch));
  auto offset = hn::Add(repeated(tag, bias), hn::Mul(slopes, hn::ShiftRight<1>(hn::Iota(tag, 2))));
  for (std::int32_t i = 1; i <= steps; i += batch, offset = hn::Add(offset, stride)) {
    hn::StoreU(hn::Add(start, hn::ShiftRight<16>(offset)), tag, &cells[i].x);
  }
#endif
}

bool walk_between(Lattice lattice, std::span<const Cell> joints, Cell origin, std::size_t steps,
                  Cell* cells) {
  Cell from = joints.front();
  *cells = {from.x + origin.x, from.y + origin.y};
  for (std::size_t next = 1; next < joints.size();) {
    Cell span{joints[next].x - from.x, joints[next].y - from.y};
    const bool diagonal = uses_diagonal(lattice, span);
    const auto length = [&] {
      return diagonal ? std::max(std::abs(span.x), std::abs(span.y))
                      : std::abs(span.x) + std::abs(span.y);
    };
    if (length() <= longest_leg) ++next;
    while (length() > longest_leg) span = {span.x / 2, span.y / 2};
    const std::int32_t count = length();
    if (count == 0) continue;
    if (static_cast<std::size_t>(count) > steps) return false;
    walk_leg({from.x + origin.x, from.y + origin.y}, span, count, diagonal, cells);
    from = {from.x + span.x, from.y + span.y};
    cells += count;
    steps -= count;
  }
  return steps == 0;
}

}  // namespace beeway::indexing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace beeway::indexing {

HWY_EXPORT(least_of_rows);
HWY_EXPORT(sweep_down);
HWY_EXPORT(walk_between);

void least_of_rows(std::span<const OffsetRow> rows, std::span<double> least) {
  HWY_DYNAMIC_DISPATCH(least_of_rows)(rows, least);
}

void sweep_down(const SweepOrder& order, double* costs, Node* previous) {
  HWY_DYNAMIC_DISPATCH(sweep_down)(order, costs, previous);
}

bool walk_between(Lattice lattice, std::span<const Cell> joints, Cell origin, std::size_t steps,
                  Cell* cells) {
  return HWY_DYNAMIC_DISPATCH(walk_between)(lattice, joints, origin, steps, cells);
}

}  // namespace beeway::indexing
#endif
