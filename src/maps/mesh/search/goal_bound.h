#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "maps/mesh/search/corner_graph.h"

namespace beeway {

/// What a corner graph's landmarks say of the cost from any corner to a goal, by way of the corners
/// that the goal is linked to: no route changes its distance from a landmark faster than it runs.
class GoalBound {
 public:
  explicit GoalBound(const CornerGraph& graph)
      : distances_(graph.landmark_distances.data()),
        count_(graph.landmarks),
        unit_(graph.landmark_unit) {}

  /// Until the next link, every bound is infinite.
  void clear() {
    least_.assign(count_, std::numeric_limits<float>::infinity());
    most_.assign(count_, -std::numeric_limits<float>::infinity());
  }

  void link(std::uint32_t corner, double distance) {
    const float* known = row(corner);
    const auto rest = static_cast<float>(std::min(distance / unit_, 1e30)) * (1 - doubt);
    for (std::size_t i = 0; i < count_; ++i) {
      least_[i] = std::min(least_[i], known[i] * (1 - doubt) + rest);
      most_[i] = std::max(most_[i], known[i] * (1 + doubt) - rest);
    }
  }

  void prefetch(std::uint32_t corner) const {
    for (std::size_t i = 0; i < count_; i += 64 / sizeof(float))
      __builtin_prefetch(row(corner) + i);
  }

  [[gnu::always_inline]] double from(std::uint32_t corner) const {
    const float* known = row(corner);
    std::array<float, block> gaps{};
    for (std::size_t first = 0; first < count_; first += block) {
#pragma GCC unroll 1  // Unrolled first, the loop would become branches and not a vector maximum.
      for (std::size_t i = 0; i < block; ++i) {
        const float behind = least_[first + i] - known[first + i];
        const float beyond = known[first + i] - most_[first + i];
        const float gap = behind > beyond ? behind : beyond;
        gaps[i] = gap > gaps[i] ? gap : gaps[i];
      }
    }
    return (std::ranges::max(gaps) - 0x1p-100) * (1 - doubt) * unit_;
  }

 private:
  static constexpr std::size_t block = CornerGraph::landmark_block;
  /// Covers the table's rounding and that of the sums here, which must not raise a bound.
  static constexpr float doubt = 0x1p-20F;

  const float* row(std::uint32_t corner) const { return distances_ + count_ * corner; }

  const float* distances_;
  std::size_t count_;
  double unit_;
  // By landmark: the least distance of a linked corner plus its link, and the greatest less it.
  std::vector<float> least_;
  std::vector<float> most_;
};

}  // namespace beeway
