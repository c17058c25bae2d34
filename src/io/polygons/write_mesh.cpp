#include "io/polygons/polygon_formats.h"
#include "io/spelling.h"
#include "maps/mesh/shapes/laid_mesh.h"

namespace beeway {
namespace {

// Counter-clockwise round each vertex, with -1 for each gap.
std::vector<std::vector<std::int64_t>> faces_round_vertices(
    const Mesh& mesh, const std::vector<std::int64_t>& face_numbers) {
  std::vector<std::vector<std::int64_t>> faces(mesh.vertex_count);
  std::vector<bool> listed(mesh.edges.size());
  for (const bool from_walls : {true, false}) {
    for (std::uint32_t first = 0; first < mesh.edges.size(); ++first) {
      if (listed[first] || (mesh.edges[first].twin == no_id) != from_walls ||
          face_numbers[mesh.face_of_edge[first]] < 0) {
        continue;
      }
      std::vector<std::int64_t>& round = faces[mesh.edges[first].vertex];
      for (auto edge = first; edge != no_id && !listed[edge];
           edge = mesh.edges[mesh.previous(edge)].twin) {
        listed[edge] = true;
        round.push_back(face_numbers[mesh.face_of_edge[edge]]);
      }
      if (from_walls) round.push_back(-1);
    }
  }
  return faces;
}

}  // namespace

std::string write_mesh(const FlatMesh& flat) {
  const Mesh& mesh = flat.mesh;
  std::vector<std::int64_t> face_numbers(mesh.face_count());
  std::int64_t free_faces = 0;
  for (std::uint32_t face = 0; face < mesh.face_count(); ++face) {
    face_numbers[face] = mesh.part_of_face(face) == no_id ? -1 : free_faces++;
  }
  std::string out = "mesh\n2\n";
  put_whole(out, mesh.vertex_count);
  put_whole(out += ' ', free_faces);
  const auto round = faces_round_vertices(mesh, face_numbers);
  for (std::uint32_t vertex = 0; vertex < mesh.vertex_count; ++vertex) {
    put_number(out += '\n', flat.points[vertex].x);
    put_number(out += ' ', flat.points[vertex].y);
    put_whole(out += ' ', std::ssize(round[vertex]));
    for (const std::int64_t face : round[vertex]) put_whole(out += ' ', face);
  }
  for (std::uint32_t face = 0; face < mesh.face_count(); ++face) {
    if (face_numbers[face] < 0) continue;
    put_whole(out += '\n', std::ssize(mesh.edges_of(face)));
    // A neighbour belongs to the edge that ends at its vertex.
    for (const Mesh::Edge& edge : mesh.edges_of(face))
      put_whole(out += ' ', mesh.edges[edge.next].vertex);
    for (const Mesh::Edge& edge : mesh.edges_of(face)) {
      put_whole(out += ' ', edge.twin == no_id ? -1 : face_numbers[mesh.face_of_edge[edge.twin]]);
    }
  }
  return out + '\n';
}

}  // namespace beeway
