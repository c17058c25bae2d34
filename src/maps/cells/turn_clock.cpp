#include "maps/cells/turn_clock.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "maps/cells/cell_search.h"

namespace beeway::cells {

TurnClock::TurnClock(std::span<const double> points) : points_{points} {
  if (points.empty() || !(points.back() > 0)) fail("the last turn's points must be positive");
  double time = 0;
  for (const double allowance : points) {
    if (!(allowance >= 0 && allowance <= 1e290)) {
      fail("a turn's points must be finite and not negative, found {}", allowance);
    }
    starts_.push_back(time);
    time += allowance;
    most_points_ = std::max(most_points_, allowance);
  }
}

double TurnClock::start_of(double turn) const {
  const auto last = static_cast<double>(starts_.size() - 1);
  if (turn < last) return starts_[static_cast<std::size_t>(turn)];
  return starts_.back() + (turn - last) * points_.back();
}

double TurnClock::turn_at(double time) const {
  const double earliest = time * (1 - 2 * budget_slack);
  if (earliest <= starts_.back()) {
    const auto next = std::lower_bound(starts_.begin() + 1, starts_.end(), earliest);
    return static_cast<double>(next - starts_.begin() - 1);
  }
  return static_cast<double>(starts_.size()) - 2 +
         std::ceil((earliest - starts_.back()) / points_.back());
}

double TurnClock::after_move(double time, double cost, bool halted) const {
  double turn = turn_at(time);
  if (!halted && time + cost <= start_of(turn + 1) * (1 + budget_slack)) return time + cost;
  const auto last = static_cast<double>(points_.size() - 1);
  do {
    turn += 1;
    const double points = points_[static_cast<std::size_t>(std::min(turn, last))];
    if (points > 0 && cost <= points * (1 + budget_slack)) {
      // Even a free link must move the time into the new turn.
      return std::max(start_of(turn) + cost, start_of(turn) * (1 + 4 * budget_slack));
    }
  } while (turn < last);
  return infinity;
}

}  // namespace beeway::cells
