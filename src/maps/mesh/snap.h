#pragma once

#include <optional>

#include "maps/mesh/anchor.h"
#include "maps/mesh/flat_mesh.h"

namespace beeway {

/// Finds free points near blocked ones.
class Snapper {
 public:
  /// `state` is the mesh of `flat`, or a copy of it with other doors closed.
  Snapper(const FlatMesh& flat, const Mesh& state) : flat_(flat), state_(state) {}

  /// A point of the face within rounding of `point`, which was computed to lie on `edge`.
  std::optional<Point> settle(Point point, std::uint32_t edge) const;

  /// Moves a blocked end to the nearest free point within `limit`, if there is one.
  void snap(Anchor<Plane>& end, double limit) const;

  /// Moves whichever ends are blocked as little in all as leaves the two connected. Where no such
  /// move is within `limit`, each goes to its nearest free point.
  void snap(Anchor<Plane>& from, Anchor<Plane>& to, double limit) const;

 private:
  struct Landing {
    std::uint32_t part;
    Point point;
    double distance;
  };

  std::vector<Landing> landings(const Anchor<Plane>& end, double limit) const;
  double wider(double radius, double limit) const;
  void move(Anchor<Plane>& end, Point point) const;

  const FlatMesh& flat_;
  const Mesh& state_;
};

}  // namespace beeway
