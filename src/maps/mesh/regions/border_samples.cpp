#include "maps/mesh/regions/border_samples.h"

#include "base/fail.h"

namespace beeway {

void BorderSamples::begin(std::span<const Point> ends, std::size_t starts, double tolerance,
                          double least_cost) {
  for (const std::uint32_t border : laid_) runs_[border] = {};
  laid_.clear();
  samples_.clear();
  ends_.assign(ends.begin(), ends.end());
  starts_ = starts;
  tolerance_ = std::min(tolerance, 0.1);
  fineness_ = 1.5 * std::sqrt(tolerance_);
  least_cost_ = least_cost;
}

void BorderSamples::add(Point at) {
  if (samples_.size() == max_samples)
    fail("this tolerance needs more than {} points on the borders; raise it", max_samples);
  samples_.push_back({at, laid_.back(), 0});
}

// Adds samples strictly between two points, closer together near the route's ends.
void BorderSamples::divide(Point from, Point to, double floor) {
  const double length = distance(from, to);
  if (length <= floor) return;
  const Point middle = (from + to) * 0.5;
  const double reach = length * (0.5 + 1 / fineness_);
  if (std::ranges::none_of(
          ends_, [&](Point end) { return dot(end - middle, end - middle) < reach * reach; }))
    return;
  divide(from, middle, floor);
  add(middle);
  divide(middle, to, floor);
}

void BorderSamples::lay(std::uint32_t border) {
  const auto [edge, length, clearance] = mesh_.borders[border];
  const Point from = mesh_.tail(edge);
  const Point to = mesh_.head(edge);
  double approach = infinity;
  for (const Point start : std::span{ends_}.first(starts_))
    approach = std::min(approach, distance(start, nearest_on_segment(start, from, to)));
  // The length here that would cost as much as the whole of any route that passes.
  const double whole = std::max(least_cost_, mesh_.least_rate * approach) /
                       std::max(mesh_.sides[edge].rate, mesh_.sides[edge ^ 1].rate);
  const double grain = 1024 * (Plane::grain(from) + Plane::grain(to));
  const double floor = std::max(tolerance_ * whole / 4, grain);
  // A route has many steps as short as these, whose errors average far below their worst case.
  const auto spacing_for = [&](double step) {
    return fineness_ * std::clamp(whole, step, 3 * step);
  };
  const double spacing =
      std::min(spacing_for(length), std::max(1.5 * spacing_for(clearance), 6 * floor));
  const double wanted = length / std::max(spacing, grain);
  const auto pieces = static_cast<Node>(std::min<double>(std::ceil(wanted), max_samples));
  const std::size_t first = samples_.size();
  laid_.push_back(border);
  runs_[border].first = end_node();
  Point last = from;
  for (Node piece = 1; piece <= pieces; ++piece) {
    const Point next = Plane::between(from, to, 1.0 * piece / pieces);
    divide(last, next, floor);
    if (piece < pieces) add(next);
    last = next;
  }
  runs_[border].end = end_node();
  for (std::size_t i = first; i < samples_.size(); ++i) {
    const Point span = (i + 1 < samples_.size() ? samples_[i + 1].at : to) -
                       (i > first ? samples_[i - 1].at : from);
    samples_[i].spacing = static_cast<float>(norm(span) / length);
  }
}

}  // namespace beeway
