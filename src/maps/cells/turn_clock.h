// Time over several turns, as one number that a search can minimise.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace beeway::cells {

/// The time is all the points of the turns that are over, spent or not, plus those spent in this
/// one. Being earlier is never worse, since a unit can wait, so each cell needs only one label.
class TurnClock {
 public:
  /// The last turn's points repeat. Throws Error unless they are positive and none is negative.
  explicit TurnClock(std::span<const double> points);

  /// Counted from 0. The moment when a turn's last point is spent still belongs to it.
  [[nodiscard]] double turn_at(double time) const;
  /// The time after a move that cannot be split, made in the first turn that can afford it, or
  /// `infinity` if none can. After `halted` that is not the present turn.
  [[nodiscard]] double after_move(double time, double cost, bool halted) const;
  [[nodiscard]] double most_points() const { return most_points_; }

 private:
  [[nodiscard]] double start_of(double turn) const;

  std::span<const double> points_;
  std::vector<double> starts_;  // Of each listed turn.
  double most_points_ = 0;
};

}  // namespace beeway::cells
