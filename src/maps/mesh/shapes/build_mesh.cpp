#include <algorithm>
#include <bit>

#include "geometry/hilbert.h"
#include "geometry/sphere.h"
#include "maps/mesh/corners.h"
#include "maps/mesh/shapes/ground.h"
#include "maps/mesh/shapes/laid_mesh.h"

namespace beeway {
namespace {

// Merges an arrangement's free triangles into convex faces, and copies those into a mesh.
template <class Geometry>
class FaceBuilder {
 public:
  using Position = typename Geometry::Position;

  FaceBuilder(const Chains& boundaries, const ArrangementOf<Geometry>& arrangement)
      : boundaries_(boundaries),
        triangles_(arrangement.triangulation()),
        geometry_(triangles_.geometry()),
        ground_(classify_ground(boundaries, arrangement)),
        edge_count_(static_cast<std::uint32_t>(triangles_.edges().size())) {}

  LaidMesh<Geometry> run() {
    merge_triangles();
    LaidMesh<Geometry> laid;
    copy_faces(copy_vertices(laid), laid.mesh);
    add_doors(laid.mesh);
    return laid;
  }

  const std::vector<Point>& hairlines() const { return ground_.hairlines; }

 private:
  // A sweep reads most of each face that it crosses, so very large faces would slow it.
  static constexpr int max_face_sides = 12;

  // Whether the face would be strictly convex where `edge` starts, were the edge removed.
  bool stays_convex(std::uint32_t edge) const {
    return geometry_.turn(geometry_.site(triangles_.origin(edge)),
                          geometry_.site(triangles_.head(next_[edge ^ 1])),
                          geometry_.site(triangles_.origin(previous_[edge]))) > 0;
  }

  // On the sphere a face also stays within 37 degrees of the edge, far from its own antipode.
  bool stays_small(std::uint32_t edge) const {
    int sides = 0;
    for (const std::uint32_t half : {edge, edge ^ 1}) {
      for (std::uint32_t other = next_[half]; other != half; other = next_[other], ++sides) {
        if (!Geometry::is_flat && dot(geometry_.points[triangles_.origin(edge)],
                                      geometry_.points[triangles_.origin(other)]) < 0.8) {
          return false;
        }
      }
    }
    return sides <= max_face_sides;
  }

  // Long edges go first, as they are the ones that sweeps would cross most often.
  void merge_triangles() {
    next_.assign(edge_count_, no_id);
    previous_.assign(edge_count_, no_id);
    std::vector<std::uint64_t> removable;
    for (std::uint32_t edge = 0; edge < edge_count_; ++edge) {
      if (ground_.kind[edge] == Ground::blocked) continue;
      next_[edge] = triangles_.next(edge);
      previous_[next_[edge]] = edge;
      if (edge % 2 == 1 || !ground_.is_passable(edge) || !ground_.doors_along(edge).empty())
        continue;
      const Position span =
          geometry_.points[triangles_.head(edge)] - geometry_.points[triangles_.origin(edge)];
      removable.push_back(~std::bit_cast<std::uint64_t>(dot(span, span)) >> 32 << 32 | edge);
    }
    std::ranges::sort(removable);
    for (const std::uint64_t key : removable) {
      const auto edge = static_cast<std::uint32_t>(key);
      if (!stays_convex(edge) || !stays_convex(edge ^ 1) || !stays_small(edge)) continue;
      for (const std::uint32_t half : {edge, edge ^ 1}) {
        next_[previous_[half]] = next_[half ^ 1];
        previous_[next_[half ^ 1]] = previous_[half];
      }
      next_[edge] = next_[edge ^ 1] = no_id;
    }
  }

  // Keeps the vertices of free faces, the rounded ones last, and returns their new numbers.
  std::vector<std::uint32_t> copy_vertices(LaidMesh<Geometry>& laid) const {
    std::vector<std::uint32_t> numbers(triangles_.vertex_count(), no_id);
    for (std::uint32_t edge = 0; edge < edge_count_; ++edge) {
      if (next_[edge] != no_id) numbers[triangles_.origin(edge)] = 0;
    }
    std::vector<Position> points;
    std::vector<typename Geometry::Crossing> crossings;
    for (const bool rounded : {false, true}) {
      for (std::uint32_t vertex = 0; vertex < numbers.size(); ++vertex) {
        if (numbers[vertex] == no_id || triangles_.is_rounded(vertex) != rounded) continue;
        numbers[vertex] = static_cast<std::uint32_t>(points.size());
        points.push_back(geometry_.points[vertex]);
        if (rounded) crossings.push_back(geometry_.crossings[vertex - geometry_.first_crossing]);
      }
    }
    laid.slack = crossings.empty() ? 0 : geometry_.slack;
    laid.mesh.vertex_count = static_cast<std::uint32_t>(points.size());
    laid.points = std::move(points);
    laid.crossings = std::move(crossings);
    return numbers;
  }

  // An edge of each face, in Hilbert order of the faces' centres.
  std::vector<std::uint32_t> ordered_faces() const {
    std::vector<std::uint32_t> firsts;
    std::vector<Point> centres;
    std::vector<bool> seen(edge_count_);
    for (std::uint32_t first = 0; first < edge_count_; ++first) {
      if (next_[first] == no_id || seen[first]) continue;
      Box bounds;
      for (std::uint32_t edge = first; !seen[edge]; edge = next_[edge]) {
        seen[edge] = true;
        bounds.add(Geometry::sort_key(geometry_.points[triangles_.origin(edge)]));
      }
      firsts.push_back(first);
      centres.push_back((bounds.low + bounds.high) * 0.5);
    }
    std::vector<std::uint32_t> order = hilbert_order(centres);
    for (std::uint32_t& face : order) face = firsts[face];
    return order;
  }

  void copy_faces(const std::vector<std::uint32_t>& vertex_numbers, Mesh& mesh) {
    const std::size_t kept = edge_count_ - std::ranges::count(next_, no_id);
    std::vector<Mesh::Edge> edges;
    std::vector<std::uint32_t> face_of_edge;
    std::vector<std::uint32_t> starts = {0};
    edges.reserve(kept);
    face_of_edge.reserve(kept);
    edge_numbers_ = std::move(previous_);
    for (const std::uint32_t first : ordered_faces()) {
      std::uint32_t edge = first;
      do {
        edge_numbers_[edge] = static_cast<std::uint32_t>(edges.size());
        edges.push_back({vertex_numbers[triangles_.origin(edge)], edge_numbers_[edge] + 1,
                         ground_.is_passable(edge) ? edge ^ 1 : no_id, no_id});
        face_of_edge.push_back(static_cast<std::uint32_t>(starts.size() - 1));
        edge = next_[edge];
      } while (edge != first);
      edges.back().next = starts.back();
      starts.push_back(static_cast<std::uint32_t>(edges.size()));
    }
    for (Mesh::Edge& edge : edges) {
      if (edge.twin != no_id) edge.twin = edge_numbers_[edge.twin];
    }
    mesh.edges = std::move(edges);
    mesh.face_of_edge = std::move(face_of_edge);
    mesh.first_edge_of_face = std::move(starts);
  }

  void add_doors(Mesh& mesh) const {
    std::vector<Mesh::Gate> gates;
    for (std::uint32_t edge = 0; edge < edge_count_ && !boundaries_.door_names.empty(); ++edge) {
      if (next_[edge] == no_id || !ground_.is_passable(edge)) continue;
      for (const std::uint32_t door : ground_.doors_along(edge)) {
        gates.push_back({door, edge_numbers_[edge], edge_numbers_[edge ^ 1], no_id});
      }
    }
    mesh.gates = std::move(gates);
    mesh.label_zones();
    std::vector<Mesh::Cover> covers;
    std::vector<bool> listed(mesh.part_of_zone.size());
    for (std::uint32_t edge = 0; edge < edge_count_; ++edge) {
      if (ground_.kind[edge] <= Ground::always_free || next_[edge] == no_id) continue;
      const std::uint32_t zone = mesh.zone_of_face[mesh.face_of_edge[edge_numbers_[edge]]];
      if (listed[zone]) continue;
      listed[zone] = true;
      for (const auto door : ground_.doors_of_kind[ground_.kind[edge]])
        covers.push_back({door, zone});
    }
    mesh.covers = std::move(covers);
  }

  const Chains& boundaries_;
  const TriangulationOf<Geometry>& triangles_;
  Geometry geometry_;
  Ground ground_;
  std::uint32_t edge_count_;
  std::vector<std::uint32_t> next_;  // `no_id` for an edge that is blocked or merged away.
  std::vector<std::uint32_t> previous_;
  std::vector<std::uint32_t> edge_numbers_;
};

template <class Geometry>
void box_faces(LaidMesh<Geometry>& laid) {
  std::vector<typename Geometry::Box> boxes;
  boxes.reserve(laid.mesh.face_count() / 3 * 4 + 128);  // The tree grows in place.
  for (std::uint32_t face = 0; face < laid.mesh.face_count(); ++face) {
    typename Geometry::Box box;
    for (const Mesh::Edge& edge : laid.mesh.edges_of(face)) {
      const auto point = laid.points[edge.vertex];
      box.add(point);
      if (edge.twin == no_id && !Geometry::is_on_rim(point)) laid.bounds.add(point);
    }
    boxes.push_back(Geometry::enclosure(box, 2 * laid.slack));
  }
  for (const Mesh::Gate& gate : laid.mesh.gates)
    laid.bounds.add(laid.points[laid.mesh.edges[gate.edge].vertex]);
  laid.face_boxes = BoxTreeOf(std::move(boxes));
}

}  // namespace

template <class Geometry>
LaidMesh<Geometry> build_mesh(const BoundariesOf<typename Geometry::Position>& boundaries,
                              std::vector<Repair>* repairs) {
  LaidMesh<Geometry> laid;
  {
    const ArrangementOf<Geometry> arrangement(boundaries);
    if (repairs) *repairs = arrangement.repairs();
    FaceBuilder<Geometry> builder(boundaries, arrangement);
    laid = builder.run();
    if (std::vector<Point> places = builder.hairlines(); repairs && !places.empty()) {
      const std::size_t count = places.size();
      places.resize(std::min(count, Repair::max_places));
      repairs->push_back({Repair::hairline, count, std::move(places)});
    }
  }
  find_corners(laid.mesh, laid.geometry());
  set_doors(laid.mesh, laid.geometry(), boundaries.door_closed);
  box_faces(laid);
  return laid;
}

template LaidMesh<Plane> build_mesh<Plane>(const BoundariesOf<Point>&, std::vector<Repair>*);
template LaidMesh<Sphere> build_mesh<Sphere>(const BoundariesOf<UnitVector>&, std::vector<Repair>*);

}  // namespace beeway
