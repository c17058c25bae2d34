#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "beeway/shapes.h"
#include "geometry/plane.h"

namespace beeway {

class Archive;

/// A map's shapes as flat lists: what the clean-up reads, and what a saved map keeps.
struct Boundaries {
  /// Saved files hold these numbers.
  enum Role : std::uint32_t {
    walkable_shell = 0,
    obstacle_shell = 1,
    hole = 2,  ///< Of the latest shell.
    wall = 3,
    loose_segments = 4,  ///< Pairs of points.
    outline = 5,         ///< Pairs of points. A door's outline winds round what it blocks.
  };
  struct Chain {
    Role role;
    std::uint32_t door;  ///< Or `no_id`.
    std::uint32_t first;
    std::uint32_t size;

    bool is_ring() const { return role <= hole; }
  };

  std::vector<Point> points;
  std::vector<Chain> chains;
  std::vector<std::string> door_names;
  std::vector<std::uint8_t> door_closed;
  /// Whether the ground beyond every shape is walkable. Loose segments that enclose something
  /// overrule it.
  bool open_plane = true;

  Boundaries() = default;
  /// Throws Error for a coordinate out of range, an outline that is not closed, or a nameless door.
  explicit Boundaries(const Shapes& shapes);

  Shapes shapes() const;
  std::span<const Point> points_of(const Chain& chain) const {
    return {points.data() + chain.first, chain.size};
  }
  void add(Role role, std::uint32_t door, std::span<const Point> chain);
  /// Adds a closed loop as an outline.
  void add_loop(std::uint32_t door, std::span<const Point> loop);
  void archive(Archive& archive);
};

/// Throws Error unless both coordinates are finite and within `max_coordinate`.
void require_in_range(Point point);

}  // namespace beeway
