// The spiral's slow solver.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <vector>

#include "beeway/spiral.h"

namespace beeway::test {

/// The honeycomb made by walking round it, with no formula.
class LinkedCells {
 public:
  using Number = spiral::Number;

  explicit LinkedCells(int rings) {
    Hex at;
    for (int ring = 1; ring <= rings; ++ring) {
      at = at + hex_directions[5];
      for (int step = 0; step < 6 * ring; ++step) {
        hexes.push_back(at = at + hex_directions[(1 + step / ring) % 6]);
      }
    }
    std::map<Hex, Number> numbers;
    for (Number cell = 1; cell < hexes.size(); ++cell) numbers[hexes[cell]] = cell;
    for (const Hex hex : hexes) {
      auto& around = links.emplace_back();
      for (std::size_t i = 0; i < 6; ++i) around[i] = numbers[hex + hex_directions[i]];
    }
  }

  [[nodiscard]] std::vector<int> steps_from(Number start,
                                            const std::vector<Number>& blocked) const {
    std::vector<int> steps(hexes.size(), -1);
    steps[0] = -2;
    for (const Number cell : blocked) steps[cell] = -2;
    steps[start] = 0;
    for (std::deque<Number> queue{start}; !queue.empty(); queue.pop_front()) {
      for (const Number next : links[queue.front()]) {
        if (steps[next] != -1) continue;
        steps[next] = steps[queue.front()] + 1;
        queue.push_back(next);
      }
    }
    return steps;
  }

  /// Takes the first direction that gets closer.
  [[nodiscard]] std::vector<Number> walk(Number from, const std::vector<int>& steps) const {
    if (steps[from] < 0) return {};
    std::vector<Number> path{from};
    for (int left = steps[from] - 1; left >= 0; --left) {
      path.push_back(
          *std::ranges::find(links[path.back()], left, [&](Number n) { return steps[n]; }));
    }
    return path;
  }

  std::vector<Hex> hexes{{}, {}};  // There is no cell 0.
  std::vector<std::array<Number, 6>> links;
};

}  // namespace beeway::test
