#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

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

using Reals = hn::CappedTag<double, HubLabels::overrun>;
using Words = hn::Rebind<std::int32_t, Reals>;

HWY_INLINE auto load_words(const std::uint32_t* words) {
  return hn::LoadU(Words{}, reinterpret_cast<const std::int32_t*>(words));
}
HWY_INLINE auto load_reals(const double* reals) { return hn::LoadU(Reals{}, reals); }
HWY_INLINE auto load_reals(const float* reals) {
  return hn::PromoteTo(Reals{}, hn::LoadU(hn::Rebind<float, Reals>{}, reals));
}
HWY_INLINE auto load_reals(const std::uint32_t* below_two_to_31) {
  return hn::PromoteTo(Reals{}, load_words(below_two_to_31));
}
HWY_INLINE auto gather(const double* table, const std::uint32_t* places) {
  return hn::GatherIndex(Reals{}, table,
                         hn::PromoteTo(hn::RebindToSigned<Reals>{}, load_words(places)));
}

// Most parts of labels are short, and one fixed stride copies them with no branch to mispredict.
template <class Cost>
HWY_INLINE void copy_ranges(const Rank* all_hubs, const Cost* all_costs,
                            std::span<const Entrance> entrances, Rank mask, Rank* hubs,
                            double* costs) {
  const auto masks = hn::Set(Words{}, static_cast<std::int32_t>(mask));
  for (const Entrance& entrance : entrances) {
    const auto offset = hn::Set(Reals{}, entrance.cost);
    const std::size_t first = entrance.entries.first;
    const std::size_t size = entrance.entries.last - first;
    for (std::size_t block = 0; block < size; block += HubLabels::overrun) {
      for (std::size_t lane = 0; lane < HubLabels::overrun; lane += hn::Lanes(Reals{})) {
        const std::size_t i = block + lane;
        hn::StoreU(hn::And(load_words(all_hubs + first + i), masks), Words{},
                   reinterpret_cast<std::int32_t*>(hubs + i));
        hn::StoreU(hn::Add(load_reals(all_costs + first + i), offset), Reals{}, costs + i);
      }
    }
    hubs += size;
    costs += size;
  }
}

void copy_entries(const HubLabels& labels, std::span<const Entrance> entrances, Rank mask,
                  Rank* hubs, double* costs) {
  if (labels.real_costs.empty()) {
    copy_ranges(labels.costed_hubs().data(), labels.whole_costs.data(), entrances, mask, hubs,
                costs);
  } else {
    copy_ranges(labels.costed_hubs().data(), labels.real_costs.data(), entrances, mask, hubs,
                costs);
  }
}

LeastSum least_sum(const double* table, const Rank* hubs, double* costs, std::size_t size) {
  const Reals tag;
  std::fill_n(costs + size, HubLabels::overrun, infinity);
  auto least = hn::Set(tag, infinity);
  auto where = hn::Zero(tag);
  auto entries = hn::Iota(tag, 0);
  for (std::size_t i = 0; i < size; i += hn::Lanes(tag)) {
    const auto sum = hn::Add(gather(table, hubs + i), load_reals(costs + i));
    where = hn::IfThenElse(hn::Lt(sum, least), entries, where);
    least = hn::Min(sum, least);
    entries = hn::Add(entries, hn::Set(tag, static_cast<double>(hn::Lanes(tag))));
  }
  const auto sum = hn::MinOfLanes(tag, least);
  where = hn::IfThenElse(hn::Eq(least, sum), where, entries);
  return {hn::GetLane(sum), static_cast<std::size_t>(hn::GetLane(hn::MinOfLanes(tag, where)))};
}

std::size_t cheapest_entry(Rank hub, const Rank* hubs, const double* costs, std::size_t size) {
  const hn::CappedTag<Rank, HubLabels::overrun> tag;
  std::size_t best = size;
  for (std::size_t block = 0; block < size; block += hn::Lanes(tag)) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, hn::Eq(hn::LoadU(tag, hubs + block), hn::Set(tag, hub)), bytes.data());
    for (unsigned bits = bytes[0]; bits != 0; bits &= bits - 1) {
      const std::size_t i = block + std::countr_zero(bits);
      if (i < size && (best == size || costs[i] < costs[best])) best = i;
    }
  }
  return best;
}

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
  static_assert(SweepOrder::lanes == HubLabels::overrun);
  std::size_t first = 0;
  for (const auto [rank, last] : order.blocks) {
    for (std::size_t lane = 0; lane < SweepOrder::lanes; lane += hn::Lanes(Reals{})) {
      auto best = load_reals(costs + rank + lane);
      auto before = hn::Set(Reals{}, -1);
      for (std::size_t slot = first + lane; slot < last; slot += SweepOrder::lanes) {
        const auto cost =
            hn::Add(gather(costs, order.uppers.data() + slot), load_reals(weights + slot));
        before =
            hn::IfThenElse(hn::Lt(cost, best), load_reals(order.besides.data() + slot), before);
        best = hn::Min(cost, best);
      }
      hn::StoreU(best, Reals{}, costs + rank + lane);
      hn::StoreU(hn::DemoteTo(Words{}, before), Words{},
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

constexpr Kernels kernel_table{copy_entries,  least_sum,  cheapest_entry,
                               least_of_rows, sweep_down, walk_between};

}  // namespace beeway::indexing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace beeway::indexing {

// Highway's own choice is in its shared library, which spends 3 ms timing a clock as it loads.
std::vector<const Kernels*> usable_kernels() {
  std::vector<const Kernels*> usable{&HWY_STATIC_DISPATCH(kernel_table)};
#if HWY_ARCH_X86_64
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v2")) usable.push_back(HWY_CHOOSE_SSE4(kernel_table));
  if (__builtin_cpu_supports("x86-64-v3")) usable.push_back(HWY_CHOOSE_AVX2(kernel_table));
  if (__builtin_cpu_supports("x86-64-v4")) usable.push_back(HWY_CHOOSE_AVX3(kernel_table));
  std::erase(usable, nullptr);
#endif
  return usable;
}

}  // namespace beeway::indexing
#endif
