#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <vector>

#include "base/large_vector.h"
#include "base/parallel.h"
#include "beeway/progress.h"
#include "beeway/route.h"
#include "maps/mesh/search/anchor.h"
#include "maps/mesh/search/corner_graph.h"
#include "maps/mesh/search/outposts.h"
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

/// Places landmarks, the same number in each connected part, and measures from them.
///
/// A landmark serves the routes that point at it or away from it. Corners far apart do that among
/// bays and rooms. Routes across scattered obstacles are nearly straight and end anywhere, so where
/// there are many landmarks, most of them stand on open ground round the map.
template <class Geometry>
class LandmarkPlacer {
 public:
  LandmarkPlacer(const LaidMesh<Geometry>& laid, CornerGraph& graph, std::uint32_t count)
      : laid_(laid),
        sweep_(laid.mesh, laid.geometry()),
        mesh_(laid.mesh),
        graph_(graph),
        count_(count),
        nearest_(mesh_.corners.size(), infinity),
        distances_(large_vector<float>(count_ * mesh_.corners.size(), 0)) {}

  /// `last_hops` covers every corner in order.
  void run(const std::vector<LastHops>& last_hops, unsigned threads, const Progress& progress) {
    graph_.landmarks = static_cast<std::uint32_t>(count_);
    graph_.landmark_unit = laid_.bounds.size() + 1e-100;
    if (count_ > CornerGraph::landmark_block) outposts_ = outposts(laid_, count_ * 3 / 4);
    for (std::size_t done = 0; done < count_;) {
      if (progress) progress("placing landmarks", static_cast<double>(done) / count_);
      const std::size_t batch =
          done < CornerGraph::landmark_block ? 2 : CornerGraph::landmark_block;
      measure_batch(done, batch, mesh_.corners.size() < 2048 ? 1 : threads);
      done += batch;
    }
    std::uint32_t corner = 0;
    for (const LastHops& hops : last_hops) {
      for (std::size_t row = 0; row + 2 < hops.first.size(); row += 2) {
        add_last_hops(corner++,
                      std::span(hops.corners)
                          .subspan(hops.first[row], hops.first[row + 2] - hops.first[row]));
      }
    }
    std::ranges::replace(distances_, std::numeric_limits<float>::infinity(), 0.0F);
    if (!detours_.empty()) graph_.usual_detour = median(detours_);
    graph_.landmark_distances = std::move(distances_);
  }

 private:
  /// One landmark's place in each part that has corners.
  struct Sources {
    std::vector<std::uint32_t> corners;  // By part, or `no_id`.
    const Anchor<Geometry>* outpost = nullptr;
  };

  double length(std::uint32_t a, std::uint32_t b) const {
    return sweep_.geometry().length(sweep_.site_of_corner(a).at, sweep_.site_of_corner(b).at);
  }

  // In each part, the corner that is furthest from any landmark. The next of a batch keeps away
  // from these as the crow flies, so that it need not wait for their distances.
  Sources choose(std::size_t landmark, std::vector<double>& room) const {
    Sources sources{std::vector<std::uint32_t>(mesh_.part_count, no_id)};
    for (std::uint32_t corner = 0; corner < room.size(); ++corner) {
      if (!mesh_.is_corner(corner)) continue;
      std::uint32_t& best = sources.corners[mesh_.part_of_corner(corner)];
      if (best == no_id || room[corner] > room[best]) best = corner;
    }
    if (landmark < outposts_.size()) {
      sources.outpost = &outposts_[landmark];
      sources.corners[mesh_.part_of_face(sources.outpost->faces[0])] = no_id;
    }
    return sources;
  }

  void keep_away(const Sources& sources, std::vector<double>& room) const {
    for (std::uint32_t corner = 0; corner < room.size(); ++corner) {
      if (!mesh_.is_corner(corner)) continue;
      const std::uint32_t source = sources.corners[mesh_.part_of_corner(corner)];
      if (source != no_id) room[corner] = std::min(room[corner], 2 * length(corner, source));
    }
  }

  void measure_batch(std::size_t first, std::size_t size, unsigned threads) {
    std::vector<Sources> sources;
    for (std::vector<double> room = nearest_; sources.size() < size;) {
      if (!sources.empty()) keep_away(sources.back(), room);
      sources.push_back(choose(first + sources.size(), room));
    }
    std::vector<std::vector<double>> found(size);
    parallel_for(size, threads,
                 [&](unsigned /*worker*/, std::size_t i) { found[i] = measure(sources[i]); });
    for (std::size_t i = 0; i < size; ++i) sample_detours(sources[i], found[i]);
    for (std::size_t corner = 0; corner < nearest_.size(); ++corner) {
      for (std::size_t i = 0; i < size; ++i) {
        distances_[count_ * corner + first + i] =
            static_cast<float>(found[i][corner] / graph_.landmark_unit);
        nearest_[corner] = std::min(nearest_[corner], found[i][corner]);
      }
    }
    // A corner that no taut route passes is not yet measured, and must not be chosen for that.
    std::ranges::replace(nearest_, infinity, 0.0);
  }

  void sample_detours(const Sources& sources, const std::vector<double>& found) {
    for (std::uint32_t corner = 0; corner < found.size(); corner += found.size() / 64 + 1) {
      if (found[corner] == infinity) continue;
      const std::uint32_t source = sources.corners[mesh_.part_of_corner(corner)];
      const double straight = source == no_id ? 0 : length(source, corner);
      if (straight > 0) detours_.push_back(std::max(found[corner] / straight - 1, 1e-6));
    }
  }

  static double median(std::vector<double> sample) {
    std::ranges::sort(sample);
    return sample[sample.size() / 2];
  }

  double typical_length() const {
    std::vector<double> sample = {0};
    for (std::size_t arc = 0; arc < graph_.lengths.size(); arc += graph_.lengths.size() / 256 + 1) {
      sample.push_back(graph_.lengths[arc]);
    }
    return median(std::move(sample));
  }

  std::vector<double> measure(const Sources& sources) const {
    std::vector<double> known(mesh_.corners.size(), infinity);
    Labels<double> labels(2 * mesh_.corners.size());
    const auto queue = std::make_unique<BucketQueue<double>>(typical_length() / 2 + 1e-300);
    BestFirst search{labels, *queue};
    Sweep<Geometry> sweep = sweep_;
    const auto see = [&](std::uint32_t edge) {
      const std::uint32_t corner = mesh_.edges[edge].corner;
      known[corner] = Geometry::length(sweep.root().at, sweep.site_of_corner(corner).at);
      sweep.for_each_turn(edge, [&](std::uint32_t turn) { search.start(turn, known[corner]); });
    };
    CornerVisitor<Geometry, decltype(see)> visitor{{}, see};
    if (sources.outpost) sweep.from_site(sources.outpost->site, sources.outpost->faces, visitor);
    std::vector<std::uint32_t> faces;
    for (const std::uint32_t source : sources.corners) {
      if (source == no_id) continue;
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
  // Sums are rounded up, so that a chain of them cannot drift below the truth.
  void add_last_hops(std::uint32_t from, std::span<const std::uint32_t> corners) {
    const float* before = &distances_[count_ * from];
    for (const std::uint32_t corner : corners) {
      const auto step = static_cast<float>(length(from, corner) / graph_.landmark_unit);
      float* after = &distances_[count_ * corner];
      for (std::size_t i = 0; i < count_; ++i) {
        const float sum = (before[i] + step) * (1 + 0x1p-22F);
        after[i] = sum < after[i] ? sum : after[i];
      }
    }
  }

  const LaidMesh<Geometry>& laid_;
  Sweep<Geometry> sweep_;
  const Mesh& mesh_;
  CornerGraph& graph_;
  std::size_t count_;
  std::vector<Anchor<Geometry>> outposts_;
  std::vector<double> nearest_;
  std::vector<double> detours_;
  std::vector<float> distances_;
};

}  // namespace beeway
