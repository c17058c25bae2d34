#pragma once

#include <span>
#include <vector>

#include "maps/mesh/surface/network.h"
#include "maps/mesh/surface/path_builder.h"
#include "maps/mesh/surface/window.h"
#include "search/queues.h"

namespace beeway {

/// Where the line to a point of a face comes in by the face's half-edge `edge`.
inline Point3 entry_point(const SurfaceMesh& surface, std::uint32_t edge, const Rays& rays,
                          const Point3& point) {
  const double share =
      rays.crossing(surface.beside(edge, point)) * surface.unfoldings[edge].per_length;
  return between(surface.points[surface.tail(edge)], surface.points[surface.head(edge)],
                 share > 0 ? share : 0);
}

/// Exact distances on a surface: best-first windows over unfolded faces. Its nodes are the
/// network's, and then the sites added since `begin`.
///
/// Every cost that it records is that of a real route, and a ray is dropped only for a strictly
/// better one, so rounding can cost time but cannot lose a route.
class WindowSearch {
 public:
  /// A node whose distance to every vertex is known, and which is at most `gap` from the goal.
  struct Landmark {
    const double* costs;
    double gap;
  };
  struct Plan {
    double limit = infinity;  ///< Routes must cost less.
    bool keeps_trails = false;
    /// Without turns, it finds only the straight lines from the starts, in no order.
    bool turns = true;
    bool takes_links = true;
    /// Whether the first goal to be reached makes dearer routes of no interest.
    bool wants_one_goal = true;
    /// With these, a vertex's cost is also capped by what would leave a route within the limit.
    std::span<const Landmark> landmarks = {};
  };

  explicit WindowSearch(const SurfaceNetwork& network);

  void begin(const Plan& plan);
  /// Steers towards goals that all lie within `radius` of `centre`. It precedes the starts.
  void aim(const Point3& centre, double radius);
  /// Goals precede starts. A site must outlive the search.
  Node add_goal(const SurfaceSite& site);
  Node add_start(const SurfaceSite& site);
  void add_start(Node node);
  /// Runs until the goals are settled, or, without any, until nothing is left within the limit.
  void run();

  /// After a whole search from one node, appends its straight lines that are shortest routes and
  /// could follow a turn there. Their trails are indices into `windows`. It spoils the trails.
  void record_lines(Node start, std::vector<Window>& windows);

  double cost(Node node) const { return costs_[node]; }
  /// The turn before a node. A start is its own.
  Node root(Node node) const { return arrivals_[node].root; }
  bool came_by_link(Node node) const { return arrivals_[node].edge == by_link; }
  const Point3& position(Node node) const {
    return node < surface_.vertex_count() ? surface_.points[node] : site_of(node).at;
  }
  /// The nodes that have a cost, which is final only where the search has settled it.
  std::span<const Node> reached() const { return reached_; }
  bool was_limited() const { return was_limited_; }
  std::size_t windows_opened() const { return windows_opened_; }

  /// The points strictly between a node's root and the node, from the node back. Needs trails.
  std::span<const Point3> crossings_before(Node node);
  /// Adds the route from its start to `node`.
  void trace(Node node, PathBuilder& path);
  /// Calls `visit(node)` for each link end and goal in a face.
  template <class Visit>
  void for_each_resident(std::uint32_t face, Visit visit) const {
    for (auto i = first_resident_[face]; i != no_id; i = residents_[i].next)
      visit(residents_[i].node);
  }

 private:
  static constexpr std::uint32_t by_link = no_id - 1;
  static constexpr Node node_flag = Node{1} << 31;

  struct Arrival {
    Point source;        // Where the last straight line comes from, in the unfolding of `edge`.
    std::uint32_t edge;  // Opposite the vertex; or `no_id`, or `by_link`.
    Node root;
    std::uint32_t trail;
    bool is_open;
  };
  struct Trail {
    std::uint32_t before;
    std::uint32_t edge;
  };
  // The best line so far across a half-edge to its apex.
  struct Champion {
    double cost = infinity;
    double crossing = 0;
  };
  // Of angles round a vertex.
  struct Span {
    double from;
    double to;
  };
  struct Resident {
    Node node;
    std::uint32_t face;
    std::uint32_t next;
  };

  const SurfaceSite& site_of(Node node) const { return *sites_[node - surface_.vertex_count()]; }
  Node add_site(const SurfaceSite& site);
  void house(Node node);

  double bound(const Point3& point) const;
  double key_of(const Window& window) const;
  void label(Node node, double cost, const Arrival& arrival);
  void cap(Node vertex);
  bool trim(Window& window) const;
  void offer(Window window);
  void cross(std::uint32_t edge, Node origin, const Rays& rays, const Window& parent);
  void open(Window window);
  void reach_residents(const Window& window);

  void leave_site(Node node);
  void leave_vertex(Node vertex);
  void shine_into(Node vertex, const std::array<Span, 2>& shadows);
  std::array<Span, 2> shadows_of(Node vertex) const;
  void shine(Node vertex, std::uint32_t edge, Span span);
  void light_face(Node node, std::uint32_t face);

  const SurfaceNetwork& surface_;
  Plan plan_;
  Point3 aim_centre_;
  double aim_radius_ = 0;
  double bound_cap_ = 0;  // No bound is higher, for links that are shortcuts. 0 without an aim.
  double horizon_ = 0;    // Windows with keys up to here skip the heap.
  double stride_ = 0;
  bool was_limited_ = false;
  std::size_t goals_left_ = 0;
  std::size_t windows_opened_ = 0;

  std::vector<SurfaceSite> link_ends_;
  std::vector<const SurfaceSite*> sites_;
  std::vector<std::uint32_t> first_resident_;  // Of each face: the link ends and goals in it.
  std::vector<Resident> residents_;
  std::size_t lasting_residents_ = 0;

  std::vector<double> costs_;
  std::vector<Arrival> arrivals_;
  std::vector<Node> reached_;
  std::vector<Champion> champions_;
  std::vector<std::uint32_t> contested_;

  HeapQueue<double> queue_;  // Of nodes with `node_flag`, and indices into `waiting_`.
  std::vector<Window> waiting_;
  std::vector<std::uint32_t> vacant_;
  std::vector<Window> ready_;
  std::vector<Trail> trails_;
  std::vector<Window>* record_ = nullptr;

  std::vector<Node> turns_;
  std::vector<std::pair<std::uint32_t, Rays>> strip_;
  std::vector<Point3> crossings_;
};

}  // namespace beeway
