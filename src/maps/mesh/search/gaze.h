#pragma once

#include <vector>

#include "maps/mesh/search/anchor.h"

namespace beeway {

/// Follows one straight line through a mesh, as a sweep of only the cones that hold it.
template <class Geometry>
class Gaze {
 public:
  using Cone = typename Sweep<Geometry>::Cone;

  explicit Gaze(Sweep<Geometry>& sweep) : sweep_(sweep) {}

  /// Whether the segment from a free place to any other is a legal route.
  bool sees(const Anchor<Geometry>& from, const Anchor<Geometry>& to) {
    target_ = &to;
    seen_ = false;
    walls_.clear();
    stop_.site = from.site;
    for (const Anchor<Geometry>* eye = &from; !seen_; eye = &stop_) {
      if (eye->shares_face(to)) return true;
      grazed_ = no_id;
      sweep_.from_site(eye->site, eye->faces, *this);
      if (grazed_ == no_id) break;
      sweep_.mesh().faces_at(grazed_, stop_.faces);
    }
    return seen_;
  }

  /// After a blocked view: the last corner that the line touched, or else its start,
  const typename Geometry::Site& last_stop() const { return stop_.site; }
  /// and the walls that it met. It ends on the furthest of these.
  const std::vector<std::uint32_t>& walls() const { return walls_; }

  bool enter(const Cone& cone) {
    if (seen_ || !sweep_.spans(cone, target_->site)) return false;
    seen_ = target_->lies_in(sweep_.mesh().face_of_edge[cone.edge]);
    return !seen_;
  }

  void corner(std::uint32_t edge) {
    const Geometry& geometry = sweep_.geometry();
    const auto site = geometry.site(sweep_.mesh().edges[edge].vertex);
    if (geometry.turn(sweep_.root(), target_->site, site) != 0) return;
    if (!geometry.is_between(stop_.site, site, target_->site)) return;
    grazed_ = sweep_.mesh().edges[edge].corner;
    stop_.site = site;
  }

  void wall(const Cone& cone) {
    if (sweep_.spans(cone, target_->site)) walls_.push_back(cone.edge);
  }

 private:
  Sweep<Geometry>& sweep_;
  const Anchor<Geometry>* target_ = nullptr;
  Anchor<Geometry> stop_;
  std::uint32_t grazed_ = no_id;
  bool seen_ = false;
  std::vector<std::uint32_t> walls_;
};

}  // namespace beeway
