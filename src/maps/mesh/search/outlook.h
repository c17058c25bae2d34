#pragma once

#include <span>
#include <utility>
#include <vector>

#include "maps/mesh/search/anchor.h"
#include "maps/mesh/search/ellipse.h"
#include "maps/mesh/search/pockets.h"

namespace beeway {

/// Attaches one end of a route to the corner graph, a little at a time. On open ground a place sees
/// thousands of corners, but a route with a small detour can begin at only a few of them.
template <class Geometry>
class Outlook {
 public:
  /// A turn that a route from the end can make first. It may be listed more than once.
  struct Link {
    std::uint32_t turn;
    double distance;
  };

  Outlook(Sweep<Geometry>& sweep, const Pockets& pockets) : sweep_(sweep), pockets_(pockets) {}

  /// Finds the links of every route to `other` that is at most `detour` longer than the straight
  /// line, and perhaps more. `other` must outlive the calls of `widen`.
  void begin(const Anchor<Geometry>& end, const Anchor<Geometry>& other, double detour) {
    end_ = end.site;
    other_ = &other;
    links_.clear();
    waiting_.clear();
    Scout scout = scout_for(detour);
    sweep_.from_site(end_, end.faces, scout);
  }

  /// Adds the links for a larger detour.
  void widen(double detour) {
    if (is_whole()) return;
    Scout scout = scout_for(detour);
    std::swap(waiting_, resumed_);
    waiting_.clear();
    for (const Cone& cone : resumed_) {
      if (scout.enter(cone)) sweep_.resume(end_, cone, scout);
    }
  }

  std::span<const Link> links() const { return links_; }
  /// Whether no detour would add a link.
  bool is_whole() const { return waiting_.empty(); }

 private:
  using Cone = typename Sweep<Geometry>::Cone;

  struct Scout : Sweep<Geometry>::Visitor {
    Outlook& owner;
    Ellipse<Geometry> ellipse;

    [[gnu::always_inline]] bool enter(const Cone& cone) {
      const Mesh& mesh = owner.sweep_.mesh();
      if (owner.pockets_.is_dead_end(mesh, cone.edge, owner.other_->faces)) return false;
      const auto* points = owner.sweep_.geometry().points;
      const bool waits = lies_outside(ellipse.bearing(points[mesh.edges[cone.edge].vertex]), [&] {
        return ellipse.bearing(points[mesh.head(cone.edge)]);
      });
      if (waits) owner.waiting_.push_back(cone);
      return !waits;
    }

    void corner(std::uint32_t edge) {
      const Sweep<Geometry>& sweep = owner.sweep_;
      sweep.for_each_turn(edge, [&](std::uint32_t turn) {
        owner.links_.push_back(
            {turn, Geometry::length(owner.end_.at, sweep.site_of_corner(corner_of(turn)).at)});
      });
    }
  };

  Scout scout_for(double detour) {
    return {{}, *this, {sweep_.geometry(), end_.at, other_->site.at, detour}};
  }

  Sweep<Geometry>& sweep_;
  const Pockets& pockets_;
  typename Geometry::Site end_;
  const Anchor<Geometry>* other_ = nullptr;
  std::vector<Link> links_;
  std::vector<Cone> waiting_;
  std::vector<Cone> resumed_;
};

}  // namespace beeway
