#include "maps/mesh/shapes/laid_mesh.h"

#include "base/archive.h"
#include "geometry/sphere.h"

namespace beeway {
namespace {

// 1 inside the face, 0 on its edge, -1 outside.
template <class Geometry>
int side_of_face(const Mesh& mesh, const Geometry& geometry, std::uint32_t face,
                 typename Geometry::Position point) {
  int least = 1;
  for (auto edge = mesh.first_edge_of_face[face];
       least >= 0 && edge < mesh.first_edge_of_face[face + 1]; ++edge) {
    least = std::min(least, geometry.turn({point}, geometry.site(mesh.edges[edge].vertex),
                                          geometry.site(mesh.head(edge))));
  }
  return least;
}

}  // namespace

template <class Geometry>
bool LaidMesh<Geometry>::face_holds(std::uint32_t face, Position point) const {
  return side_of_face(mesh, geometry(), face, point) >= 0;
}

template <class Geometry>
void LaidMesh<Geometry>::locate(const Mesh& state, Position point,
                                std::vector<std::uint32_t>& faces) const {
  faces.clear();
  face_boxes.search({point, point}, [&](std::uint32_t face) {
    const int side = side_of_face(state, geometry(), face, point);
    if (side >= 0 && state.part_of_face(face) != no_id) faces.push_back(face);
    return side <= 0;
  });
}

template <class Geometry>
bool LaidMesh<Geometry>::is_free(Position point) const {
  std::vector<std::uint32_t> faces;
  locate(mesh, point, faces);
  return !faces.empty();
}

template <class Geometry>
auto LaidMesh<Geometry>::loops(const Mesh& state) const -> std::vector<std::vector<Position>> {
  std::vector<std::vector<Position>> rings;
  for (const std::vector<std::uint32_t>& walls : state.wall_loops()) {
    if (Geometry::is_on_rim(points[state.edges[walls[0]].vertex])) continue;
    auto& ring = rings.emplace_back();
    for (const std::uint32_t wall : walls) ring.push_back(points[state.edges[wall].vertex]);
  }
  return rings;
}

template <class Geometry>
void LaidMesh<Geometry>::archive(Archive& archive) {
  archive("mesh", mesh);
  archive("points", points);
  archive("crossings", crossings);
  archive("slack", slack);
  archive("face_boxes", face_boxes);
  archive("bounds", bounds);
  if (!archive.opening()) return;
  archive.require(points.size() == mesh.vertex_count && crossings.size() <= points.size(),
                  "points");
  archive.require_all(points, [](Position point) { return dot(point, point) < 0x1p400; }, "points");
  const auto is_sound = [](const auto& lines) {
    return dot(lines.a, lines.a) + dot(lines.b, lines.b) + dot(lines.c, lines.c) +
               dot(lines.d, lines.d) <
           0x1p400;
  };
  archive.require_all(crossings, is_sound, "crossings");
  archive.require(slack >= 0 && slack < 0x1p200, "slack");
  // Sweeps end because every face is convex.
  const auto turns_left = [&, laid = geometry()](const Mesh::Edge& edge) {
    return laid.turn(laid.site(mesh.edges[edge.next].vertex), laid.site(mesh.head(edge.next)),
                     laid.site(edge.vertex)) > 0;
  };
  archive.require_all(mesh.edges, turns_left, "points");
  archive.require(face_boxes.size() == mesh.face_count(), "face_boxes");
}

template struct LaidMesh<Plane>;
template struct LaidMesh<Sphere>;

}  // namespace beeway
