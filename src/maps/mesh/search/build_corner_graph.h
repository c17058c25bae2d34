#pragma once

#include <algorithm>
#include <atomic>
#include <vector>

#include "base/parallel.h"
#include "maps/mesh/search/corner_landmarks.h"

namespace beeway {

/// Sweeps from turns, one after another, and keeps what each of them sees.
template <class Geometry>
class Sightings : public Sweep<Geometry>::Visitor {
 public:
  Sightings(const Mesh& mesh, const Geometry& geometry) : sweep_(mesh, geometry) {}

  void look_from(std::uint32_t turn) {
    if (sweep_.mesh().is_corner(corner_of(turn))) sweep_.from_turn(turn, *this);
    sort_arcs(turn);
    first.push_back(static_cast<std::uint32_t>(heads.size()));
    last_hops.first.push_back(static_cast<std::uint32_t>(last_hops.corners.size()));
  }

  bool enter(const typename Sweep<Geometry>::Cone& /*cone*/) {
    ++faces_crossed;
    return true;
  }

  void corner(std::uint32_t edge) {
    const std::size_t before = heads.size();
    sweep_.for_each_turn(edge, [&](std::uint32_t turn) { heads.push_back(turn); });
    if (heads.size() == before) last_hops.corners.push_back(sweep_.mesh().edges[edge].corner);
  }

  std::size_t faces_crossed = 0;
  std::vector<std::uint32_t> first = {0};
  std::vector<std::uint32_t> heads;
  LastHops last_hops;

 private:
  void sort_arcs(std::uint32_t turn) {
    const Geometry& geometry = sweep_.geometry();
    const Mesh::Corner& corner = sweep_.mesh().corners[corner_of(turn)];
    const bool left = side_of(turn) == left_side;
    const auto root = geometry.site(corner.vertex);
    const auto wall = geometry.site(left ? corner.behind : corner.ahead);
    const auto nearer_the_wall = [&](std::uint32_t a, std::uint32_t b) {
      if (corner_of(a) == corner_of(b)) return a < b;
      const auto a_site = sweep_.site_of_corner(corner_of(a));
      const auto b_site = sweep_.site_of_corner(corner_of(b));
      if (const int order = geometry.turn(root, a_site, b_site)) return (order < 0) == left;
      // From a thin wall's tip the first and last arcs can be opposite.
      return geometry.is_between(a_site, root, b_site) ? geometry.is_between(wall, root, b_site)
                                                       : a < b;
    };
    std::sort(heads.begin() + first.back(), heads.end(), nearer_the_wall);
    heads.erase(std::unique(heads.begin() + first.back(), heads.end()), heads.end());
  }

  Sweep<Geometry> sweep_;
};

template <class Geometry>
class CornerGraphBuilder {
 public:
  CornerGraphBuilder(const LaidMesh<Geometry>& laid, const GraphBudget& budget)
      : laid_(laid),
        sweep_(laid.mesh, laid.geometry()),
        turns_(static_cast<std::uint32_t>(2 * laid.mesh.corners.size())),
        budget_(budget) {}

  CornerGraph run(unsigned threads, const Progress& progress) {
    if (!sample_fits()) return {};
    batches_.assign((turns_ + batch_size - 1) / batch_size, {sweep_.mesh(), sweep_.geometry()});
    parallel_for(batches_.size(), threads,
                 [&](unsigned /*worker*/, std::size_t batch) { look(batch); });
    if (is_over_budget()) return {};
    CornerGraph graph = join_batches();
    if (turns_ > 0 && budget_.landmarks > 0 && last_hop_count_ <= budget_.last_hops) {
      LandmarkPlacer<Geometry>(laid_, graph, budget_.landmarks).run(last_hops_, threads, progress);
    }
    return graph;
  }

 private:
  static constexpr std::uint32_t batch_size = 1024;

  bool is_over_budget() const {
    return faces_crossed_ > budget_.faces_crossed || arc_count_ > budget_.arcs;
  }

  // Judges by one turn in 101, so that a graph that will not fit wastes little time.
  bool sample_fits() const {
    constexpr std::uint32_t stride = 101;
    Sightings<Geometry> sample(sweep_.mesh(), sweep_.geometry());
    for (std::uint32_t turn = stride / 2; turn < turns_; turn += stride) {
      sample.look_from(turn);
      if (sample.faces_crossed > budget_.faces_crossed / stride ||
          sample.heads.size() > budget_.arcs / stride) {
        return false;
      }
    }
    return true;
  }

  void look(std::size_t batch) {
    Sightings<Geometry> seen(sweep_.mesh(), sweep_.geometry());
    const auto first = static_cast<std::uint32_t>(batch * batch_size);
    for (std::uint32_t turn = first; turn < std::min(first + batch_size, turns_); ++turn) {
      seen.look_from(turn);
      if (faces_crossed_ + seen.faces_crossed > budget_.faces_crossed) break;
      if (arc_count_ + seen.heads.size() > budget_.arcs) break;
    }
    faces_crossed_ += seen.faces_crossed;
    arc_count_ += seen.heads.size();
    last_hop_count_ += seen.last_hops.corners.size();
    if (last_hop_count_ > budget_.last_hops) seen.last_hops = {};
    batches_[batch] = seen;  // A copy has no spare capacity.
  }

  CornerGraph join_batches() {
    std::vector<std::uint32_t> first = {0};
    std::vector<std::uint32_t> heads;
    std::vector<double> lengths;
    first.reserve(turns_ + 1);
    heads.reserve(arc_count_);
    lengths.reserve(arc_count_);
    for (Sightings<Geometry>& batch : batches_) {
      for (std::size_t row = 0; row + 1 < batch.first.size(); ++row) {
        const auto from =
            sweep_.site_of_corner(corner_of(static_cast<std::uint32_t>(first.size() - 1)));
        for (auto arc = batch.first[row]; arc < batch.first[row + 1]; ++arc) {
          heads.push_back(batch.heads[arc]);
          lengths.push_back(
              sweep_.geometry().length(from.at, sweep_.site_of_corner(corner_of(heads.back())).at));
        }
        first.push_back(static_cast<std::uint32_t>(heads.size()));
      }
      last_hops_.push_back(std::move(batch.last_hops));
    }
    batches_.clear();
    return {std::move(first), std::move(heads), std::move(lengths), Pockets(laid_.mesh)};
  }

  const LaidMesh<Geometry>& laid_;
  Sweep<Geometry> sweep_;
  std::uint32_t turns_;
  GraphBudget budget_;
  std::vector<Sightings<Geometry>> batches_;
  std::vector<LastHops> last_hops_;
  std::atomic<std::size_t> faces_crossed_ = 0;
  std::atomic<std::size_t> arc_count_ = 0;
  std::atomic<std::size_t> last_hop_count_ = 0;
};

/// Sweeps from every turn. The graph does not exist if it would go beyond the budget.
template <class Geometry>
CornerGraph build_corner_graph(const LaidMesh<Geometry>& laid, const GraphBudget& budget,
                               unsigned threads, const Progress& progress = {}) {
  return CornerGraphBuilder<Geometry>(laid, budget).run(threads, progress);
}

}  // namespace beeway
