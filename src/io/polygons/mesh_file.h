// A Polyanya .mesh file as it is written: convex faces that meet edge to edge.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "beeway/places.h"

namespace beeway {

struct MeshFile {
  static constexpr std::int32_t wall = -1;

  /// A face's vertex, and the face across the edge that ends there. Both count from 0.
  struct Side {
    std::uint32_t vertex;
    std::int32_t neighbour;
  };

  /// Reads version 2 or 3. A blocked face has no sides, and an edge that leads to one is a wall.
  explicit MeshFile(std::string_view text);

  [[nodiscard]] std::size_t face_count() const { return first_side.size() - 1; }
  [[nodiscard]] std::span<const Side> face(std::size_t index) const {
    return {sides.data() + first_side[index], sides.data() + first_side[index + 1]};
  }

  std::vector<Point> points;
  std::vector<Side> sides;
  std::vector<std::uint32_t> first_side = {0};
  int first_number = 0;  ///< What the file counts from.
};

}  // namespace beeway
