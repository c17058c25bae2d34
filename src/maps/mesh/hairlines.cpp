#include "maps/mesh/hairlines.h"

namespace beeway {
namespace {

// Whether `point` is within a few units in the last place of the segment, axis by axis.
bool is_a_hair_from(Point point, Point from, Point to) {
  if (Plane::is_on_rim(point) || Plane::is_on_rim(from) || Plane::is_on_rim(to)) return false;
  const Point hair = Point{std::max(std::abs(from.x), std::abs(to.x)),
                           std::max(std::abs(from.y), std::abs(to.y))} *
                     0x1p-50;
  const Point along = to - from;
  const double margin = std::abs(along.x) * hair.x + std::abs(along.y) * hair.y;
  return std::abs(cross(along, point - from)) <=
             std::abs(along.y) * hair.x + std::abs(along.x) * hair.y &&
         dot(along, point - from) >= -margin && dot(along, point - to) <= margin;
}

class HairlineCloser {
 public:
  HairlineCloser(const Triangulation& mesh, Ground& ground) : mesh_(mesh), ground_(ground) {}

  void fill(const std::vector<bool>& is_bare) {
    const auto borders_ground = [&](std::uint32_t edge) {
      return is_bare[edge] && !is_free(edge) && is_free(edge ^ 1) && !ground_.is_wall[edge / 2];
    };
    spread([&](std::uint32_t edge) {
      if (!borders_ground(edge) ||
          !(hugs(edge) || hugs(mesh_.next(edge)) || hugs(mesh_.next(mesh_.next(edge)))))
        return false;
      set_kind(edge, ground_.kind[edge ^ 1]);
      return true;
    });
  }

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
      if (!is_free(edge) || (is_free(edge ^ 1) && !ground_.is_wall[edge / 2]) || !hugs(edge))
        return false;
      set_kind(edge, Ground::blocked);
      return true;
    });
  }

 private:
  Point at(std::uint32_t vertex) const { return mesh_.geometry().points[vertex]; }
  Point apex(std::uint32_t edge) const { return at(mesh_.head(mesh_.next(edge))); }
  bool is_free(std::uint32_t edge) const { return ground_.kind[edge] != Ground::blocked; }
  bool hugs(std::uint32_t edge) const {
    return is_a_hair_from(apex(edge), at(mesh_.origin(edge)), at(mesh_.head(edge)));
  }

  void set_kind(std::uint32_t edge, std::uint32_t kind) {
    ground_.hairlines.push_back(apex(edge));
    for (int side = 0; side < 3; ++side, edge = mesh_.next(edge)) ground_.kind[edge] = kind;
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
        for (const std::uint32_t side : {edge, mesh_.next(edge), mesh_.next(mesh_.next(edge))}) {
          if (change(side ^ 1)) stack.push_back(side ^ 1);
        }
      }
    }
  }

  const Triangulation& mesh_;
  Ground& ground_;
};

}  // namespace

void close_hairlines(const Triangulation& mesh, const std::vector<bool>& is_bare, Ground& ground) {
  HairlineCloser closer(mesh, ground);
  closer.fill(is_bare);
  closer.block();
}

}  // namespace beeway
