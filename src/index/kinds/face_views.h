// For each face of a mesh, the turns that some point of it sees. Testing a place against its
// face's list is several times faster than a sweep from it, and gives the same turns.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "index/attachment.h"
#include "index/kinds/packed_words.h"
#include "maps/mesh/search/anchor.h"

namespace beeway::indexing {

class FaceViews {
 public:
  FaceViews() = default;
  /// Does not exist if the lists outgrow `memory`.
  template <class Geometry>
  FaceViews(const Mesh& mesh, const Geometry& geometry, std::size_t memory);

  [[nodiscard]] bool exists() const { return !first_.empty(); }
  [[nodiscard]] std::size_t bytes() const { return first_.bytes() + words_.bytes(); }

  /// Appends the turns that a route from a place can make first, perhaps more than once.
  template <class Geometry>
  void find_turns(const Mesh& mesh, const Geometry& geometry, const Anchor<Geometry>& anchor,
                  std::vector<Node>& turns) const;

  void archive(Archive& archive);
  [[nodiscard]] bool fits(const Mesh& mesh) const;

 private:
  // A view is a turn, and those of its cone's two bounds that cut the face. A bound is twice a
  // vertex, plus 1 if the place must not lie to the right of the line from the corner to it, and
  // otherwise not to the left. A face has a row of the views with no bound, one, and two.
  static constexpr std::size_t rows_a_face = 3;

  struct Loose {
    std::uint32_t row;
    std::array<std::uint32_t, 3> words;
  };

  template <class Geometry>
  struct Collector;

  template <class Geometry>
  static bool admits(const Geometry& geometry, const typename Geometry::Site& corner,
                     std::uint32_t bound, const typename Geometry::Site& place) {
    return geometry.turn(corner, geometry.site(bound / 2), place) != (bound % 2 == 1 ? -1 : 1);
  }

  void arrange(std::size_t faces, std::span<const Loose> views);

  Array<std::uint32_t> first_;
  PackedWords words_;
};

template <class Geometry>
struct FaceViews::Collector : Sweep<Geometry>::Visitor {
  const Mesh& mesh;
  const Geometry& geometry;
  std::vector<Loose> views{};
  std::size_t words = 0;
  Node turn = 0;  // As a route toward the corner makes it.

  void add(std::uint32_t face, std::array<std::uint32_t, 2> bounds) {
    const auto corner = geometry.site(mesh.corners[corner_of(turn)].vertex);
    Loose view{static_cast<std::uint32_t>(rows_a_face * face), {turn}};
    for (const std::uint32_t bound : bounds) {
      const auto is_admitted = [&](const Mesh::Edge& edge) {
        return admits(geometry, corner, bound, geometry.site(edge.vertex));
      };
      if (!std::ranges::all_of(mesh.edges_of(face), is_admitted))
        view.words[++view.row % rows_a_face] = bound;
    }
    words += 1 + view.row % rows_a_face;
    views.push_back(view);
  }

  bool enter(const typename Sweep<Geometry>::Cone& cone) {
    add(mesh.face_of_edge[cone.edge], {2 * cone.right.vertex + (cone.right.sign > 0 ? 1 : 0),
                                       2 * cone.left.vertex + (cone.left.sign > 0 ? 0 : 1)});
    return true;
  }

  // No cone enters the faces round the corner itself. They see it from beside both of its walls.
  void add_own_faces() {
    const Mesh::Corner& corner = mesh.corners[corner_of(turn)];
    const std::uint32_t side = side_of(turn) == left_side ? 1 : 0;
    for (std::uint32_t edge = corner.first_edge; edge != no_id;) {
      add(mesh.face_of_edge[edge], {2 * corner.ahead + side, 2 * corner.behind + side});
      edge = mesh.edges[mesh.previous(edge)].twin;
    }
  }
};

template <class Geometry>
FaceViews::FaceViews(const Mesh& mesh, const Geometry& geometry, std::size_t memory) {
  const std::size_t rows = rows_a_face * mesh.face_count();
  Sweep<Geometry> sweep{mesh, geometry};
  Collector<Geometry> collector{{}, mesh, geometry};
  for (Node& turn = collector.turn; turn < 2 * mesh.corners.size(); ++turn) {
    if (!mesh.is_corner(corner_of(turn))) continue;
    collector.add_own_faces();
    sweep.from_turn(turn ^ 1, collector);
    if (rows + collector.words > std::min<std::size_t>(memory / 4, no_node)) return;
  }
  arrange(mesh.face_count(), collector.views);
}

template <class Geometry>
void FaceViews::find_turns(const Mesh& mesh, const Geometry& geometry,
                           const Anchor<Geometry>& anchor, std::vector<Node>& turns) const {
  const auto word = words_.reader();
  const auto corner = [&](Node turn) __attribute__((always_inline)) {
    if (corner_of(turn) >= mesh.corners.size()) fail_damaged();
    return geometry.site(mesh.corners[corner_of(turn)].vertex);
  };
  const auto sees = [&](const auto& site, std::uint32_t bound) __attribute__((always_inline)) {
    if (bound / 2 >= mesh.vertex_count) fail_damaged();
    return admits(geometry, site, bound, anchor.site);
  };
  for (const std::uint32_t face : anchor.faces) {
    const std::uint32_t* rows = &first_[rows_a_face * face];
    const std::size_t known = turns.size();
    turns.resize(known + rows[3] - rows[0]);
    Node* next = turns.data() + known;
    std::size_t i = rows[0];
    for (const std::size_t end = rows[1]; i < end; ++i) *next++ = word(i);
    for (const std::size_t end = rows[2]; i + 1 < end; i += 2) {
      const Node turn = *next = word(i);
      next += sees(corner(turn), word(i + 1));
    }
    for (const std::size_t end = rows[3]; i + 2 < end; i += 3) {
      const Node turn = *next = word(i);
      const bool first = sees(corner(turn), word(i + 1));
      const bool second = sees(corner(turn), word(i + 2));
      next += first && second;
    }
    turns.resize(next - turns.data());
  }
}

}  // namespace beeway::indexing
