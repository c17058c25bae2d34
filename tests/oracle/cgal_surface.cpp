#include "oracle/cgal_surface.h"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Surface_mesh.h>
#include <CGAL/Surface_mesh_shortest_path.h>

#include <limits>
#include <stdexcept>

#include "base/stopwatch.h"

namespace beeway::oracle {

CgalDistances cgal_distances(std::span<const Point3> vertices,
                             std::span<const std::array<std::uint32_t, 3>> triangles,
                             const FacePoint& start, std::span<const FacePoint> goals) {
  using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
  using Mesh = CGAL::Surface_mesh<Kernel::Point_3>;
  using Paths =
      CGAL::Surface_mesh_shortest_path<CGAL::Surface_mesh_shortest_path_traits<Kernel, Mesh>>;
  using Vertex = Mesh::Vertex_index;

  Mesh mesh;
  for (const Point3& vertex : vertices) mesh.add_vertex({vertex.x, vertex.y, vertex.z});
  for (const auto& [a, b, c] : triangles) {
    if (mesh.add_face(Vertex{a}, Vertex{b}, Vertex{c}) == Mesh::null_face()) {
      throw std::invalid_argument{"CGAL takes only manifold meshes"};
    }
  }
  // CGAL lists a face's corners from the source of its half-edge.
  const auto weights_of = [&](const FacePoint& point) {
    const Vertex first = mesh.source(mesh.halfedge(Mesh::Face_index{point.face}));
    std::size_t shift = 0;
    while (Vertex{triangles[point.face][shift]} != first) ++shift;
    return Paths::Barycentric_coordinates{point.weights[shift], point.weights[(shift + 1) % 3],
                                          point.weights[(shift + 2) % 3]};
  };

  CgalDistances found;
  Paths paths{mesh};
  const Stopwatch watch;
  paths.add_source_point(Mesh::Face_index{start.face}, weights_of(start));
  for (const FacePoint& goal : goals) {
    const double length =
        paths.shortest_distance_to_source_points(Mesh::Face_index{goal.face}, weights_of(goal))
            .first;
    found.to_goals.push_back(length < 0 ? std::numeric_limits<double>::infinity() : length);
  }
  found.seconds = watch.seconds();
  return found;
}

}  // namespace beeway::oracle
