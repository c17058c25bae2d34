#include "maps/mesh/shapes/hairlines.h"

#include <algorithm>
#include <iterator>

namespace beeway {
namespace {

// Whether `point` is within a few units in the last place of the segment, axis by axis.
bool is_a_hair_from(Point point, Point from, Point to) {
  if (Plane::is_on_rim(point) || Plane::is_on_rim(from) || Plane::is_on_rim(to)) return false;
  const Point hair = Point{std::max(std::abs(from.x), std::abs(to.x)),
                           std::max(std::abs(from.y), std::abs(to.y))} *
                     0x1p-50;
  const Point along = to - from;
  const auto spans = [](double value, double a, double b, double margin) {
    return value >= std::min(a, b) - margin && value <= std::max(a, b) + margin;
  };
  return std::abs(cross(along, point - from)) <=
             std::abs(along.y) * hair.x + std::abs(along.x) * hair.y &&
         spans(point.x, from.x, to.x, hair.x) && spans(point.y, from.y, to.y, hair.y);
}

class HairlineCloser {
 public:
  HairlineCloser(const Triangulation& mesh, Ground& ground) : mesh_(mesh), ground_(ground) {}

  // A sliver becomes as open as the ground beside it.
  void fill(const std::vector<bool>& is_beyond) {
    spread([&](std::uint32_t edge) {
      const std::uint32_t beside = ground_.kind[edge ^ 1];
      if (ground_.kind[edge] == beside || !is_free(edge ^ 1) || ground_.is_wall[edge / 2] ||
          is_beyond[edge] || !is_sliver(edge)) {
        return false;
      }
      if (!is_free(edge)) return set_kind(edge, beside);
      Ground::Doors shared;
      std::ranges::set_intersection(doors_over(edge), doors_over(edge ^ 1),
                                    std::back_inserter(shared));
      return set_doors(edge, std::move(shared));
    });
  }

  // A sliver is blocked whenever the edge that it hugs is.
  void block() {
    for (std::uint32_t edge = 0; edge < mesh_.edges().size(); edge += 2) {
      if (!is_free(edge) || !is_free(edge ^ 1) || mesh_.is_fixed(edge)) continue;
      const Point from = at(mesh_.origin(edge));
      const Point to = at(mesh_.head(edge));
      if (std::abs(to.x - from.x) <= 0x1p-50 * std::abs(from.x) &&
          std::abs(to.y - from.y) <= 0x1p-50 * std::abs(from.y)) {
        ground_.is_wall[edge / 2] = true;
        ground_.hairlines.push_back(from);
      }
    }
    spread([&](std::uint32_t edge) {
      if (!is_free(edge)) return false;
      if (!ground_.is_passable(edge)) return hugs(edge) && set_kind(edge, Ground::blocked);
      const Ground::Doors along = ground_.doors_along(edge);
      if (along.empty() || !hugs(edge)) return false;
      Ground::Doors all;
      std::ranges::set_union(doors_over(edge), along, std::back_inserter(all));
      return set_doors(edge, std::move(all));
    });
  }

  // A sliver that was filled and then blocked again is no repair.
  void report() {
    for (const auto& [edge, kind] : first_kinds_) {
      const bool is_as_it_was = (kind != Ground::blocked) == is_free(edge) &&
                                ground_.doors_of_kind[kind] == doors_over(edge);
      if (!is_as_it_was) ground_.hairlines.push_back(apex(edge));
    }
  }

 private:
  Point at(std::uint32_t vertex) const { return mesh_.geometry().points[vertex]; }
  Point apex(std::uint32_t edge) const { return at(mesh_.head(mesh_.next(edge))); }
  bool is_free(std::uint32_t edge) const { return ground_.kind[edge] != Ground::blocked; }
  const Ground::Doors& doors_over(std::uint32_t edge) const {
    return ground_.doors_of_kind[ground_.kind[edge]];
  }
  std::array<std::uint32_t, 3> sides(std::uint32_t edge) const {
    return {edge, mesh_.next(edge), mesh_.next(mesh_.next(edge))};
  }
  bool hugs(std::uint32_t edge) const {
    return is_a_hair_from(apex(edge), at(mesh_.origin(edge)), at(mesh_.head(edge)));
  }
  bool is_sliver(std::uint32_t edge) const {
    return std::ranges::any_of(sides(edge), [&](std::uint32_t side) { return hugs(side); });
  }

  // These two change a sliver, and tell whether they did.
  bool set_kind(std::uint32_t edge, std::uint32_t kind) {
    const std::array three = sides(edge);
    std::uint32_t base = no_id;
    for (const std::uint32_t side : three) base = hugs(side) ? std::min(base, side) : base;
    first_kinds_.try_emplace(base, ground_.kind[edge]);
    for (const std::uint32_t side : three) ground_.kind[side] = kind;
    return true;
  }
  bool set_doors(std::uint32_t edge, Ground::Doors doors) {
    if (doors == doors_over(edge)) return false;
    if (doors.empty()) return set_kind(edge, Ground::always_free);
    ground_.doors_of_kind.push_back(std::move(doors));
    return set_kind(edge, static_cast<std::uint32_t>(ground_.doors_of_kind.size() - 1));
  }

  // Tries each half-edge, and again the neighbours of each triangle that changes.
  template <class Change>
  void spread(Change change) {
    std::vector<std::uint32_t> stack;
    for (std::uint32_t first = 2 * Plane::rim_edges; first < mesh_.edges().size(); ++first) {
      if (change(first)) stack.push_back(first);
      while (!stack.empty()) {
        const std::uint32_t edge = stack.back();
        stack.pop_back();
        for (const std::uint32_t side : sides(edge)) {
          if (change(side ^ 1)) stack.push_back(side ^ 1);
        }
      }
    }
  }

  const Triangulation& mesh_;
  Ground& ground_;
  std::map<std::uint32_t, std::uint32_t> first_kinds_;  // By the edge that each sliver hugs.
};

}  // namespace

void close_hairlines(const Triangulation& mesh, const std::vector<bool>& is_beyond,
                     Ground& ground) {
  HairlineCloser closer(mesh, ground);
  closer.fill(is_beyond);
  closer.block();
  closer.report();
}

}  // namespace beeway
