#include "maps/mesh/mesh.h"

#include "base/archive.h"
#include "base/disjoint_sets.h"

namespace beeway {

void Mesh::faces_at(std::uint32_t corner, std::vector<std::uint32_t>& faces) const {
  faces.clear();
  for (auto edge = corners[corner].first_edge; edge != no_id; edge = edges[previous(edge)].twin) {
    faces.push_back(face_of_edge[edge]);
  }
}

std::uint32_t Mesh::next_wall(std::uint32_t wall) const {
  std::uint32_t edge = edges[wall].next;
  while (edges[edge].twin != no_id) edge = edges[edges[edge].twin].next;
  return edge;
}

std::vector<std::vector<std::uint32_t>> Mesh::wall_loops() const {
  std::vector<std::vector<std::uint32_t>> loops;
  std::vector<bool> seen(edges.size());
  for (std::uint32_t first = 0; first < edges.size(); ++first) {
    if (seen[first] || edges[first].twin != no_id || part_of_face(face_of_edge[first]) == no_id) {
      continue;
    }
    loops.emplace_back();
    for (std::uint32_t wall = first; !seen[wall]; wall = next_wall(wall)) {
      seen[wall] = true;
      loops.back().push_back(wall);
    }
  }
  return loops;
}

void Mesh::label_zones() {
  std::vector<bool> is_gate(edges.size());
  for (const Gate& gate : gates) is_gate[gate.edge] = true;
  DisjointSets sets(first_edge_of_face.size() - 1);
  for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
    if (edges[edge].twin < edge && !is_gate[edge]) {
      sets.unite(face_of_edge[edge], face_of_edge[edges[edge].twin]);
    }
  }
  auto [zones, count] = std::move(sets).number();
  zone_of_face = std::move(zones);
  part_of_zone = Array<std::uint32_t>(count, 0);
}

void Mesh::set_gates(std::span<const std::uint8_t> door_closed) {
  const std::span<Edge> links = edges.edit();
  for (const Gate& gate : gates) links[gate.edge].twin = gate.twin;
  for (const Gate& gate : gates) {
    if (door_closed[gate.door] != 0) links[gate.edge].twin = no_id;
  }
  DisjointSets sets(part_of_zone.size());
  for (const Gate& gate : gates) {
    if (links[gate.edge].twin == no_id) continue;
    sets.unite(zone_of_face[face_of_edge[gate.edge]], zone_of_face[face_of_edge[gate.twin]]);
  }
  const std::span<std::uint32_t> parts = part_of_zone.edit();
  std::ranges::fill(parts, 0);
  for (const Cover& cover : covers) {
    if (door_closed[cover.door] != 0) parts[cover.zone] = no_id;
  }
  part_count = 0;
  for (std::uint32_t zone = 0; zone < parts.size(); ++zone) {
    if (parts[zone] == no_id) continue;
    parts[zone] = sets.find(zone) == zone ? part_count++ : parts[sets.find(zone)];
  }
}

namespace {

// Twins that pair up and faces that are plain cycles make every walk round a vertex end.
void require_sound_edges(const Mesh& mesh, const Archive& archive) {
  archive.require_offsets(mesh.first_edge_of_face, mesh.face_count(), mesh.edges.size(), "faces");
  archive.require(mesh.face_of_edge.size() == mesh.edges.size(), "face_of_edge");
  bool sound = true;
  for (std::uint32_t face = 0; face < mesh.face_count(); ++face) {
    const std::uint32_t first = mesh.first_edge_of_face[face];
    const std::uint32_t last = mesh.first_edge_of_face[face + 1];
    sound &= last - first >= 3;
    for (std::uint32_t index = first; index < last; ++index) {
      const Mesh::Edge& edge = mesh.edges[index];
      sound &= edge.vertex < mesh.vertex_count && mesh.face_of_edge[index] == face &&
               edge.next == (index + 1 == last ? first : index + 1) &&
               (edge.corner == no_id || edge.corner < mesh.corners.size()) &&
               (edge.twin == no_id ||
                (edge.twin < mesh.edges.size() && mesh.edges[edge.twin].twin == index));
    }
  }
  archive.require(sound, "edges");
}

}  // namespace

void Mesh::archive(Archive& archive) {
  archive("vertex_count", vertex_count);
  archive("edges", edges);
  archive("face_of_edge", face_of_edge);
  archive("first_edge_of_face", first_edge_of_face);
  archive("corners", corners);
  archive("zone_of_face", zone_of_face);
  archive("part_of_zone", part_of_zone);
  archive("part_count", part_count);
  archive("gates", gates);
  archive("covers", covers);
  if (!archive.opening()) return;
  require_sound_edges(*this, archive);
  archive.require_below(zone_of_face, part_of_zone.size(), "zone_of_face");
  archive.require(part_count <= part_of_zone.size(), "part_count");
  archive.require_all(
      part_of_zone, [&](std::uint32_t part) { return part < part_count || part == no_id; },
      "parts");
  const auto sound_corner = [&](const Corner& corner) {
    return std::max({corner.vertex, corner.ahead, corner.behind}) < vertex_count &&
           corner.first_edge < edges.size();
  };
  archive.require_all(corners, sound_corner, "corners");
  const auto ends_at_wall = [&](const Edge& edge) {
    return edge.corner == no_id || edges[corners[edge.corner].first_edge].twin == no_id;
  };
  archive.require_all(edges, ends_at_wall, "corners");
  const auto sound_gate = [&](const Gate& gate) {
    return std::max(gate.edge, gate.twin) < edges.size() && gate.corner < corners.size();
  };
  archive.require_all(gates, sound_gate, "gates");
  archive.require_all(
      covers, [&](const Cover& cover) { return cover.zone < part_of_zone.size(); }, "covers");
}

}  // namespace beeway
