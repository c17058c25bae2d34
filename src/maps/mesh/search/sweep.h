#pragma once

#include <span>
#include <vector>

#include "maps/mesh/corners.h"

namespace beeway {

/// The visibility sweep: from a root, pushes cones across the faces and reports what they see.
///
/// A cone is bounded by rays through vertices, so each decision is one exact turn. It always has
/// some width, and sees what lies on its bounds as from just inside. That is why no line of sight
/// passes a gap of no width or changes sides along a thin wall. A bound sees no further than the
/// first corner on it: a straight route that grazes corners is a chain of sightings.
///
/// A visitor derives from `Visitor` and hides what it needs.
template <class Geometry>
class Sweep {
 public:
  using Site = typename Geometry::Site;

  /// A ray from the root through a site, or directly away from it.
  struct Ray {
    decltype(Site::at) at;
    std::uint32_t vertex;
    std::int16_t sign;    ///< 1 through the site, -1 away from it.
    std::uint16_t spent;  ///< Whether it has met a corner.
  };
  /// The part of the view between two rays, as it comes to an edge.
  struct Cone {
    Ray right;
    Ray left;
    std::uint32_t edge;
  };

  struct Visitor {
    /// Whether to follow a cone into the face of `cone.edge`.
    static bool enter(const Cone& /*cone*/) { return true; }
    /// The corner where `edge` starts is in sight. This may be said more than once.
    static void corner(std::uint32_t /*edge*/) {}
    /// A cone ends on the wall `cone.edge`.
    static void wall(const Cone& /*cone*/) {}
  };

  Sweep(const Mesh& mesh, const Geometry& geometry) : mesh_(&mesh), geometry_(geometry) {}

  const Mesh& mesh() const { return *mesh_; }
  const Geometry& geometry() const { return geometry_; }
  const Site& root() const { return root_; }
  Site site_of_corner(std::uint32_t corner) const {
    return geometry_.site(mesh_->corners[corner].vertex);
  }

  /// 1 if `site` is to the left of the ray's line, -1 to the right, 0 on it.
  [[gnu::always_inline]] int side(const Ray& ray, const Site& site) const {
    return ray.sign * geometry_.turn(root_, {ray.at, ray.vertex}, site);
  }
  /// Whether `site` lies in the cone's directions, bounds included.
  bool spans(const Cone& cone, const Site& site) const {
    return side(cone.right, site) >= 0 && side(cone.left, site) <= 0;
  }

  /// Calls `take(turn)` for each way that a route from the root can bend round a sighted corner.
  template <class Take>
  void for_each_turn(std::uint32_t edge, Take take) const {
    const std::uint32_t number = mesh_->edges[edge].corner;
    const Mesh::Corner& corner = mesh_->corners[number];
    const Site site = geometry_.site(corner.vertex);
    const int ahead = geometry_.turn(root_, site, geometry_.site(corner.ahead));
    const int behind = geometry_.turn(root_, site, geometry_.site(corner.behind));
    if (ahead * behind < 0) return;
    if (ahead + behind != 0)
      return take(turn_at(number, ahead + behind > 0 ? left_side : right_side));
    // The tip of a thin wall, reached along one of its sides or head on.
    if (!geometry_.is_between(root_, site, geometry_.site(corner.ahead))) {
      return take(turn_at(number, edge == corner.first_edge ? left_side : right_side));
    }
    take(turn_at(number, left_side));
    take(turn_at(number, right_side));
  }

  /// Looks all round from a site that lies in each of `faces`.
  template <class Visit>
  void from_site(const Site& site, std::span<const std::uint32_t> faces, Visit& visitor) {
    begin(site);
    const auto faces_root = [&](std::uint32_t edge) {
      return geometry_.turn(root_, site_of(edge), site_of(mesh_->edges[edge].next)) > 0;
    };
    for (const std::uint32_t face : faces) {
      const std::uint32_t last = mesh_->first_edge_of_face[face + 1];
      bool earlier = faces_root(last - 1);
      for (std::uint32_t edge = mesh_->first_edge_of_face[face]; edge < last; ++edge) {
        const bool far = faces_root(edge);
        if (far || earlier) report(edge, visitor);
        if (far) leave({ray_to(edge), ray_to(mesh_->edges[edge].next), edge}, visitor);
        earlier = far;
      }
    }
    run(visitor);
  }

  /// Looks from a corner in every direction that a route bending there can leave by.
  template <class Visit>
  void from_turn(std::uint32_t turn, Visit& visitor) {
    const Mesh::Corner& corner = mesh_->corners[corner_of(turn)];
    const bool left = side_of(turn) == left_side;
    fan_out(turn, geometry_.site(left ? corner.ahead : corner.behind), visitor);
  }

  /// The same, in just the directions that are taut for a route coming from `parent`.
  template <class Visit>
  void from_turn(std::uint32_t turn, const Site& parent, Visit& visitor) {
    const Mesh::Corner& corner = mesh_->corners[corner_of(turn)];
    const Site wall = geometry_.site(side_of(turn) == left_side ? corner.behind : corner.ahead);
    // Straight on along the wall would be a cone of no width.
    if (geometry_.turn(geometry_.site(corner.vertex), parent, wall) == 0) {
      return from_turn(turn, visitor);
    }
    fan_out(turn, parent, visitor);
  }

  /// Follows a cone that a visitor declined earlier.
  template <class Visit>
  void resume(const Site& root, const Cone& cone, Visit& visitor) {
    begin(root);
    cross(cone, visitor);
    run(visitor);
  }

 private:
  void begin(const Site& root) {
    root_ = root;
    stack_.clear();
  }

  Site site_of(std::uint32_t edge) const { return geometry_.site(mesh_->edges[edge].vertex); }

  Ray ray_to(std::uint32_t edge) const {
    const Site site = site_of(edge);
    return {site.at, site.vertex, 1, mesh_->edges[edge].corner != no_id};
  }

  template <class Visit>
  void report(std::uint32_t edge, Visit& visitor) const {
    if (mesh_->edges[edge].corner != no_id) visitor.corner(edge);
  }

  template <class Visit>
  void graze(Ray& ray, std::uint32_t edge, Visit& visitor) const {
    if (ray.spent || mesh_->edges[edge].corner == no_id) return;
    ray.spent = 1;
    visitor.corner(edge);
  }

  // Sends a cone out of its face through `cone.edge`.
  template <class Visit>
  void leave(Cone cone, Visit& visitor) {
    const std::uint32_t twin = mesh_->edges[cone.edge].twin;
    if (twin == no_id) return visitor.wall(cone);
    cone.edge = twin;
    stack_.push_back(cone);
  }

  // From the wall on the turn's side, round to the ray that points away from `origin`.
  template <class Visit>
  void fan_out(std::uint32_t turn, const Site& origin, Visit& visitor) {
    const auto& edges = mesh_->edges;
    const Mesh::Corner& corner = mesh_->corners[corner_of(turn)];
    begin(geometry_.site(corner.vertex));
    rim_.clear();
    for (std::uint32_t spoke = corner.first_edge; spoke != no_id;) {
      std::uint32_t edge = edges[spoke].next;
      for (; edges[edge].next != spoke; edge = edges[edge].next) rim_.push_back(edge);
      spoke = edges[edge].twin;
    }
    const bool left = side_of(turn) == left_side;
    if (left) std::ranges::reverse(rim_);
    report(left ? edges[rim_[0]].next : rim_[0], visitor);
    Ray limit = {origin.at, origin.vertex, -1, 0};
    for (const std::uint32_t edge : rim_) {
      const std::uint32_t outer = left ? edge : edges[edge].next;
      const int room = side(limit, site_of(outer)) * (left ? 1 : -1);
      if (room > 0) report(outer, visitor);
      if (room == 0) graze(limit, outer, visitor);
      const Ray bound = room > 0 ? ray_to(outer) : limit;
      leave(left ? Cone{bound, ray_to(edges[edge].next), edge} : Cone{ray_to(edge), bound, edge},
            visitor);
      if (room <= 0) break;
    }
    run(visitor);
  }

  template <class Visit>
  void run(Visit& visitor) {
    while (!stack_.empty()) {
      const Cone cone = stack_.back();
      stack_.pop_back();
      if (visitor.enter(cone)) cross(cone, visitor);
    }
  }

  // On the sphere every cone closes to a point opposite its root, and no shortest line passes it.
  bool holds_antipode(std::uint32_t entry) const {
    for (auto edge = mesh_->edges[entry].next; edge != entry; edge = mesh_->edges[edge].next) {
      if (geometry_.turn(root_, site_of(edge), site_of(mesh_->edges[edge].next)) > 0) return false;
    }
    return true;
  }

  // Takes a cone across faces for as long as its leftmost part goes on, stacking the other parts.
  // The entry edge starts at the cone's left, so a face's vertices come from right to left.
  template <class Visit>
  void cross(Cone cone, Visit& visitor) {
    const Mesh::Edge* edges = mesh_->edges.data();
    do {
      const std::uint32_t entry = cone.edge;
      if constexpr (!Geometry::is_flat) {
        // No face spans a quarter of the globe.
        if (dot(root_.at, site_of(entry).at) < 0 && holds_antipode(entry)) return;
      }
      std::uint32_t edge = edges[entry].next;
      std::uint32_t next = edges[edge].next;
      for (; next != entry; edge = next, next = edges[next].next) {
        const int position = side(cone.right, site_of(next));
        if (position > 0) break;
        if (position == 0) graze(cone.right, next, visitor);
      }
      for (; next != entry; edge = next, next = edges[next].next) {
        const int position = side(cone.left, site_of(next));
        if (position == 0) graze(cone.left, next, visitor);
        if (position >= 0) break;
        report(next, visitor);
        const Ray divider = ray_to(next);
        leave({cone.right, divider, edge}, visitor);
        cone.right = divider;
      }
      cone.edge = edges[edge].twin;
      if (cone.edge == no_id) return visitor.wall(Cone{cone.right, cone.left, edge});
    } while (visitor.enter(cone));
  }

  const Mesh* mesh_;
  Geometry geometry_;
  Site root_;
  std::vector<Cone> stack_;
  std::vector<std::uint32_t> rim_;
};

}  // namespace beeway
