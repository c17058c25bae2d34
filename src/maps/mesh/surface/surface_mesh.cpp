#include "maps/mesh/surface/surface_mesh.h"

#include <numbers>
#include <numeric>

#include "base/archive.h"
#include "base/disjoint_sets.h"
#include "geometry/hilbert.h"

namespace beeway {
namespace {

void sort_faces(TriangleSoup& soup, int axis) {
  std::vector<Point> centres;
  for (const Triangle& triangle : soup.triangles) {
    const auto [a, b, c] = soup.corners(triangle);
    centres.push_back(seen_along(axis, a + b + c));
  }
  std::vector<Triangle> sorted;
  for (const std::uint32_t face : hilbert_order(centres)) sorted.push_back(soup.triangles[face]);
  soup.triangles = std::move(sorted);
}

bool is_pair(const std::vector<std::uint32_t>& cycles, std::uint32_t edge) {
  return cycles[edge] != edge && cycles[cycles[edge]] == edge;
}

// Winds each face like its neighbours, as far as that can be done.
void wind_alike(TriangleSoup& soup) {
  const std::vector<std::uint32_t> cycles = soup.edge_cycles();
  std::vector<bool> seen(soup.triangles.size());
  std::vector<bool> flipped(seen.size());
  std::vector<std::uint32_t> waiting;
  for (std::uint32_t seed = 0; seed < seen.size(); ++seed) {
    if (!seen[seed]) waiting.push_back(seed);
    seen[seed] = true;
    while (!waiting.empty()) {
      const std::uint32_t face = waiting.back();
      waiting.pop_back();
      for (std::uint32_t edge = 3 * face; edge < 3 * face + 3; ++edge) {
        const std::uint32_t other = cycles[edge] / 3;
        if (!is_pair(cycles, edge) || seen[other]) continue;
        seen[other] = true;
        flipped[other] = flipped[face] != (soup.tail(edge) == soup.tail(cycles[edge]));
        waiting.push_back(other);
      }
    }
  }
  for (std::size_t face = 0; face < seen.size(); ++face) {
    if (flipped[face]) std::swap(soup.triangles[face][1], soup.triangles[face][2]);
  }
}

void connect_faces(const TriangleSoup& soup, SurfaceMesh& surface) {
  std::vector<std::uint32_t> cycles = soup.edge_cycles();
  const auto count = static_cast<std::uint32_t>(cycles.size());
  DisjointSets corners{count};
  DisjointSets faces{count / 3};
  for (std::uint32_t edge = 0; edge < count; ++edge) {
    const std::uint32_t other = cycles[edge];
    const bool alike = soup.tail(edge) == soup.tail(other);
    corners.unite(edge, alike ? other : SurfaceMesh::next(other));
    corners.unite(SurfaceMesh::next(edge), alike ? SurfaceMesh::next(other) : other);
    faces.unite(edge / 3, other / 3);
  }
  const auto [vertex_of, vertices] = std::move(corners).number();
  std::vector<Point3> points(vertices);
  std::vector<Mesh::Edge> edges(count);
  std::vector<std::uint32_t> face_of_edge(count);
  std::vector<std::uint32_t> first_edges(count / 3 + 1);
  std::vector<std::uint32_t> branches(count);
  bool has_branches = false;
  for (std::uint32_t edge = 0; edge < count; ++edge) {
    const bool paired = is_pair(cycles, edge) && soup.tail(edge) != soup.tail(cycles[edge]);
    points[vertex_of[edge]] = soup.points[soup.tail(edge)];
    edges[edge] = {vertex_of[edge], SurfaceMesh::next(edge), paired ? cycles[edge] : no_id, no_id};
    face_of_edge[edge] = edge / 3;
    first_edges[edge / 3 + 1] = edge + 1;
    branches[edge] = paired ? edge : cycles[edge];
    has_branches = has_branches || branches[edge] != edge;
  }
  surface.points = std::move(points);
  if (has_branches) surface.branches = std::move(branches);
  Mesh& mesh = surface.mesh;
  mesh.vertex_count = vertices;
  mesh.edges = std::move(edges);
  mesh.face_of_edge = std::move(face_of_edge);
  mesh.first_edge_of_face = std::move(first_edges);
  auto [zone_of_face, zones] = std::move(faces).number();
  mesh.zone_of_face = std::move(zone_of_face);
  mesh.part_of_zone = Array<std::uint32_t>(zones, 0);
  mesh.set_gates({});
}

void unfold_faces(SurfaceMesh& surface) {
  std::vector<SurfaceMesh::Unfolding> unfoldings;
  for (std::uint32_t edge = 0; edge < surface.mesh.edges.size(); ++edge) {
    const double length =
        distance(surface.points[surface.tail(edge)], surface.points[surface.head(edge)]);
    unfoldings.push_back({length, 1 / length, {}});
  }
  surface.unfoldings = std::move(unfoldings);
  for (std::uint32_t edge = 0; edge < surface.mesh.edges.size(); ++edge) {
    surface.unfoldings.edit()[edge].apex =
        surface.beside(edge, surface.points[surface.tail(SurfaceMesh::previous(edge))]);
  }
}

// Puts a vertex's half-edges in order, and measures them.
SurfaceMesh::Fan arrange_fan(const SurfaceMesh& surface, std::span<std::uint32_t> fan,
                             std::vector<double>& angle_of_edge) {
  using Bend = SurfaceMesh::Bend;
  const auto branches = [&](std::uint32_t edge) {
    return surface.mesh.edges[edge].twin == no_id && !surface.is_open(edge);
  };
  std::uint32_t edge = fan[0];
  for (const std::uint32_t one : fan) {
    if (branches(one) || branches(SurfaceMesh::previous(one))) return {.bend = Bend::any_way};
    if (surface.is_open(one)) edge = one;
  }
  const bool is_rim = surface.is_open(edge);
  double angle = 0;
  for (std::uint32_t& slot : fan) {
    slot = edge;
    angle_of_edge[edge] = angle;
    angle += std::atan2(surface.unfoldings[edge].apex.y, surface.unfoldings[edge].apex.x);
    edge = surface.mesh.edges[SurfaceMesh::previous(edge)].twin;
  }
  // The shadow of a smaller excess is far thinner than what a search overlooks at a window's side.
  const bool bends = angle > std::numbers::pi * (is_rim ? 1 : 2) + 1e-12;
  if (!bends) return {.angle = angle, .bend = Bend::never};
  return {.angle = angle, .bend = is_rim ? Bend::rim : Bend::saddle};
}

void arrange_fans(SurfaceMesh& surface) {
  const auto count = static_cast<std::uint32_t>(surface.mesh.edges.size());
  std::vector<std::uint32_t> first(surface.vertex_count() + 2);
  for (std::uint32_t edge = 0; edge < count; ++edge) ++first[surface.tail(edge) + 2];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<std::uint32_t> edges(count);
  for (std::uint32_t edge = 0; edge < count; ++edge) edges[first[surface.tail(edge) + 1]++] = edge;
  std::vector<double> angle_of_edge(count);
  std::vector<SurfaceMesh::Fan> fans(surface.vertex_count() + 1, {0, count, {}});
  for (std::uint32_t vertex = 0; vertex < surface.vertex_count(); ++vertex) {
    const std::span fan{edges.data() + first[vertex], edges.data() + first[vertex + 1]};
    fans[vertex] = arrange_fan(surface, fan, angle_of_edge);
    fans[vertex].first = first[vertex];
  }
  surface.fans = std::move(fans);
  surface.fan_edges = std::move(edges);
  surface.angle_of_edge = std::move(angle_of_edge);
}

}  // namespace

SurfaceMesh::SurfaceMesh(TriangleSoup soup) : plan_axis{soup.plan_axis()} {
  const Box3 bounds = soup.bounds();
  size = bounds.diagonal();
  rounding = 1e-13 * size + 1e-15 * std::max(magnitude(bounds.low), magnitude(bounds.high));
  sort_faces(soup, plan_axis);
  wind_alike(soup);
  connect_faces(soup, *this);
  unfold_faces(*this);
  arrange_fans(*this);
  std::vector<Box> boxes(face_count());
  for (std::uint32_t edge = 0; edge < mesh.edges.size(); ++edge) {
    boxes[edge / 3].add(seen_along(plan_axis, points[tail(edge)]));
  }
  face_boxes = BoxTree{std::move(boxes)};
}

void SurfaceMesh::land(const Point3& place, double snap, SurfaceSite& site,
                       std::uint32_t part) const {
  const double tolerance = 1e-6 * size + rounding;
  double least = infinity;
  double reach = tolerance;
  const auto try_face = [&](std::uint32_t face) {
    if (part != no_id && mesh.part_of_face(face) != part) return;
    const Point3 foot = corners(face).nearest_point(place);
    const double gap = distance(foot, place);
    if (gap <= least + 2 * rounding) site.faces.push_back(face);
    if (gap >= least) return;
    least = gap;
    reach = std::min(reach, gap + 2 * rounding);
    site.at = foot;
  };
  site.faces.clear();
  for_each_near(place, reach, try_face);
  if (least > tolerance && snap > tolerance) {
    // Any face straight above or below has bounded the wider search.
    reach = std::min(least, snap) + 2 * rounding;
    site.faces.clear();
    for_each_near(place, reach, try_face);
  }
  if (least > std::max(tolerance, snap + rounding) || least == infinity) site.faces.clear();
  if (site.faces.size() > 1) {
    std::erase_if(site.faces, [&](std::uint32_t face) {
      const Point3 foot = corners(face).nearest_point(place);
      return foot != site.at && distance(corners(face).nearest_point(site.at), site.at) > rounding;
    });
  }
  site.moved = site.is_free() && least > tolerance ? least : 0;
  if (!site.is_free() || least <= rounding / 8) site.at = place;
}

void SurfaceMesh::archive(Archive& archive) {
  archive("mesh", mesh);
  archive("points", points);
  archive("unfoldings", unfoldings);
  archive("branches", branches);
  archive("fans", fans);
  archive("fan_edges", fan_edges);
  archive("angle_of_edge", angle_of_edge);
  archive("face_boxes", face_boxes);
  archive("plan_axis", plan_axis);
  archive("size", size);
  archive("rounding", rounding);
  if (!archive.opening()) return;
  const std::size_t edges = mesh.edges.size();
  archive.require(face_count() > 0 && edges == 3 * std::size_t{face_count()} &&
                      unfoldings.size() == edges && fan_edges.size() == edges &&
                      angle_of_edge.size() == edges && points.size() == vertex_count() &&
                      face_boxes.size() == face_count() &&
                      (branches.empty() || branches.size() == edges) && rounding > 0,
                  "mesh");
  archive.require_below(mesh.part_of_zone, mesh.part_count, "mesh");
  archive.require_below(fan_edges, edges, "fan_edges");
  std::vector<std::uint32_t> firsts;
  for (const Fan& fan : fans) firsts.push_back(fan.first);
  archive.require_offsets(firsts, vertex_count(), edges, "fans");
  // Only a permutation is made of cycles, so that every walk along one ends.
  std::vector<bool> is_taken(branches.size());
  for (const std::uint32_t edge : branches) {
    archive.require(edge < edges && !is_taken[edge], "branches");
    is_taken[edge] = true;
  }
}

}  // namespace beeway
