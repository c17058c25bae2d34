#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/fail.h"
#include "beeway/shapes.h"
#include "geometry/plane.h"

namespace beeway {

class Archive;

/// A map's shapes as chains of points, without the points' positions.
struct Chains {
  /// Saved files hold these numbers.
  enum Role : std::uint32_t {
    walkable_shell = 0,
    obstacle_shell = 1,
    hole = 2,  ///< Of the latest shell.
    wall = 3,
    loose_segments = 4,  ///< Pairs of points.
    outline = 5,  ///< Pairs of points. A door's outline winds clockwise round what it blocks.
    passage_shell = 6,
    window = 7,  ///< A ring outside which everything is blocked. Never saved.
    seam = 8,    ///< Part of an outline that is no wall. Never saved.
  };
  struct Chain {
    Role role;
    std::uint32_t door;  ///< Or `no_id`.
    std::uint32_t first;
    std::uint32_t size;

    bool winds() const { return role == outline || role == seam; }
    bool is_in_pairs() const { return winds() || role == loose_segments; }
    bool is_ring() const { return role != wall && !is_in_pairs(); }
  };

  std::vector<Chain> chains;
  std::vector<std::string> door_names;
  std::vector<std::uint8_t> door_closed;
  /// Whether the ground is walkable beyond every shape, or on a sphere at the first loose point.
  /// Loose segments that enclose something overrule it.
  bool open_plane = true;
};

/// What the clean-up reads.
template <class Position>
struct BoundariesOf : Chains {
  static constexpr std::size_t max_points = 100'000'000;

  std::vector<Position> points;
  /// The first of `points` that belong to no chain. They keep a sphere's faces small.
  std::uint32_t loose_points = 0;

  std::span<const Position> points_of(const Chain& chain) const {
    return {points.data() + chain.first, chain.size};
  }

  void add(Role role, std::uint32_t door, std::span<const Position> chain) {
    if (points.size() + chain.size() > max_points)
      fail("a polygon map can have at most {} points", max_points);
    chains.push_back({role, door, static_cast<std::uint32_t>(points.size()),
                      static_cast<std::uint32_t>(chain.size())});
    points.insert(points.end(), chain.begin(), chain.end());
  }

  /// Adds a closed loop as an outline, or a seam.
  void add_loop(std::uint32_t door, std::span<const Position> loop, Role role = outline) {
    std::vector<Position> ends;
    for (std::size_t i = 0; i < loop.size(); ++i)
      ends.insert(ends.end(), {loop[i], loop[(i + 1) % loop.size()]});
    add(role, door, ends);
  }

  /// The same ground, with no shapes or doors on it.
  BoundariesOf bare() const {
    BoundariesOf empty;
    empty.points.assign(points.begin(), points.begin() + loose_points);
    empty.loose_points = loose_points;
    empty.open_plane = open_plane;
    return empty;
  }

  /// The shapes that belong to no door, and then those of each door alone on open ground.
  std::vector<BoundariesOf> split_by_door() const {
    std::vector<BoundariesOf> layers(1 + door_names.size(), bare());
    for (BoundariesOf& layer : std::span(layers).subspan(1)) layer.open_plane = true;
    for (const Chain& chain : chains) {
      layers[chain.door == no_id ? 0 : 1 + chain.door].add(chain.role, no_id, points_of(chain));
    }
    return layers;
  }
};

/// A map's shapes as they were given: what a saved map keeps.
struct Boundaries : BoundariesOf<Point> {
  Boundaries() = default;
  /// Throws Error for a coordinate out of range, an outline that is not closed, or a nameless door.
  explicit Boundaries(const Shapes& shapes);

  Shapes shapes() const;
  void archive(Archive& archive);
};

/// Throws Error unless both coordinates are finite and within `max_coordinate`.
void require_in_range(Point point);

}  // namespace beeway
