#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "maps/mesh/mesh.h"

namespace beeway {

/// The parts of a mesh that one edge alone leads into, such as bays and rooms with one door. A
/// shortest route enters none unless it ends there.
class Pockets {
 public:
  Pockets() = default;
  explicit Pockets(const Mesh& mesh);

  /// Whether `edge` is the mouth of a pocket, seen from inside, that holds none of `faces`.
  bool is_dead_end(const Mesh& mesh, std::uint32_t edge,
                   std::span<const std::uint32_t> faces) const {
    if ((mouths_[edge / 64] >> edge % 64 & 1) == 0) return false;
    const Subtree pocket = subtrees_[mesh.face_of_edge[edge]];
    return std::ranges::none_of(faces, [&](std::uint32_t face) {
      return pocket.first <= subtrees_[face].first && subtrees_[face].first < pocket.last;
    });
  }

  std::size_t bytes() const { return mouths_.bytes() + subtrees_.bytes(); }
  void archive(Archive& archive);
  bool fits(const Mesh& mesh) const;

 private:
  /// A face's number in a depth-first walk, and the first number after those of its descendants.
  struct Subtree {
    std::uint32_t first;
    std::uint32_t last;
  };

  Array<std::uint64_t> mouths_;  // A bit for each edge.
  Array<Subtree> subtrees_;
};

}  // namespace beeway
