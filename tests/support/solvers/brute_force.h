// A slow solver that shares nothing with the library: integers and rationals, no mesh, no sweep.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "beeway/polygon_map.h"

namespace beeway::test {

/// Takes shapes and places whose coordinates are small multiples of a half. It cuts every edge at
/// every other, and searches the graph of all straight steps between the points. A node is a point
/// together with one of the sectors that the barriers at that point leave.
class BruteForce {
 public:
  /// `lengths` are those of a unit along each axis.
  BruteForce(const Shapes& shapes, const std::vector<Point>& places, Point lengths = {1, 1});

  [[nodiscard]] bool is_free(Point place) const;
  [[nodiscard]] double cost(Point from, Point to) const { return search(from, to, nullptr); }
  [[nodiscard]] std::vector<double> costs_from(Point from, const std::vector<Point>& goals) const;
  /// The cost of the cheapest legal route that keeps to the lines of `path`.
  [[nodiscard]] double cost_along(const std::vector<Point>& path) const {
    return search(path.front(), path.back(), &path);
  }

  /// The point (x / w, y / w), in halves, with w positive.
  struct Rational {
    std::int64_t x, y, w;
    friend auto operator<=>(const Rational&, const Rational&) = default;
  };

 private:
  struct Step {
    std::size_t from, to;
    std::size_t from_sector, to_sector;
  };

  [[nodiscard]] std::size_t index_of(Point place) const;
  [[nodiscard]] bool is_free_beside(std::size_t from, std::size_t to) const;
  [[nodiscard]] std::size_t sector(std::size_t from, std::size_t to, bool left) const;
  [[nodiscard]] double search(Point from, Point to, const std::vector<Point>* path) const;
  void add_steps(std::size_t a, std::size_t b);

  Shapes shapes_;
  Point lengths_;
  std::vector<Rational> points_;
  std::vector<std::vector<std::size_t>> barriers_;  // From each point, to its neighbours.
  std::vector<std::vector<Step>> steps_;
};

/// A few boxes, triangles, self-crossing rings, holes and walls with corners on a coarse lattice.
Shapes lattice_scene(std::mt19937& random, int size);
/// Places on and between the lattice's points, some outside it.
std::vector<Point> lattice_places(std::mt19937& random, int size, std::size_t count);

bool lies_on_no_edge(const Shapes& shapes, Point place);
double length_of(const std::vector<Point>& path);
Shapes stretched(Shapes shapes, Point factors, Point shift = {});
inline Shapes scaled(const Shapes& shapes, double factor, Point shift = {}) {
  return stretched(shapes, {factor, factor}, shift);
}

}  // namespace beeway::test
