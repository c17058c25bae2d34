#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "beeway/route.h"
#include "maps/mesh/anchor.h"
#include "maps/mesh/corner_graph.h"
#include "search/best_first.h"
#include "search/bucket_queue.h"

/// Lower bounds from the triangle inequality (Goldberg and Harrelson 2005), on true distances.
namespace beeway {

/// For each of a run of turns, the corners that it sees but cannot bend round. A shortest route
/// can still end on one.
struct LastHops {
  std::vector<std::uint32_t> first = {0};
  std::vector<std::uint32_t> corners;
};

/// Places landmarks far apart, the same number in each connected part, and measures from them.
template <class Geometry>
class LandmarkPlacer {
 public:
  LandmarkPlacer(Sweep<Geometry>& sweep, const CornerGraph& graph)
      : sweep_(sweep),
        mesh_(sweep.mesh()),
        graph_(graph),
        labels_(2 * mesh_.corners.size()),
        nearest_(mesh_.corners.size(), infinity),
        distances_(count * mesh_.corners.size(), infinity) {
    std::vector<double> sample;
    for (std::size_t arc = 0; arc < graph.lengths.size(); arc += graph.lengths.size() / 256 + 1) {
      sample.push_back(graph.lengths[arc]);
    }
    std::ranges::sort(sample);
    if (!sample.empty()) queue_.set_width(sample[sample.size() / 2] / 2);
  }

  /// `last_hops` covers every corner in order.
  std::vector<double> run(const std::vector<LastHops>& last_hops) {
    for (std::size_t landmark = 0; landmark < count; ++landmark) measure(landmark);
    std::uint32_t corner = 0;
    for (const LastHops& hops : last_hops) {
      for (std::size_t row = 0; row + 2 < hops.first.size(); row += 2) {
        add_last_hops(corner++,
                      std::span(hops.corners)
                          .subspan(hops.first[row], hops.first[row + 2] - hops.first[row]));
      }
    }
    std::ranges::replace(distances_, infinity, 0.0);
    return std::move(distances_);
  }

 private:
  static constexpr std::size_t count = CornerGraph::landmarks;

  double length(std::uint32_t a, std::uint32_t b) const {
    return sweep_.geometry().length(sweep_.site_of_corner(a).at, sweep_.site_of_corner(b).at);
  }

  // In each part, the corner furthest from the landmarks so far.
  std::vector<std::uint32_t> furthest_corners() const {
    std::vector<std::uint32_t> chosen(mesh_.part_count, no_id);
    for (std::uint32_t corner = 0; corner < nearest_.size(); ++corner) {
      if (!mesh_.is_corner(corner)) continue;
      std::uint32_t& best = chosen[mesh_.part_of_corner(corner)];
      if (best == no_id || nearest_[corner] > nearest_[best]) best = corner;
    }
    std::erase(chosen, no_id);
    return chosen;
  }

  void measure(std::size_t landmark) {
    const auto lower = [&](std::uint32_t corner, double distance) {
      double& known = distances_[count * corner + landmark];
      known = std::min(known, distance);
      nearest_[corner] = std::min(nearest_[corner], distance);
    };
    BestFirst search{labels_, queue_};
    std::vector<std::uint32_t> faces;
    for (const std::uint32_t source : furthest_corners()) {
      const auto see = [&](std::uint32_t edge) {
        const double distance = length(source, mesh_.edges[edge].corner);
        lower(mesh_.edges[edge].corner, distance);
        sweep_.for_each_turn(edge, [&](std::uint32_t turn) { search.start(turn, distance); });
      };
      CornerVisitor<Geometry, decltype(see)> visitor{{}, see};
      mesh_.faces_at(source, faces);
      sweep_.from_site(sweep_.site_of_corner(source), faces, visitor);
      lower(source, 0);
    }
    search.run([&](Node turn, auto&& step) {
      for (auto arc = graph_.first[turn]; arc < graph_.first[turn + 1]; ++arc) {
        step(graph_.heads[arc], graph_.lengths[arc], turn);
      }
    });
    for (Node turn = 0; turn < labels_.size(); ++turn) {
      if (labels_.has(turn)) lower(corner_of(turn), labels_.cost(turn));
    }
    // A corner that no taut route passes is not yet measured, and must not be chosen for that.
    std::ranges::replace(nearest_, infinity, 0.0);
  }

  // One pass is enough: each corner where a shortest route bends already has its true distance.
  void add_last_hops(std::uint32_t from, std::span<const std::uint32_t> corners) {
    std::array<double, count> before{};
    std::copy_n(&distances_[count * from], count, before.begin());
    for (const std::uint32_t corner : corners) {
      const double step = length(from, corner);
      double* after = &distances_[count * corner];
#pragma GCC \
    unroll 1  // Unrolled first, the loop would become eight branches and not a vector minimum.
      for (std::size_t i = 0; i < count; ++i)
        after[i] = before[i] + step < after[i] ? before[i] + step : after[i];
    }
  }

  Sweep<Geometry>& sweep_;
  const Mesh& mesh_;
  const CornerGraph& graph_;
  Labels<double> labels_;
  BucketQueue<double, BucketOrder::oldest_first, 4096> queue_;
  std::vector<double> nearest_;
  std::vector<double> distances_;
};

}  // namespace beeway
