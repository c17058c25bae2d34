#include "maps/cells/path_drawer.h"

#include <bit>
#include <limits>

namespace beeway::cells {
namespace {

std::uint64_t packed(Spot spot) { return spot.along + spot.line * (std::int64_t{1} << 32); }

}  // namespace

std::vector<Cell> PathDrawer::path() const {
  std::vector<Cell> path(size_);
  const Cell origin = lattice_->cell(Spot{});
  const bool is_transposed = lattice_->cell(Spot{1, 0}).y == origin.y;
  const int doubling = lattice_->directions() == 6 ? 1 : 0;
  std::transform(cells_.data(), cells_.data() + size_, path.data(), [=](std::uint64_t spot) {
    const auto line = static_cast<std::uint32_t>(spot >> 32);
    const auto place = static_cast<std::uint32_t>(spot) >> doubling;
    return Cell{static_cast<std::int32_t>(origin.x + (is_transposed ? line : place)),
                static_cast<std::int32_t>(origin.y + (is_transposed ? place : line))};
  });
  return path;
}

bool PathDrawer::draw_line(const Traveller& traveller, Spot from, Spot to, double allowed) {
  begin(traveller, from, traveller.store().lattice().count_steps(to - from));
  return from == to || !walk(from, split(to - from), 0, allowed);
}

void PathDrawer::draw(const Traveller& traveller, std::span<const Waypoint> waypoints) {
  lattice_ = &traveller.store().lattice();
  find_runs(waypoints);
  begin(traveller, waypoints.front().spot, progress_.back().steps);
  for (std::size_t at = 0; at + 1 < waypoints.size();) at = draw_some(waypoints, at);
}

void PathDrawer::begin(const Traveller& traveller, Spot from, std::int64_t steps) {
  traveller_ = &traveller;
  lattice_ = &traveller.store().lattice();
  if (cells_.size() <= static_cast<std::size_t>(steps)) cells_.resize(steps + 1);
  cells_[0] = packed(from);
  size_ = 1;
}

PathDrawer::Leg PathDrawer::split(Spot span) const {
  const int directions = lattice_->directions();
  // The span lies between the last direction that it has reached or passed, and the next.
  unsigned passed = 0;
  for (int direction = 0; direction < 8; ++direction) {
    passed |= unsigned{cross(lattice_->step(direction), span) >= 0} << direction;
  }
  passed &= (1U << directions) - 1;
  const int first = std::countr_zero(passed & ~(passed >> 1 | passed << (directions - 1)));
  const int second = first + 1 == directions ? 0 : first + 1;
  const int doubling = directions == 6 ? 1 : 0;
  return {{first, second},
          {cross(span, lattice_->step(second)) >> doubling,
           cross(lattice_->step(first), span) >> doubling}};
}

void PathDrawer::find_runs(std::span<const Waypoint> waypoints) {
  progress_.resize(waypoints.size());
  progress_[0].steps = 0;
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    const Waypoint& to = waypoints[i];
    const Leg leg = to.leap ? Leg{{0, 0}, {1, 0}} : split(to.spot - waypoints[i - 1].spot);
    progress_[i] = {leg, progress_[i - 1].steps + leg.steps(), i};
  }
  // For each pair of neighbouring directions, the last waypoint reached with that pair alone.
  std::array<std::size_t, 8> reach{};
  reach.fill(waypoints.size() - 1);
  const int directions = lattice_->directions();
  for (std::size_t i = waypoints.size() - 1; i > 0; --i) {
    const Leg& leg = progress_[i].leg;
    const int pair = leg.directions[0];
    const int earlier_pair = leg.counts[1] != 0 ? pair : (pair == 0 ? directions : pair) - 1;
    const std::size_t by_pair = waypoints[i].leap ? i - 1 : reach[pair];
    const std::size_t by_earlier_pair = waypoints[i].leap ? i - 1 : reach[earlier_pair];
    reach.fill(i - 1);
    reach[pair] = by_pair;
    reach[earlier_pair] = by_earlier_pair;
    progress_[i - 1].end_of_run = std::max(by_pair, by_earlier_pair);
  }
}

// Draws as far from waypoint `first` as one straight walk goes, and returns where it ended.
std::size_t PathDrawer::draw_some(std::span<const Waypoint> waypoints, std::size_t first) {
  const Waypoint& from = waypoints[first];
  for (std::size_t last = progress_[first].end_of_run; last > first;) {
    const Leg leg =
        last == first + 1 ? progress_[last].leg : split(waypoints[last].spot - from.spot);
    if (last == first + 1 && leg.counts[1] == 0) break;
    const auto failed_after = walk(from.spot, leg, from.cost, waypoints[last].cost);
    if (!failed_after) return last;
    if (last == first + 1) break;
    // Halving bounds the work, and nothing beyond the obstacle is likely to do better.
    last = first + (last - first + 1) / 2;
    const std::int64_t obstacle = progress_[first].steps + *failed_after;
    while (last > first + 1 && progress_[last - 1].steps > obstacle) --last;
  }
  draw_as_found(from, waypoints[first + 1], progress_[first + 1].leg);
  return first + 1;
}

void PathDrawer::draw_as_found(const Waypoint& from, const Waypoint& to, const Leg& leg) {
  std::uint64_t* cells = cells_.data() + size_;
  size_ += leg.steps();
  if (to.leap) {
    *cells = packed(to.spot);
    return;
  }
  const int odd = leg.directions[1] % 2;
  std::uint64_t at = packed(from.spot);
  for (const int way : {odd, 1 - odd}) {
    const std::uint64_t step = packed(lattice_->step(leg.directions[way]));
    for (std::int64_t left = leg.counts[way]; left > 0; --left) *cells++ = at += step;
  }
}

std::optional<std::int64_t> PathDrawer::walk(Spot from, const Leg& leg, double cost,
                                             double allowed) {
  if (traveller_->is_plain()) {
    const std::uint8_t* moves = traveller_->store().all_moves();
    const auto is_legal = [moves](Node node, int way) { return (moves[node] >> way & 1) != 0; };
    return pace(from, leg, is_legal, [] { return true; });
  }
  // The same costs, added in another order, may differ by a rounding for each step.
  allowed *= 1 + static_cast<double>(leg.steps()) * std::numeric_limits<double>::epsilon();
  double step = 0;
  const auto is_legal = [&](Node node, int way) {
    const bool wraps = traveller_->store().neighbour(node, way) != node + lattice_->offsets()[way];
    step = wraps || traveller_->has(node, Mark::zone) ? infinity : traveller_->step_cost(node, way);
    return step < infinity;
  };
  return pace(from, leg, is_legal, [&] { return (cost += step) <= allowed; });
}

// Bresenham's line, which may step up to two cells aside to pass a small obstacle. `pay` follows
// each legal step that is taken, and says whether the walk may go on.
template <class IsLegal, class Pay>
std::optional<std::int64_t> PathDrawer::pace(Spot from, const Leg& leg, IsLegal is_legal, Pay pay) {
  const Lattice& lattice = *lattice_;
  const std::int64_t steps = leg.steps();
  const auto [firsts, seconds] = leg.counts;
  const std::array directions = leg.directions;
  const std::array moves{packed(lattice.step(directions[0])), packed(lattice.step(directions[1]))};
  const std::array offsets{lattice.offsets()[directions[0]], lattice.offsets()[directions[1]]};
  std::uint64_t* const cells = cells_.data() + size_;
  std::uint64_t at = packed(from);
  Node node = lattice.node(from);
  const std::int64_t halfway = (firsts - seconds) >> 1;
  std::int64_t drift = 0;
  for (std::int64_t i = 0, seconds_taken = 0; i < steps; ++i) {
    std::int64_t way = drift > halfway ? 1 : 0;
    if (!is_legal(node, directions[way])) [[unlikely]] {
      way = 1 - way;
      const bool is_spent = way == 1 ? seconds_taken == seconds : i - seconds_taken == firsts;
      const bool strays = std::abs(drift + seconds - way * steps) > 2 * steps;
      if (is_spent || strays || !is_legal(node, directions[way])) return i;
    }
    if (!pay()) return i;
    seconds_taken += way;
    drift += seconds - (steps & -way);
    node += offsets[way];
    cells[i] = at += moves[way];
  }
  size_ += steps;
  return std::nullopt;
}

}  // namespace beeway::cells
