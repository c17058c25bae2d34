#include "maps/mesh/shapes/ground.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <map>

#include "beeway/error.h"
#include "geometry/sphere.h"
#include "maps/mesh/shapes/hairlines.h"

namespace beeway {
namespace {

// Which shapes cover a point that moves across the arrangement's edges.
class Coverage {
 public:
  Coverage(const Chains& boundaries, Ground& ground)
      : chains_(boundaries.chains),
        ground_(ground),
        rings_(chains_.size()),
        door_cover_(boundaries.door_names.size()) {
    for (std::uint32_t i = 0; i < chains_.size(); ++i) {
      rings_[i].shell = chains_[i].role == Chains::hole ? rings_[i - 1].shell : i;
      if (chains_[i].role == Chains::window) --covering_[Chains::window];
    }
  }

  // `direction` is 1 from the chain's right to its left, and -1 the other way.
  void cross(std::uint32_t index, int direction) {
    const Chains::Chain& chain = chains_[index];
    if (chain.winds()) {
      chain.door == no_id ? void(winding_ += direction) : cover_door(chain.door, -direction);
    }
    if (!chain.is_ring()) return;
    RingState& ring = rings_[index];
    RingState& shell = rings_[ring.shell];
    const int before = shell.covers();
    ring.inside = !ring.inside;
    if (chain.role == Chains::hole) shell.holes_entered += ring.inside ? 1 : -1;
    const int change = shell.covers() - before;
    if (chain.door != no_id) return cover_door(chain.door, change);
    covering_.at(chains_[ring.shell].role) += change;
  }

  // `base` is 1 where the ground is walkable apart from any polygon or outline.
  std::uint32_t kind(int base) {
    const bool walkable = covering_[Chains::walkable_shell] > 0 || base + winding_ > 0;
    const bool free = covering_[Chains::passage_shell] > 0 ||
                      (walkable && covering_[Chains::obstacle_shell] == 0);
    if (!free || is_beyond_window()) return Ground::blocked;
    if (doors_.empty()) return Ground::always_free;
    const auto [entry, is_new] = kinds_.try_emplace(doors_, ground_.doors_of_kind.size());
    if (is_new) {
      listed_doors_ += doors_.size();
      if (listed_doors_ > max_listed_doors) throw Error("too many doors overlap each other");
      ground_.doors_of_kind.push_back(doors_);
    }
    return entry->second;
  }

  bool is_beyond_window() const { return covering_[Chains::window] < 0; }

 private:
  static constexpr std::size_t max_listed_doors = 10'000'000;

  struct RingState {
    std::uint32_t shell = 0;
    int holes_entered = 0;
    bool inside = false;

    int covers() const { return inside && holes_entered == 0 ? 1 : 0; }
  };

  void cover_door(std::uint32_t door, int change) {
    const bool covered = door_cover_[door] > 0;
    door_cover_[door] += change;
    if (covered == (door_cover_[door] > 0)) return;
    const auto place = std::ranges::lower_bound(doors_, door);
    covered ? doors_.erase(place) : doors_.insert(place, door);
  }

  const std::vector<Chains::Chain>& chains_;
  Ground& ground_;
  std::vector<RingState> rings_;
  std::array<int, Chains::window + 1> covering_{};  // Polygons, by role. A window counts from -1.
  int winding_ = 0;
  std::vector<int> door_cover_;
  std::vector<std::uint32_t> doors_;
  std::map<std::vector<std::uint32_t>, std::uint32_t> kinds_;
  std::size_t listed_doors_ = 0;
};

template <class Geometry>
class GroundClassifier {
 public:
  GroundClassifier(const Chains& boundaries, const ArrangementOf<Geometry>& arrangement)
      : boundaries_(boundaries), arrangement_(arrangement), mesh_(arrangement.triangulation()) {}

  Ground run() {
    const auto roles = [&](auto chain) { return chain.role == Chains::loose_segments; };
    if (std::ranges::any_of(boundaries_.chains, roles)) measure_depths();
    fill_triangles();
    find_walls();
    if constexpr (Geometry::is_flat) close_hairlines(mesh_, is_beyond_, ground_);
    return std::move(ground_);
  }

 private:
  bool carries(std::uint32_t edge, Chains::Role role) const {
    bool found = false;
    const auto check = [&](std::uint32_t index) {
      found |= boundaries_.chains[index].role == role && boundaries_.chains[index].door == no_id;
    };
    arrangement_.for_each_chain(edge, check);
    arrangement_.for_each_chain(edge ^ 1, check);
    return found;
  }

  // How few loose segments separate each triangle from the frame.
  void measure_depths() {
    depth_.assign(mesh_.edges().size(), no_id);
    std::deque<std::pair<std::uint32_t, std::uint32_t>> queue = {{0, 0}};
    while (!queue.empty()) {
      auto [edge, depth] = queue.front();
      queue.pop_front();
      for (; depth_[edge] == no_id; edge = mesh_.next(edge)) {
        depth_[edge] = depth;
        encloses_ |= depth > 0;
        if (mesh_.is_on_rim(edge)) continue;
        carries(edge, Chains::loose_segments) ? void(queue.emplace_back(edge ^ 1, depth + 1))
                                              : void(queue.emplace_front(edge ^ 1, depth));
      }
    }
  }

  // Depth first, undoing each step on the way back, so that one Coverage serves every triangle.
  void fill_triangles() {
    Coverage coverage(boundaries_, ground_);
    const auto step_into = [&](std::uint32_t edge) {
      arrangement_.for_each_chain(edge, [&](std::uint32_t chain) { coverage.cross(chain, 1); });
      arrangement_.for_each_chain(edge ^ 1,
                                  [&](std::uint32_t chain) { coverage.cross(chain, -1); });
    };
    is_beyond_.resize(mesh_.edges().size());
    ground_.kind.assign(mesh_.edges().size(), no_id);
    for (std::uint32_t rim = 0; rim != Geometry::rim_edges; ++rim)
      ground_.kind[2 * rim + 1] = Ground::blocked;
    std::vector<std::pair<std::uint32_t, bool>> stack = {{arrangement_.first_edge(), false}};
    while (!stack.empty()) {
      auto [edge, returning] = stack.back();
      stack.pop_back();
      if (!returning && ground_.kind[edge] != no_id) continue;
      step_into(edge);
      if (returning) continue;
      if (mesh_.is_fixed(edge)) stack.emplace_back(edge ^ 1, true);
      const bool base = encloses_ ? depth_[edge] % 2 == 1 : boundaries_.open_plane;
      const std::uint32_t kind = coverage.kind(base ? 1 : 0);
      for (int side = 0; side < 3; ++side, edge = mesh_.next(edge)) {
        ground_.kind[edge] = kind;
        is_beyond_[edge] = coverage.is_beyond_window();
        if (ground_.kind[edge ^ 1] == no_id) stack.emplace_back(edge ^ 1, false);
      }
    }
  }

  void find_walls() {
    ground_.is_wall.resize(mesh_.edges().size() / 2);
    for (std::uint32_t edge = 0; edge < mesh_.edges().size(); edge += 2) {
      if (!mesh_.is_fixed(edge)) continue;
      ground_.is_wall[edge / 2] =
          carries(edge, Chains::wall) || carries(edge, Chains::outline) ||
          (carries(edge, Chains::loose_segments) && depth_[edge] == depth_[edge ^ 1]);
      if (!boundaries_.door_names.empty()) find_doors(edge);
    }
  }

  void find_doors(std::uint32_t edge) {
    const auto add = [&](std::uint32_t index) {
      const Chains::Chain& chain = boundaries_.chains[index];
      if (chain.door == no_id || (chain.role != Chains::wall && chain.role != Chains::outline))
        return;
      Ground::Doors& doors = ground_.doors_of_wall[edge / 2];
      const auto place = std::ranges::lower_bound(doors, chain.door);
      if (place == doors.end() || *place != chain.door) doors.insert(place, chain.door);
    };
    arrangement_.for_each_chain(edge, add);
    arrangement_.for_each_chain(edge ^ 1, add);
  }

  const Chains& boundaries_;
  const ArrangementOf<Geometry>& arrangement_;
  const TriangulationOf<Geometry>& mesh_;
  Ground ground_;
  std::vector<std::uint32_t> depth_;
  std::vector<bool> is_beyond_;
  bool encloses_ = false;
};

}  // namespace

Ground::Doors Ground::doors_along(std::uint32_t edge) const {
  Doors borders;
  std::ranges::set_symmetric_difference(doors_of_kind[kind[edge]], doors_of_kind[kind[edge ^ 1]],
                                        std::back_inserter(borders));
  const auto walls = doors_of_wall.find(edge / 2);
  if (walls == doors_of_wall.end()) return borders;
  Doors all;
  std::ranges::set_union(borders, walls->second, std::back_inserter(all));
  return all;
}

template <class Geometry>
Ground classify_ground(const Chains& boundaries, const ArrangementOf<Geometry>& arrangement) {
  return GroundClassifier<Geometry>(boundaries, arrangement).run();
}

template Ground classify_ground(const Chains&, const ArrangementOf<Plane>&);
template Ground classify_ground(const Chains&, const ArrangementOf<Sphere>&);

}  // namespace beeway
