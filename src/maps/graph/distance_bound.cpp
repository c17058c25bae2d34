#include "maps/graph/distance_bound.h"

#include <algorithm>
#include <numbers>

#include "base/archive.h"
#include "beeway/route.h"

namespace beeway {

void DistanceBound::place_spots(std::span<const Point> positions, bool lon_lat) {
  Point low = positions[0];
  Point high = positions[0];
  for (const Point point : positions) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  const double stretch = lon_lat ? std::cos((low.y + high.y) * std::numbers::pi / 360) : 1;
  const double side = std::max((high.x - low.x) * std::abs(stretch), high.y - low.y);
  if (!std::isnormal(side)) return;
  std::vector<Spot> spots;
  spots.reserve(positions.size());
  for (const Point point : positions) {
    spots.push_back({static_cast<float>((point.x - low.x) * stretch / side),
                     static_cast<float>((point.y - low.y) / side)});
  }
  spots_ = std::move(spots);
}

DistanceBound::DistanceBound(const Adjacency& arcs, std::span<const Point> positions,
                             bool lon_lat) {
  if (!positions.empty()) place_spots(positions, lon_lat);
  if (spots_.empty()) return;

  // Raising the rate adds to the bound of a typical query, and adds to the allowance for every
  // arc that is cheaper than the rate. It pays until those arcs are as long as the query.
  constexpr double typical_query = 0.1;
  using RateAndLength = std::pair<double, double>;
  std::vector<RateAndLength> cheapest;  // A heap with the dearest on top.
  double cheapest_length = 0;
  double total_length = 0;
  double total_weight = 0;
  arcs.for_each_arc([&](Node from, Node to, double weight) {
    const double span = length(spots_[from], spots_[to]);
    total_length += span;
    total_weight += weight;
    if (span == 0 || (cheapest_length > typical_query && weight >= cheapest[0].first * span))
      return;
    cheapest.emplace_back(weight / span, span);
    std::push_heap(cheapest.begin(), cheapest.end());
    for (cheapest_length += span; cheapest_length - cheapest[0].second > typical_query;) {
      cheapest_length -= cheapest[0].second;
      std::pop_heap(cheapest.begin(), cheapest.end());
      cheapest.pop_back();
    }
  });
  if (cheapest.empty() || !std::isnormal(2 * cheapest[0].first)) return;

  constexpr double margin_for_rounding = 1e-9;
  rate_ = cheapest[0].first * (1 - margin_for_rounding);
  for (const auto& [rate, span] : cheapest) allowance_ += (cheapest[0].first - rate) * span;
  tightness_ = rate_ * total_length / total_weight;
}

void DistanceBound::archive(Archive& archive, std::size_t nodes) {
  archive("spots", spots_);
  archive("rate", rate_);
  archive("allowance", allowance_);
  archive("tightness", tightness_);
  archive.require(!exists() || spots_.size() == nodes, "spots");
}

}  // namespace beeway
