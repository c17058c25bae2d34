// Routes on the endless honeycomb.
//
// A shortest route needs to turn only beside a blocked cell, or where it comes into line with such
// a cell or an end. So the search keeps to the lines of cells that pass through an end or by a
// blocked cell, and jumps from one crossing of those lines to the next: a Hanan grid with three
// directions. It is finite, which is what ends the search when there is no route.
#include <algorithm>
#include <unordered_map>

#include "base/fail.h"
#include "beeway/spiral.h"
#include "search/best_first.h"
#include "search/queues.h"

namespace beeway::spiral {
namespace {

constexpr std::size_t max_crossings = 5'000'000;

std::array<std::int64_t, 3> axes_of(Hex hex) { return {hex.q, hex.r, -hex.q - hex.r}; }

class Crossings {
 public:
  Crossings(Hex from, Hex to, std::span<const Number> blocked) {
    for (const Number cell : blocked) {
      add_lines(to_hex(cell), 1);
      node_at(to_hex(cell));
    }
    blocked_count_ = hexes_.size();
    add_lines(from, 0);
    add_lines(to, 0);
    for (auto& lines : lines_) std::ranges::sort(lines);
  }

  [[nodiscard]] Hex hex(Node node) const { return hexes_[node]; }
  [[nodiscard]] bool is_blocked(Node node) const { return node < blocked_count_; }

  Node node_at(Hex hex) {
    const auto [entry, is_new] = nodes_.try_emplace(hex, static_cast<Node>(hexes_.size()));
    if (is_new) hexes_.push_back(hex);
    if (hexes_.size() > max_crossings) {
      fail(
          "the blocked cells are too many and too scattered: the search passed its limit of {} "
          "places",
          max_crossings);
    }
    return entry->second;
  }

  /// Calls `step(next, length, node)` for the next free crossing in each direction, in order.
  template <class Step>
  void successors(Node node, Step&& step) {
    for (const Hex direction : hex_directions) {
      const std::int64_t length = steps_to_crossing(hex(node), direction);
      if (length == 0) continue;
      const Node next = node_at(hex(node) + direction * length);
      if (!is_blocked(next)) step(next, length, node);
    }
  }

 private:
  struct HexHash {
    std::size_t operator()(Hex hex) const {
      return static_cast<std::size_t>(hex.q) * 0x9E3779B97F4A7C15 + static_cast<std::size_t>(hex.r);
    }
  };

  void add_lines(Hex hex, int beside) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (int shift = -beside; shift <= beside; ++shift) {
        lines_[axis].push_back(axes_of(hex)[axis] + shift);
      }
    }
  }

  // Zero where no line runs this way, or none crosses it further on.
  [[nodiscard]] std::int64_t steps_to_crossing(Hex from, Hex direction) const {
    std::int64_t least = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto& lines = lines_[axis];
      const std::int64_t at = axes_of(from)[axis];
      const std::int64_t sign = axes_of(direction)[axis];
      const auto next = std::ranges::lower_bound(lines, sign > 0 ? at + 1 : at);
      if (sign == 0 && (next == lines.end() || *next != at)) return 0;
      if (sign == 0 || next == (sign > 0 ? lines.end() : lines.begin())) continue;
      const std::int64_t steps = sign > 0 ? *next - at : at - next[-1];
      least = least == 0 ? steps : std::min(least, steps);
    }
    return least;
  }

  std::array<std::vector<std::int64_t>, 3> lines_;
  std::vector<Hex> hexes_;  // The blocked ones first.
  std::unordered_map<Hex, Node, HexHash> nodes_;
  std::size_t blocked_count_ = 0;
};

/// Labels every crossing on any shortest route with its steps to the goal. A second search runs
/// from the start only to end the first early, where the start is sealed in.
bool label_from_goal(Crossings& crossings, Node start, Node goal, Labels<std::int64_t>& to_goal) {
  const auto toward = [&](Node end) {
    return
        [&, end](Node node) { return beeway::distance(crossings.hex(node), crossings.hex(end)); };
  };
  const auto successors = [&](Node node, auto&& step) { crossings.successors(node, step); };
  Labels<std::int64_t> to_start{max_crossings};
  std::array<HeapQueue<std::int64_t>, 2> queues;
  BestFirst backward{to_goal, queues[0], toward(start)};
  BestFirst forward{to_start, queues[1], toward(goal)};
  backward.start(goal);
  forward.start(start);
  const auto keep_equal_routes = [&](Node node, std::int64_t steps) {
    return node == start ? backward.found(steps + 1) : Next::expand;
  };
  while (backward.advance(successors, keep_equal_routes)) {
    if (to_start.has(goal) || to_goal.has(start)) continue;
    if (!forward.advance(successors, [](Node, std::int64_t) { return Next::expand; })) break;
  }
  return to_goal.has(start);
}

/// The cells where the route may turn, ends included; none where there is no route.
std::vector<Hex> turns_round(Hex from, Hex to, std::span<const Number> blocked) {
  Crossings crossings{from, to, blocked};
  Node node = crossings.node_at(from);
  Labels<std::int64_t> to_goal{max_crossings};
  if (!label_from_goal(crossings, node, crossings.node_at(to), to_goal)) return {};
  std::vector<Hex> turns{from};
  while (to_goal.cost(node) > 0) {
    Node closer = no_node;
    crossings.successors(node, [&](Node next, std::int64_t length, Node) {
      const bool on_route = to_goal.has(next) && to_goal.cost(next) + length == to_goal.cost(node);
      if (on_route && closer == no_node) closer = next;
    });
    node = closer;
    turns.push_back(crossings.hex(node));
  }
  return turns;
}

Hex first_direction_closer(Hex from, Hex to) {
  return *std::ranges::find_if(hex_directions, [&](Hex direction) {
    return beeway::distance(from + direction, to) < beeway::distance(from, to);
  });
}

// In the open, the first direction that gets closer keeps doing so until the goal is in line.
std::vector<Hex> turns_in_the_open(Hex from, Hex to) {
  if (from == to) return {from};
  const auto offset = axes_of(to - from);
  const auto direction = axes_of(first_direction_closer(from, to));
  std::int64_t steps = beeway::distance(from, to);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (direction[axis] != 0) steps = std::min(steps, offset[axis] * direction[axis]);
  }
  return {from, from + Hex{direction[0], direction[1]} * steps, to};
}

bool passes(std::span<const Hex> turns, Hex hex) {
  return std::ranges::adjacent_find(turns, [hex](Hex a, Hex b) {
           return beeway::distance(a, hex) + beeway::distance(hex, b) == beeway::distance(a, b);
         }) != turns.end();
}

Route<Hex> find_turns(Number from, Number to, std::span<const Number> blocked) {
  Route<Hex> found{Status::ok, 0, turns_in_the_open(to_hex(from), to_hex(to))};
  bool obstructed = false;
  for (const Number cell : blocked) obstructed = passes(found.path, to_hex(cell)) || obstructed;
  if (std::ranges::count(blocked, from) > 0) return {Status::start_blocked};
  if (std::ranges::count(blocked, to) > 0) return {Status::goal_blocked};
  if (obstructed) found.path = turns_round(to_hex(from), to_hex(to), blocked);
  if (found.path.empty()) return {Status::unreachable};
  for (std::size_t i = 1; i < found.path.size(); ++i) {
    found.cost += static_cast<double>(beeway::distance(found.path[i - 1], found.path[i]));
  }
  return found;
}

}  // namespace

Route<Number> measure(Number from, Number to, std::span<const Number> blocked) {
  const Route<Hex> turns = find_turns(from, to, blocked);
  return {turns.status, turns.cost};
}

Route<Number> route(Number from, Number to, std::span<const Number> blocked) {
  const Route<Hex> turns = find_turns(from, to, blocked);
  if (!turns) return {turns.status};
  if (turns.cost > max_route_steps) {
    fail(
        "the route has {} steps, more than the limit of {} for listing its cells; --distance gives "
        "its length alone",
        turns.cost, max_route_steps);
  }
  Route<Number> found{Status::ok, turns.cost, {from}};
  found.path.reserve(static_cast<std::size_t>(turns.cost) + 1);
  Hex at = turns.path[0];
  for (const Hex turn : turns.path) {
    if (at == turn) continue;
    const Hex direction = first_direction_closer(at, turn);
    while (at != turn) found.path.push_back(from_hex(at = at + direction));
  }
  return found;
}

}  // namespace beeway::spiral
