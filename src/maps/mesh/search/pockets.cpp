#include "maps/mesh/search/pockets.h"

#include <vector>

#include "base/archive.h"

namespace beeway {

// Mouths are the bridges of the graph of faces (Tarjan 1974).
Pockets::Pockets(const Mesh& mesh)
    : mouths_(mesh.edges.size() / 64 + 1, 0), subtrees_(mesh.face_count(), {no_id, no_id}) {
  struct Visit {
    std::uint32_t face;
    std::uint32_t entry;
    std::uint32_t next_edge;
    std::uint32_t earliest;  // The least number that its subtree touches.
  };
  const std::span<Subtree> subtrees = subtrees_.edit();
  std::vector<Visit> walk;
  std::uint32_t count = 0;
  const auto enter = [&](std::uint32_t face, std::uint32_t entry) {
    walk.push_back({face, entry, mesh.first_edge_of_face[face], count});
    subtrees[face].first = count++;
  };
  for (std::uint32_t root = 0; root < mesh.face_count(); ++root) {
    if (subtrees[root].first == no_id) enter(root, no_id);
    while (!walk.empty()) {
      Visit& visit = walk.back();
      if (visit.next_edge < mesh.first_edge_of_face[visit.face + 1]) {
        const std::uint32_t edge = visit.next_edge++;
        const std::uint32_t twin = mesh.edges[edge].twin;
        if (twin == no_id || edge == visit.entry) continue;
        const std::uint32_t number = subtrees[mesh.face_of_edge[twin]].first;
        visit.earliest = std::min(visit.earliest, number);
        if (number == no_id) enter(mesh.face_of_edge[twin], twin);
        continue;
      }
      const Visit done = visit;
      walk.pop_back();
      subtrees[done.face].last = count;
      if (walk.empty()) break;
      walk.back().earliest = std::min(walk.back().earliest, done.earliest);
      if (done.earliest == subtrees[done.face].first)
        mouths_.edit()[done.entry / 64] |= std::uint64_t{1} << done.entry % 64;
    }
  }
}

void Pockets::archive(Archive& archive) {
  archive("mouths", mouths_);
  archive("subtrees", subtrees_);
}

bool Pockets::fits(const Mesh& mesh) const {
  return mouths_.size() > mesh.edges.size() / 64 && subtrees_.size() == mesh.face_count();
}

}  // namespace beeway
