#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "geometry/plane.h"

namespace beeway {

enum class Contact : std::uint8_t { crossing, touch, overlap };

/// A constrained Delaunay triangulation of segments that may cross, touch and overlap.
///
/// Segments are cut where they meet. A crossing keeps its exact position (see `Crossing`), so the
/// topology is what rational arithmetic would give. The triangles fill the geometry's frame.
template <class Geometry>
class TriangulationOf {
 public:
  using Position = typename Geometry::Position;

  /// The first vertices are the frame's; the given points follow, and then the crossings.
  static constexpr std::uint32_t frame_vertices = Geometry::frame.size();
  /// Cutting segments may make at most this many more pieces than there are segments.
  static constexpr std::size_t max_cuts = 8'000'000;

  /// A half-edge, with its triangle on the left. Edge `e ^ 1` runs the other way. The rim's edges
  /// come first, and their twins have no triangle.
  struct Edge {
    std::uint32_t origin = no_id;
    std::uint32_t next = no_id;
    std::uint32_t mark = no_id;  ///< The first of the segments that run along it, in its direction.
  };
  struct Mark {
    std::uint32_t segment;
    std::uint32_t next;
  };
  /// Told where a new segment meets an earlier one, or, for a touch, a vertex.
  using Listener = std::function<void(Contact, Position, std::uint32_t other_segment)>;

  /// `points` are distinct and in Hilbert order.
  explicit TriangulationOf(const std::vector<Position>& points);

  /// Joins two of the given points' vertices. Segments are numbered in the order of the calls.
  void add_segment(std::uint32_t from, std::uint32_t to, const Listener& listener);

  const std::vector<Edge>& edges() const { return edges_; }
  const std::vector<Mark>& marks() const { return marks_; }
  std::size_t vertex_count() const { return points_.size(); }
  const Geometry& geometry() const { return geometry_; }
  std::uint32_t edge_leaving(std::uint32_t vertex) const { return leaving_[vertex]; }
  /// Whether the vertex is a crossing that doubles cannot hold.
  bool is_rounded(std::uint32_t vertex) const;

  std::uint32_t next(std::uint32_t edge) const { return edges_[edge].next; }
  std::uint32_t origin(std::uint32_t edge) const { return edges_[edge].origin; }
  std::uint32_t head(std::uint32_t edge) const { return edges_[edge ^ 1].origin; }
  static bool is_on_rim(std::uint32_t edge) { return edge + 1 <= 2 * Geometry::rim_edges; }
  bool is_fixed(std::uint32_t edge) const {
    return is_on_rim(edge) || (edges_[edge].mark & edges_[edge ^ 1].mark) != no_id;
  }

 private:
  struct Ends {
    std::uint32_t from, to;
  };

  int turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return geometry_.turn(geometry_.site(a), geometry_.site(b), geometry_.site(c));
  }
  std::uint32_t apex(std::uint32_t edge) const { return head(next(edge)); }
  std::uint32_t first_segment(std::uint32_t edge) const;
  std::uint32_t add_edge(std::uint32_t from, std::uint32_t to);
  void link(std::uint32_t first, std::uint32_t second, std::uint32_t third);

  void lay_frame();
  void insert_vertex(std::uint32_t vertex, std::uint32_t start_edge);
  void split_triangle(std::uint32_t edge, std::uint32_t vertex);
  void split_edge(std::uint32_t edge, std::uint32_t vertex);
  bool can_flip(std::uint32_t edge) const;
  void flip(std::uint32_t edge);
  void restore_delaunay(bool around_new_vertex);

  std::uint32_t edge_along(Ends line, std::uint32_t vertex, const Listener& listener);
  void add_crossing(Ends line, std::uint32_t edge, const Listener& listener);
  std::uint32_t flip_crossed_edges(Ends line, std::uint32_t vertex);

  std::vector<Position> points_;
  std::vector<typename Geometry::Crossing> crossings_;
  std::vector<bool> rounded_;
  Geometry geometry_;
  std::vector<Edge> edges_;
  std::vector<std::uint32_t> leaving_;  // An edge out of each vertex.
  std::vector<Ends> segments_;
  std::vector<Mark> marks_;
  std::vector<std::uint32_t> suspects_;  // Edges that may no longer be Delaunay.
  std::vector<std::uint32_t> crossed_;
  std::uint32_t random_ = 1;
};

using Triangulation = TriangulationOf<Plane>;

}  // namespace beeway
