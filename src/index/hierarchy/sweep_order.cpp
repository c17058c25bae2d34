#include "index/hierarchy/sweep_order.h"

#include <algorithm>
#include <vector>

#include "beeway/route.h"

namespace beeway::indexing {

SweepOrder::SweepOrder(const Hierarchy& hierarchy) {
  std::vector<Block> all_blocks;
  std::vector<Rank> all_uppers;
  std::vector<Node> all_besides;
  std::vector<double> weights;
  for (std::size_t level = 1; level < hierarchy.levels.size(); ++level) {
    const Rank end = hierarchy.levels[level];
    for (Rank rank = hierarchy.levels[level - 1]; rank < end; rank += lanes) {
      const std::size_t start = weights.size();
      for (Rank lane = 0; lane < std::min<Rank>(lanes, end - rank); ++lane) {
        const auto [first, last] = hierarchy.arcs(backward, rank + lane);
        const std::size_t size = std::max(weights.size(), start + (last - first) * lanes);
        all_uppers.resize(size);
        all_besides.resize(size);
        weights.resize(size, infinity);
        for (ArcId arc = first; arc < last; ++arc) {
          const std::size_t slot = start + (arc - first) * lanes + lane;
          all_uppers[slot] = hierarchy.uppers[arc];
          all_besides[slot] = hierarchy.beside_lower(arc);
          weights[slot] = hierarchy.weights[arc];
        }
      }
      all_blocks.push_back({rank, static_cast<std::uint32_t>(weights.size())});
    }
  }
  blocks = std::move(all_blocks);
  uppers = std::move(all_uppers);
  besides = std::move(all_besides);
  const auto is_narrow = [](double weight) {
    return weight == infinity || (weight < 0x1p100 && static_cast<float>(weight) == weight);
  };
  if (std::ranges::all_of(weights, is_narrow)) {
    narrow_weights = std::vector<float>(weights.begin(), weights.end());
  } else {
    wide_weights = std::move(weights);
  }
}

std::size_t SweepOrder::bytes() const {
  return blocks.bytes() + uppers.bytes() + besides.bytes() + narrow_weights.bytes() +
         wide_weights.bytes();
}

void SweepOrder::archive(Archive& archive) {
  archive("blocks", blocks);
  archive("uppers", uppers);
  archive("besides", besides);
  archive("narrow_weights", narrow_weights);
  archive("wide_weights", wide_weights);
}

bool SweepOrder::fits(std::size_t nodes) const {
  const std::size_t slots = wide_weights.empty() ? narrow_weights.size() : wide_weights.size();
  if (uppers.size() != slots || besides.size() != slots) return false;
  unsigned faults = 0;
  const auto limit = static_cast<Rank>(nodes);
  for (std::size_t i = 0; i < slots; ++i) faults |= std::max(uppers[i], besides[i]) >= limit;
  std::uint32_t first = 0;
  for (const auto [rank, last] : blocks) {
    faults |= rank >= limit || last < first || last > slots || last % lanes != 0;
    first = last;
  }
  return faults == 0;
}

}  // namespace beeway::indexing
