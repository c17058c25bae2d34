#pragma once

#include <vector>

#include "beeway/surface.h"
#include "geometry/space.h"

namespace beeway {

/// Builds a route's path without the points at which it runs straight on.
class PathBuilder {
 public:
  PathBuilder(SurfaceRoute& route, double rounding)
      : path_{route.path}, link_steps_{route.link_steps}, rounding_{8 * rounding} {}

  void walk_to(const Point3& point) {
    if (!path_.empty() && path_.back() == point) return;
    if (path_.size() > fixed_ && is_on_way(path_.back(), path_[path_.size() - 2], point)) {
      path_.back() = point;
    } else {
      path_.push_back(point);
    }
  }

  void link_to(const Point3& point) {
    link_steps_.push_back(path_.size() - 1);
    path_.push_back(point);
    fixed_ = path_.size();
  }

 private:
  bool is_on_way(const Point3& point, const Point3& from, const Point3& to) const {
    const Point3 aside = cross(point - from, to - from);
    return dot(aside, aside) <= rounding_ * rounding_ * dot(to - from, to - from);
  }

  std::vector<Point3>& path_;
  std::vector<std::size_t>& link_steps_;
  double rounding_;
  std::size_t fixed_ = 1;  // So many points at the front must stay.
};

}  // namespace beeway
