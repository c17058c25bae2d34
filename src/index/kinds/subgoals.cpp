#include "index/kinds/subgoals.h"

#include <algorithm>

#include "beeway/route.h"
#include "search/best_first.h"
#include "search/queues.h"

namespace beeway::indexing {
namespace {

// Clockwise from east, so that the odd ones are the diagonals.
constexpr std::array<Cell, 8> compass{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

constexpr int direction_of(Cell step) {
  constexpr std::array<int, 9> directions{5, 6, 7, 4, 0, 0, 3, 2, 1};
  return directions[3 * step.y + step.x + 4];
}

constexpr Cell moved(Cell cell, int direction, int count = 1) {
  return {cell.x + count * compass[direction].x, cell.y + count * compass[direction].y};
}

// Convergents of √2, with diagonal² = 2·straight² − 1. No fraction with a smaller denominator lies
// between one and √2, so costs below straight × diagonal are ordered as true lengths are.
struct Ratio {
  std::uint64_t straight;
  std::uint64_t diagonal;
};
constexpr Ratio coarse{33461, 47321};
constexpr Ratio fine{38613965, 54608393};

template <Ratio ratio>
Subgoals::Steps count_steps(std::uint64_t cost) {
  // Modulo `straight`, the inverse of `diagonal` is its negative.
  constexpr std::uint64_t inverse = 2 * ratio.straight - ratio.diagonal;
  const std::uint64_t diagonal = cost % ratio.straight * inverse % ratio.straight;
  return {(cost - diagonal * ratio.diagonal) / ratio.straight, diagonal};
}

constexpr int longest_ray = 127;

// No two nodes are farther apart than twice the farthest from one node of their part.
double diameter_bound(const Adjacency& graph) {
  Labels<double> labels{graph.node_count()};
  HeapQueue<double> queue;
  BestFirst search{labels, queue};
  double farthest = 0;
  for (Node node = 0; node < graph.node_count(); ++node) {
    if (labels.has(node)) continue;
    search.start(node);
    search.run(graph.successors(), [&](Node, double cost) {
      farthest = std::max(farthest, cost);
      return Next::expand;
    });
  }
  return 2 * farthest;
}

}  // namespace

Subgoals::Subgoals(Lattice lattice, Cell size, const std::function<bool(Cell)>& is_free)
    : lattice_{lattice}, size_{size} {
  std::vector<std::uint8_t> free(index({0, size.y}));
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) free[index({x, y})] = is_free({x, y}) ? 1 : 0;
  }
  const auto is_inside_and_free = [&](Cell cell) {
    return contains(cell) && free[index(cell)] != 0;
  };
  find_subgoals(is_inside_and_free);
  measure_rays(is_inside_and_free);
}

inline bool Subgoals::allows(int direction) const {
  constexpr std::array<unsigned, 3> masks{0b01010101, 0b11111111, 0b11011101};
  return (masks[static_cast<int>(lattice_)] >> direction & 1) != 0;
}

inline int Subgoals::next_direction(int direction) const {
  return (direction + (allows((direction + 1) % 8) ? 1 : 2)) % 8;
}

inline double Subgoals::step_cost(int direction) const {
  if (lattice_ != Lattice::eight) return 1;
  const Ratio ratio = is_vast_ ? fine : coarse;
  return static_cast<double>(
      static_cast<std::int64_t>(direction % 2 == 0 ? ratio.straight : ratio.diagonal));
}

double Subgoals::straight_cost() const { return step_cost(0); }

Subgoals::Steps Subgoals::steps(double cost) const {
  if (!(cost >= 0 && cost < 0x1p53)) fail_damaged();
  const auto whole = static_cast<std::uint64_t>(cost);
  if (lattice_ != Lattice::eight) return {whole, 0};
  return is_vast_ ? count_steps<fine>(whole) : count_steps<coarse>(whole);
}

void Subgoals::find_subgoals(const std::function<bool(Cell)>& is_free) {
  // A corner is a blocked neighbour between two free ones.
  std::vector<int> ring;
  for (int direction = 0; direction < 8; ++direction) {
    if (lattice_ != Lattice::hex || allows(direction)) ring.push_back(direction);
  }
  const auto is_subgoal = [&](Cell cell) {
    for (std::size_t i = 0; i < ring.size(); i += lattice_ == Lattice::hex ? 1 : 2) {
      if (!is_free(moved(cell, ring[(i + 1) % ring.size()])) && is_free(moved(cell, ring[i])) &&
          is_free(moved(cell, ring[(i + 2) % ring.size()]))) {
        return true;
      }
    }
    return false;
  };
  std::vector<Cell> cells;
  std::vector<Node> nodes(index({0, size_.y}), no_node);
  for (int y = 0; y < size_.y; ++y) {
    for (int x = 0; x < size_.x; ++x) {
      if (!is_free({x, y}) || !is_subgoal({x, y})) continue;
      nodes[index({x, y})] = static_cast<Node>(cells.size());
      cells.push_back({x, y});
    }
  }
  cells_ = std::move(cells);
  nodes_ = std::move(nodes);
}

void Subgoals::measure_rays(const std::function<bool(Cell)>& is_free) {
  std::vector<std::array<std::uint8_t, 8>> rays(nodes_.size());
  const auto measure = [&](Cell cell, int direction) -> int {
    const Cell next = moved(cell, direction);
    if (!allows(direction) || !is_free(next)) return 0;
    if (lattice_ == Lattice::eight && direction % 2 == 1 &&
        !(is_free({next.x, cell.y}) && is_free({cell.x, next.y}))) {
      return 0;
    }
    if (nodes_[index(next)] != no_node) return 1;
    return std::min(rays[index(next)][direction] + 2, 2 * longest_ray);
  };
  // A ray is one longer than that of the next cell, which must be measured first.
  for (int y = 0; y < size_.y; ++y) {
    for (int x = 0; x < size_.x; ++x) {
      const Cell early{x, y};
      const Cell late{size_.x - 1 - x, size_.y - 1 - y};
      for (int direction = 0; direction < 4; ++direction) {
        rays[index(late)][direction] = static_cast<std::uint8_t>(measure(late, direction));
        rays[index(early)][direction + 4] =
            static_cast<std::uint8_t>(measure(early, direction + 4));
      }
    }
  }
  rays_ = std::move(rays);
}

inline Subgoals::Ray Subgoals::cast(std::size_t from, int direction) const {
  for (std::int32_t length = 0;; length += longest_ray) {
    if (from >= rays_.size()) fail_damaged();
    const int ray = rays_[from][direction];
    if (ray != 2 * longest_ray) [[likely]]
      return {length + ray / 2, ray % 2 == 1};
    from += longest_ray * index(compass[direction]);
  }
}

// Between each two neighbouring directions, walks along one and casts rays along the other. A ray
// counts only as far as all those before it were clear.
void Subgoals::scan(Cell cell, std::vector<Attachment>& found) const {
  const auto add = [&](std::size_t at, double cost, int heading) {
    if (at >= nodes_.size() || nodes_[at] >= size()) fail_damaged();
    found.emplace_back(nodes_[at], cost, nodes_[at] * headings + heading);
  };
  const std::size_t origin = index(cell);
  std::array<std::int32_t, 8> clear{};
  for (int direction = 0; direction < 8; ++direction) {
    const auto [length, meets_subgoal] = cast(origin, direction);
    clear[direction] = length;
    if (!meets_subgoal) continue;
    add(origin + (length + 1) * index(compass[direction]), (length + 1) * step_cost(direction),
        2 * direction + 1);
  }
  for (int direction = 0; direction < 8; ++direction) {
    if (!allows(direction)) continue;
    const int next = next_direction(direction);
    const auto [walk, look] =
        clear[next] < clear[direction] ? std::pair{next, direction} : std::pair{direction, next};
    const std::size_t stride = index(compass[walk]);
    std::int32_t limit = clear[look];
    for (std::int32_t i = 1; i <= clear[walk] && limit > 0; ++i) {
      const auto [length, meets_subgoal] = cast(origin + i * stride, look);
      if (length >= limit) continue;
      limit = length;
      if (!meets_subgoal) continue;
      add(origin + i * stride + (length + 1) * index(compass[look]),
          i * step_cost(walk) + (length + 1) * step_cost(look), 2 * direction);
    }
  }
}

void Subgoals::attach(Cell cell, std::vector<Attachment>& attachments) const {
  const Node node = nodes_[index(cell)];
  if (node < size()) {
    attachments.emplace_back(node, 0, node * headings + headings - 1);
  } else {
    scan(cell, attachments);
  }
}

inline std::array<Subgoals::Leg, 2> Subgoals::legs(Cell from, Cell to) const {
  const Cell span{to.x - from.x, to.y - from.y};
  const Cell sign{(span.x > 0) - (span.x < 0), (span.y > 0) - (span.y < 0)};
  const Leg across{direction_of({sign.x, 0}), std::abs(span.x)};
  const Leg down{direction_of({0, sign.y}), std::abs(span.y)};
  if (!uses_diagonal(lattice_, span)) return {across, down};
  return {Leg{direction_of(sign), std::min(across.length, down.length)},
          Leg{across.length > down.length ? across.direction : down.direction,
              std::abs(across.length - down.length)}};
}

double Subgoals::direct_cost(Cell from, Cell to) const {
  double cost = 0;
  for (const auto [direction, length] : legs(from, to)) {
    if (cast(index(from), direction).length < length) return infinity;
    from = moved(from, direction, length);
    cost += length * step_cost(direction);
  }
  return cost;
}

// A right angle between two straight steps is the one sharp turn that a wall can force.
bool Subgoals::is_taut(Cell cell, int in, int out) const {
  if (in == out || next_direction(in) == out || next_direction(out) == in) return true;
  const int turn = (out - in + 8) % 8;
  if (lattice_ != Lattice::eight || in % 2 == 1 || (turn != 2 && turn != 6)) return false;
  return rays_[index(cell)][(out + (turn == 2 ? 1 : 7)) % 8] == 0;
}

// The steps between direct cells can be taken in any order, so every pair of them must be taut.
std::uint32_t Subgoals::taut_headings(Node node, Node next) const {
  const std::array<Leg, 2> onward = legs(cells_[node], cells_[next]);
  unsigned taut = 0;
  for (int in = 0; in < 8; ++in) {
    const auto suits = [&](Leg leg) {
      return leg.length == 0 || is_taut(cells_[node], in, leg.direction);
    };
    taut |= allows(in) && std::ranges::all_of(onward, suits) ? 1U << in : 0;
  }
  std::uint32_t bits = 1U << (headings - 1);
  for (int in = 0; in < 8; ++in) {
    const unsigned along = taut >> in & 1;
    bits |= (along & taut >> next_direction(in)) << 2 * in | along << (2 * in + 1);
  }
  return bits;
}

std::int32_t Subgoals::sight(Cell cell) const {
  std::int32_t longest = 0;
  for (int direction = 0; direction < 8; ++direction) {
    longest = std::max(longest, cast(index(cell), direction).length);
  }
  return 2 * longest;
}

Adjacency Subgoals::join() const {
  std::vector<LooseArc> arcs;
  std::vector<Attachment> found;
  for (Node node = 0; node < size(); ++node) {
    found.clear();
    scan(cells_[node], found);
    for (const auto& [other, part, cost] : found) {
      if (other < node) continue;
      arcs.push_back({node, other, cost});
      arcs.push_back({other, node, cost});
    }
  }
  return {size(), arcs};
}

Adjacency Subgoals::connect() {
  Adjacency graph = join();
  if (lattice_ != Lattice::eight) return graph;
  const double ends = 2 * step_cost(1) * std::max(size_.x, size_.y);
  is_vast_ = diameter_bound(graph) + ends >= static_cast<double>(coarse.straight * coarse.diagonal);
  return is_vast_ ? join() : graph;
}

std::size_t Subgoals::bytes() const { return cells_.bytes() + nodes_.bytes() + rays_.bytes(); }

// The tables by cell are checked as they are used.
void Subgoals::archive(Archive& archive) {
  archive("lattice", lattice_);
  archive("size", size_);
  archive("is_vast", is_vast_);
  archive("cells", cells_);
  archive("nodes", nodes_);
  archive("rays", rays_);
  if (!archive.opening()) return;
  archive.require(lattice_ <= Lattice::hex, "lattice");
  archive.require(size_.x > 0 && size_.y > 0 && nodes_.size() == index({0, size_.y}) &&
                      rays_.size() == nodes_.size(),
                  "size");
  archive.require_all(cells_, [&](Cell cell) { return contains(cell); }, "cells");
}

}  // namespace beeway::indexing
