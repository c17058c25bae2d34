#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "maps/mesh/surface/window_search.h"

namespace beeway {

/// For each face, the windows in which it sees the nodes where a shortest route may turn. They
/// join any place to a route table without a search.
class Sightlines {
 public:
  /// A node that a place sees, and how far it is.
  struct Stop {
    Node node;
    std::uint32_t window;  ///< Or `no_id` if the two share a face.
    double cost;
  };

  Sightlines() = default;
  /// Each window's `trail` is the index of the window before it.
  Sightlines(const SurfaceMesh& surface, const std::vector<Window>& windows);

  /// Adds the nodes in sight beyond its faces for which `is_wanted(node, cost)`.
  template <class IsWanted>
  void add_turns(const SurfaceMesh& surface, const SurfaceSite& site, std::vector<Stop>& stops,
                 IsWanted is_wanted) const {
    for (const std::uint32_t face : site.faces) {
      for (std::uint32_t edge = 3 * face; edge < 3 * face + 3; ++edge) {
        const Point point = surface.beside(edge, site.at);
        const std::uint32_t end = first_of_edge_[edge + 1];
        for (std::uint32_t first = first_of_edge_[edge]; first < end; first += 64) {
          // Which windows reach the point is unpredictable, so they are sifted without a branch.
          std::uint64_t reaching = 0;
          for (std::uint32_t i = first; i < std::min(first + 64, end); ++i)
            reaching |= std::uint64_t{rays_[i].nearly_reaches(point)} << (i - first);
          for (; reaching != 0; reaching &= reaching - 1) {
            const std::uint32_t i = first + std::countr_zero(reaching);
            const double cost = rays_[i].length_through(point, rays_[i].crossing(point));
            if (is_wanted(trails_[i].root, cost)) stops.push_back({trails_[i].root, i, cost});
          }
        }
      }
    }
  }
  /// The points strictly between a place and its stop, from the place on.
  void list_crossings(const SurfaceMesh& surface, Point3 place, const Stop& stop,
                      std::vector<Point3>& points) const;

  void archive(Archive& archive, const SurfaceNetwork& surface);

 private:
  struct Trail {
    Node root;
    std::uint32_t edge;
    std::uint32_t before;
  };

  Array<std::uint32_t> first_of_edge_;
  Array<Rays> rays_;
  Array<Trail> trails_;
};

}  // namespace beeway
