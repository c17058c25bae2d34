#pragma once

#include <cstdint>
#include <vector>

#include "geometry/box_tree.h"
#include "maps/mesh/mesh.h"
#include "maps/mesh/surface/triangle_soup.h"

namespace beeway {

/// A place on a surface with the faces that hold it: several on an edge, none if it is blocked.
struct SurfaceSite {
  Point3 at;
  std::vector<std::uint32_t> faces;
  double moved = 0;  ///< How far it was snapped.

  bool is_free() const { return !faces.empty(); }
};

/// A mesh of triangles laid in space. Face f has the half-edges 3f, 3f + 1 and 3f + 2. Faces that
/// meet only at a point have a vertex each there.
struct SurfaceMesh {
  /// A half-edge's face, laid flat: the edge runs from the origin along x, with the apex above it.
  struct Unfolding {
    double length;
    double per_length;
    Point apex;
  };
  /// Whether a shortest route can turn at a vertex.
  enum class Bend : std::uint32_t {
    never,
    saddle,   ///< Its faces close round it in more than a full turn.
    rim,      ///< Its faces span more than a half turn from one open edge to another.
    any_way,  ///< It is on a branching edge, so its faces have no one order.
  };
  /// The half-edges that leave a vertex, counter-clockwise from its open edge if it has one.
  struct Fan {
    double angle;
    std::uint32_t first;  ///< In `fan_edges`.
    Bend bend;
  };

  Mesh mesh;
  Array<Point3> points;
  Array<Unfolding> unfoldings;
  /// Where an edge has three or more faces, or two that cannot be wound alike, its half-edges have
  /// no twins but form a cycle here. Any other is its own cycle. Empty if there is no such edge.
  Array<std::uint32_t> branches;
  Array<Fan> fans;  ///< With one more entry at the end.
  Array<std::uint32_t> fan_edges;
  Array<double> angle_of_edge;  ///< From the first edge of its fan.
  BoxTree face_boxes;           ///< As they are seen along `plan_axis`.
  int plan_axis = 2;
  double size = 0;
  /// Points this close together differ only by rounding.
  double rounding = 0;

  SurfaceMesh() = default;
  explicit SurfaceMesh(TriangleSoup soup);

  static std::uint32_t next(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
  static std::uint32_t previous(std::uint32_t edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }
  std::uint32_t tail(std::uint32_t edge) const { return mesh.edges[edge].vertex; }
  std::uint32_t head(std::uint32_t edge) const { return tail(next(edge)); }
  std::uint32_t vertex_count() const { return mesh.vertex_count; }
  std::uint32_t face_count() const { return mesh.face_count(); }
  Triangle3 corners(std::uint32_t face) const {
    return {points[tail(3 * face)], points[tail(3 * face + 1)], points[tail(3 * face + 2)]};
  }
  std::span<const std::uint32_t> fan_of(std::uint32_t vertex) const {
    return fan_edges.slice(fans[vertex].first, fans[vertex + 1].first);
  }
  bool is_open(std::uint32_t edge) const {
    return mesh.edges[edge].twin == no_id && (branches.empty() || branches[edge] == edge);
  }

  /// Calls `visit(half_edge)` for each other face on the same edge.
  template <class Visit>
  [[gnu::always_inline]] void for_each_across(std::uint32_t edge, Visit visit) const {
    std::uint32_t across = mesh.edges[edge].twin;
    const bool is_branch = across == no_id;
    if (is_branch) across = branches.empty() ? edge : branches[edge];
    for (; across != edge; across = is_branch ? branches[across] : edge) visit(across);
  }

  /// A point's distance along a half-edge, and from its line.
  Point beside(std::uint32_t edge, const Point3& point) const {
    const Point3 along = points[head(edge)] - points[tail(edge)];
    const Point3 offset = point - points[tail(edge)];
    return Point{dot(offset, along), norm(cross(offset, along))} * unfoldings[edge].per_length;
  }

  /// Calls `visit(face)` for at least the faces within `reach`, which the visitor may lower.
  template <class Visit>
  void for_each_near(const Point3& point, const double& reach, Visit visit) const {
    const Point seen = seen_along(plan_axis, point);
    Box window = Box{seen, seen}.grown(reach);
    face_boxes.search(window, [&](std::uint32_t face) {
      visit(face);
      window = Box{seen, seen}.grown(reach);
      return true;
    });
  }

  /// Puts `site` at the nearest point of the surface, unless that is further than `snap` and than
  /// a millionth of the size. Only faces of `part` count, if one is given.
  void land(const Point3& place, double snap, SurfaceSite& site, std::uint32_t part = no_id) const;

  void archive(Archive& archive);
};

}  // namespace beeway
