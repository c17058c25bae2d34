// Landmarks (Goldberg and Harrelson 2005): costs from and to a few outlying nodes, whose
// differences are lower bounds on every other cost.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "beeway/progress.h"
#include "index/attachment.h"

namespace beeway::indexing {

/// Replaces `ends` with the far ends of a node's arcs. Threads call it at once.
using ListArcs = std::function<void(Direction direction, Node node, std::vector<Attachment>& ends)>;

/// Lower bounds for one query, from the few tables that suit it best.
struct LandmarkBound {
  static constexpr std::size_t lanes = 4;

  [[nodiscard]] double to_goal(Node node) const {
    float most = 0;
    for (std::size_t i = 0; i < lanes; ++i) most = std::max(most, goal[i] - tables[i][node]);
    return unit * std::min(most, limit);
  }
  [[nodiscard]] double from_start(Node node) const {
    float most = 0;
    for (std::size_t i = 0; i < lanes; ++i) most = std::max(most, tables[i][node] - start[i]);
    return unit * std::min(most, limit);
  }

  static constexpr float limit = 0x1p24F;
  std::array<const float*, lanes> tables;
  std::array<float, lanes> start;
  std::array<float, lanes> goal;
  double unit;
};

/// Each table gives every node a height that no arc climbs faster than its weight. Weights are
/// first rounded down to whole units, so heights are exact in a float and rounding cannot make a
/// bound too high.
class Landmarks {
 public:
  Landmarks() = default;
  /// Takes as many landmarks as `memory` holds, but at least two and at most sixteen.
  Landmarks(std::size_t nodes, const ListArcs& arcs, std::size_t memory, unsigned threads,
            const Progress& progress);

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t bytes() const { return heights_.bytes(); }
  [[nodiscard]] LandmarkBound bound(Attachments from, Attachments to) const;
  void archive(Archive& archive);
  [[nodiscard]] std::size_t nodes() const { return nodes_; }

 private:
  std::uint32_t nodes_ = 0;
  std::uint32_t count_ = 0;
  double unit_ = 1;
  Array<float> heights_;  // Table by table: the cost from a landmark, then minus the cost to it.
};

}  // namespace beeway::indexing
