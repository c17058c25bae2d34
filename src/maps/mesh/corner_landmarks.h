#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "base/parallel.h"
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
  LandmarkPlacer(const Sweep<Geometry>& sweep, const CornerGraph& graph)
      : sweep_(sweep),
        mesh_(sweep.mesh()),
        graph_(graph),
        nearest_(mesh_.corners.size(), infinity),
        distances_(count * mesh_.corners.size(), infinity) {}

  /// `last_hops` covers every corner in order.
  std::vector<double> run(const std::vector<LastHops>& last_hops, unsigned threads) {
    for (std::size_t landmark = 0; landmark < count; landmark += 2) {
      measure_pair(landmark, mesh_.corners.size() < 2048 ? 1 : threads);
    }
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

  // In each part, the corner with the highest score, or `no_id`.
  template <class Score>
  std::vector<std::uint32_t> best_corners(Score score) const {
    std::vector<std::uint32_t> chosen(mesh_.part_count, no_id);
    std::vector<double> highest(mesh_.part_count, -1);
    for (std::uint32_t corner = 0; corner < nearest_.size(); ++corner) {
      if (!mesh_.is_corner(corner)) continue;
      const std::uint32_t part = mesh_.part_of_corner(corner);
      if (const double value = score(corner, part); value > highest[part]) {
        highest[part] = value;
        chosen[part] = corner;
      }
    }
    return chosen;
  }

  // The second of a pair keeps away from the first as the crow flies, so that neither need wait.
  void measure_pair(std::size_t landmark, unsigned threads) {
    std::array<std::vector<std::uint32_t>, 2> sources;
    sources[0] = best_corners(
        [&](std::uint32_t corner, std::uint32_t /*part*/) { return nearest_[corner]; });
    sources[1] = best_corners([&](std::uint32_t corner, std::uint32_t part) {
      return std::min(nearest_[corner], 2 * length(corner, sources[0][part]));
    });
    std::array<std::vector<double>, 2> found;
    parallel_for(2, threads,
                 [&](unsigned /*worker*/, std::size_t i) { found[i] = measure(sources[i]); });
    for (std::size_t corner = 0; corner < nearest_.size(); ++corner) {
      distances_[count * corner + landmark] = found[0][corner];
      distances_[count * corner + landmark + 1] = found[1][corner];
      nearest_[corner] = std::min({nearest_[corner], found[0][corner], found[1][corner]});
    }
    // A corner that no taut route passes is not yet measured, and must not be chosen for that.
    std::ranges::replace(nearest_, infinity, 0.0);
  }

  double typical_length() const {
    std::vector<double> sample = {0};
    for (std::size_t arc = 0; arc < graph_.lengths.size(); arc += graph_.lengths.size() / 256 + 1) {
      sample.push_back(graph_.lengths[arc]);
    }
    std::ranges::sort(sample);
    return sample[sample.size() / 2];
  }

  std::vector<double> measure(const std::vector<std::uint32_t>& sources) const {
    std::vector<double> known(mesh_.corners.size(), infinity);
    Labels<double> labels(2 * mesh_.corners.size());
    const auto queue = std::make_unique<BucketQueue<double>>(typical_length() / 2 + 1e-300);
    BestFirst search{labels, *queue};
    Sweep<Geometry> sweep = sweep_;
    std::vector<std::uint32_t> faces;
    for (const std::uint32_t source : sources) {
      if (source == no_id) continue;
      const auto see = [&](std::uint32_t edge) {
        const double distance = known[mesh_.edges[edge].corner] =
            length(source, mesh_.edges[edge].corner);
        sweep.for_each_turn(edge, [&](std::uint32_t turn) { search.start(turn, distance); });
      };
      CornerVisitor<Geometry, decltype(see)> visitor{{}, see};
      mesh_.faces_at(source, faces);
      sweep.from_site(sweep.site_of_corner(source), faces, visitor);
      known[source] = 0;
    }
    search.run([&](Node turn, auto&& step) {
      for (auto arc = graph_.first[turn]; arc < graph_.first[turn + 1]; ++arc)
        step(graph_.heads[arc], graph_.lengths[arc], turn);
    });
    for (Node turn = 0; turn < labels.size(); ++turn) {
      if (labels.has(turn))
        known[corner_of(turn)] = std::min(known[corner_of(turn)], labels.cost(turn));
    }
    return known;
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

  const Sweep<Geometry>& sweep_;
  const Mesh& mesh_;
  const CornerGraph& graph_;
  std::vector<double> nearest_;
  std::vector<double> distances_;
};

}  // namespace beeway
