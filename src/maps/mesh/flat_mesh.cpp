#include "maps/mesh/flat_mesh.h"

#include "base/archive.h"

namespace beeway {
namespace {

// 1 inside the face, 0 on its edge, -1 outside.
int side_of_face(const Mesh& mesh, const Plane& plane, std::uint32_t face, Point point) {
  int least = 1;
  for (auto edge = mesh.first_edge_of_face[face];
       least >= 0 && edge < mesh.first_edge_of_face[face + 1]; ++edge) {
    least = std::min(least, plane.turn({point}, plane.site(mesh.edges[edge].vertex),
                                       plane.site(mesh.head(edge))));
  }
  return least;
}

}  // namespace

bool FlatMesh::face_holds(std::uint32_t face, Point point) const {
  return side_of_face(mesh, plane(), face, point) >= 0;
}

void FlatMesh::locate(const Mesh& state, Point point, std::vector<std::uint32_t>& faces) const {
  faces.clear();
  const Plane geometry = plane();
  face_boxes.search({point, point}, [&](std::uint32_t face) {
    const int side = side_of_face(state, geometry, face, point);
    if (side >= 0 && state.part_of_face(face) != no_id) faces.push_back(face);
    return side <= 0;
  });
}

std::vector<Ring> FlatMesh::loops(const Mesh& state) const {
  std::vector<Ring> rings;
  for (const std::vector<std::uint32_t>& walls : state.wall_loops()) {
    if (is_frame(points[state.edges[walls[0]].vertex])) continue;
    Ring& ring = rings.emplace_back();
    for (const std::uint32_t wall : walls) ring.push_back(points[state.edges[wall].vertex]);
  }
  return rings;
}

void FlatMesh::archive(Archive& archive) {
  archive("mesh", mesh);
  archive("points", points);
  archive("crossings", crossings);
  archive("slack", slack);
  archive("face_boxes", face_boxes);
  archive("bounds", bounds);
  if (!archive.opening()) return;
  archive.require(points.size() == mesh.vertex_count && crossings.size() <= points.size(),
                  "points");
  archive.require_all(
      points, [](Point point) { return magnitude(point) < 0x1p200; }, "points");
  archive.require(face_boxes.size() == mesh.face_count(), "face_boxes");
}

}  // namespace beeway
