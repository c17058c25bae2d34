#include "geometry/triangulation.h"

#include <string>

#include "beeway/error.h"
#include "geometry/sphere.h"

namespace beeway {

template <class Geometry>
TriangulationOf<Geometry>::TriangulationOf(const std::vector<Position>& points)
    : points_(Geometry::frame.begin(), Geometry::frame.end()) {
  points_.insert(points_.end(), points.begin(), points.end());
  geometry_.points = points_.data();
  geometry_.first_crossing = static_cast<std::uint32_t>(points_.size());
  leaving_.resize(points_.size());
  edges_.reserve(6 * points_.size());
  lay_frame();

  // Coarse rounds first keep the flips few on points along a line or curve, as a random order
  // would, and the curve within each round keeps the walks short.
  constexpr std::size_t coarsest = 1 << 24;
  std::uint32_t near = 0;
  for (std::size_t stride = coarsest; stride > 0; stride /= 8) {
    for (std::size_t i = 0; i < points.size(); i += stride) {
      if (stride < coarsest && i % (8 * stride) == 0) continue;
      const auto vertex = static_cast<std::uint32_t>(i + frame_vertices);
      insert_vertex(vertex, near);
      near = leaving_[vertex];
    }
  }
}

template <class Geometry>
void TriangulationOf<Geometry>::lay_frame() {
  for (std::uint32_t i = 0; i != Geometry::rim_edges; ++i) add_edge(i, (i + 1) % frame_vertices);
  const auto edge_between = [&](std::uint32_t from, std::uint32_t to) {
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
      if (origin(edge) == from && head(edge) == to) return edge;
    }
    return add_edge(from, to);
  };
  for (const auto& [a, b, c] : Geometry::frame_triangles) {
    const std::array sides = {edge_between(a, b), edge_between(b, c), edge_between(c, a)};
    link(sides[0], sides[1], sides[2]);
  }
}

template <class Geometry>
bool TriangulationOf<Geometry>::is_rounded(std::uint32_t vertex) const {
  return vertex >= geometry_.first_crossing && rounded_[vertex - geometry_.first_crossing];
}

template <class Geometry>
std::uint32_t TriangulationOf<Geometry>::first_segment(std::uint32_t edge) const {
  return marks_[std::min(edges_[edge].mark, edges_[edge ^ 1].mark)].segment;
}

template <class Geometry>
std::uint32_t TriangulationOf<Geometry>::add_edge(std::uint32_t from, std::uint32_t to) {
  edges_.push_back({.origin = from});
  edges_.push_back({.origin = to});
  return static_cast<std::uint32_t>(edges_.size() - 2);
}

template <class Geometry>
void TriangulationOf<Geometry>::link(std::uint32_t first, std::uint32_t second,
                                     std::uint32_t third) {
  edges_[first].next = second;
  edges_[second].next = third;
  edges_[third].next = first;
  for (const std::uint32_t edge : {first, second, third}) leaving_[origin(edge)] = edge;
}

// Walks to the vertex's triangle. Trying the two exits in random order rules out cycles.
template <class Geometry>
void TriangulationOf<Geometry>::insert_vertex(std::uint32_t vertex, std::uint32_t start_edge) {
  const auto side_of = [&](std::uint32_t edge) { return turn(vertex, origin(edge), head(edge)); };
  std::uint32_t entry = start_edge;
  const int start_side = side_of(entry);
  if (start_side < 0) entry ^= 1;
  for (bool on_entry = start_side == 0;; on_entry = false) {
    std::uint32_t first = next(entry);
    std::uint32_t second = next(first);
    random_ = random_ * 1664525 + 1013904223;
    if (random_ >> 31 != 0) std::swap(first, second);
    const int first_side = side_of(first);
    const int second_side = first_side < 0 ? 1 : side_of(second);
    if (first_side < 0 || second_side < 0) {
      entry = (first_side < 0 ? first : second) ^ 1;
    } else if (on_entry) {
      return split_edge(entry, vertex);
    } else if (first_side == 0 || second_side == 0) {
      return split_edge(first_side == 0 ? first : second, vertex);
    } else {
      return split_triangle(entry, vertex);
    }
  }
}

template <class Geometry>
void TriangulationOf<Geometry>::split_triangle(std::uint32_t edge, std::uint32_t vertex) {
  suspects_ = {edge, next(edge), next(next(edge))};
  std::array<std::uint32_t, 3> spokes{};
  for (int i = 0; i < 3; ++i) spokes[i] = add_edge(vertex, origin(suspects_[i]));
  for (int i = 0; i < 3; ++i) link(spokes[i], suspects_[i], spokes[(i + 1) % 3] ^ 1);
  restore_delaunay(true);
}

template <class Geometry>
void TriangulationOf<Geometry>::split_edge(std::uint32_t edge, std::uint32_t vertex) {
  const std::uint32_t twin = edge ^ 1;
  suspects_ = {next(twin), next(next(twin)), next(edge), next(next(edge))};
  std::array<std::uint32_t, 4> spokes = {twin};
  for (int i = 1; i < 4; ++i) spokes[i] = add_edge(vertex, origin(suspects_[i]));
  edges_[twin].origin = vertex;
  edges_[spokes[2]].mark = edges_[edge].mark;
  edges_[spokes[2] ^ 1].mark = edges_[twin].mark;
  for (int i = 0; i < 4; ++i) link(spokes[i], suspects_[i], spokes[(i + 1) % 4] ^ 1);
  restore_delaunay(true);
}

template <class Geometry>
bool TriangulationOf<Geometry>::can_flip(std::uint32_t edge) const {
  const std::uint32_t left = apex(edge);
  const std::uint32_t right = apex(edge ^ 1);
  return turn(left, origin(edge), right) > 0 && turn(left, right, head(edge)) > 0;
}

template <class Geometry>
void TriangulationOf<Geometry>::flip(std::uint32_t edge) {
  const std::uint32_t twin = edge ^ 1;
  const std::uint32_t after_edge = next(edge);
  const std::uint32_t before_edge = next(after_edge);
  const std::uint32_t after_twin = next(twin);
  const std::uint32_t before_twin = next(after_twin);
  edges_[edge].origin = origin(before_twin);
  edges_[twin].origin = origin(before_edge);
  link(edge, before_edge, after_twin);
  link(twin, before_twin, after_edge);
}

// Lawson's flips. Each lowers the lifted surface of the rounded points, so they end.
template <class Geometry>
void TriangulationOf<Geometry>::restore_delaunay(bool around_new_vertex) {
  while (!suspects_.empty()) {
    const std::uint32_t edge = suspects_.back();
    const std::uint32_t twin = edge ^ 1;
    suspects_.pop_back();
    if (is_fixed(edge) || !Geometry::clearly_in_circle(points_[origin(edge)], points_[head(edge)],
                                                       points_[apex(edge)], points_[apex(twin)])) {
      continue;
    }
    // The circle test implies a convex pair of triangles only in the plane, with no point rounded.
    if ((geometry_.slack != 0 || !Geometry::is_flat) && !can_flip(edge)) continue;
    suspects_.push_back(next(twin));
    suspects_.push_back(next(next(twin)));
    if (!around_new_vertex) suspects_.insert(suspects_.end(), {next(edge), next(next(edge))});
    flip(edge);
  }
}

template <class Geometry>
void TriangulationOf<Geometry>::add_segment(std::uint32_t from, std::uint32_t to,
                                            const Listener& listener) {
  const auto segment = static_cast<std::uint32_t>(segments_.size());
  segments_.push_back({from, to});
  for (std::uint32_t vertex = from; vertex != to;) {
    const std::uint32_t edge = edge_along({from, to}, vertex, listener);
    if (is_fixed(edge)) listener(Contact::overlap, points_[vertex], first_segment(edge));
    marks_.push_back({segment, edges_[edge].mark});
    edges_[edge].mark = static_cast<std::uint32_t>(marks_.size() - 1);
    restore_delaunay(false);
    vertex = head(edge);
    if (vertex != to && vertex < geometry_.first_crossing) {
      listener(Contact::touch, points_[vertex], no_id);
    }
    if (marks_.size() + crossings_.size() > segments_.size() + max_cuts) {
      throw Error("the shapes' edges cut each other into more than " + std::to_string(max_cuts) +
                  " pieces; merge overlapping shapes first");
    }
  }
}

// Makes and returns the edge from `vertex` to the next vertex on `line`.
template <class Geometry>
std::uint32_t TriangulationOf<Geometry>::edge_along(Ends line, std::uint32_t vertex,
                                                    const Listener& listener) {
  const auto side_of = [&](std::uint32_t other) {
    return other == line.to ? 0 : turn(line.from, line.to, other);
  };
  const auto turned_left = [&](std::uint32_t edge) { return next(next(edge)) ^ 1; };
  std::uint32_t edge = leaving_[vertex];
  do {
    if (head(edge) == line.to) return edge;
    edge = turned_left(edge);
  } while (edge != leaving_[vertex]);

  for (;;) {
    edge = leaving_[vertex];
    int side = side_of(head(edge));
    for (int next_side = 0; (next_side = side_of(apex(edge))) <= 0 || side > 0; side = next_side) {
      edge = turned_left(edge);
    }
    if (side == 0) return edge;
    crossed_.clear();
    for (edge = next(edge); !is_fixed(edge);) {
      crossed_.push_back(edge);
      side = side_of(apex(edge ^ 1));
      if (side == 0) return flip_crossed_edges(line, vertex);
      edge = side > 0 ? next(edge ^ 1) : next(next(edge ^ 1));
    }
    add_crossing(line, edge, listener);
  }
}

template <class Geometry>
void TriangulationOf<Geometry>::add_crossing(Ends line, std::uint32_t edge,
                                             const Listener& listener) {
  const std::uint32_t other = first_segment(edge);
  const typename Geometry::Crossing crossing{points_[line.from], points_[line.to],
                                             points_[segments_[other].from],
                                             points_[segments_[other].to]};
  const Position point = crossing.rounded();
  listener(Contact::crossing, point, other);
  rounded_.push_back(!crossing.is_at(point));
  if (rounded_.back()) geometry_.slack = std::max(geometry_.slack, crossing.rounding_error(point));
  crossings_.push_back(crossing);
  points_.push_back(point);
  leaving_.push_back(no_id);
  geometry_.points = points_.data();
  geometry_.crossings = crossings_.data();
  split_edge(edge, static_cast<std::uint32_t>(points_.size() - 1));
}

// Sloan's method: among the edges that cross the line, some pair of triangles is always convex.
template <class Geometry>
std::uint32_t TriangulationOf<Geometry>::flip_crossed_edges(Ends line, std::uint32_t vertex) {
  std::uint32_t along = no_id;
  while (!crossed_.empty()) {
    std::erase_if(crossed_, [&](std::uint32_t edge) {
      if (!can_flip(edge)) return false;
      flip(edge);
      const int from_side = turn(line.from, line.to, origin(edge));
      const int to_side = turn(line.from, line.to, head(edge));
      if (from_side * to_side < 0) return false;
      if (from_side == to_side && to_side == 0) along = origin(edge) == vertex ? edge : edge ^ 1;
      suspects_.push_back(edge);
      return true;
    });
  }
  return along;
}

template class TriangulationOf<Plane>;
template class TriangulationOf<Sphere>;

}  // namespace beeway
