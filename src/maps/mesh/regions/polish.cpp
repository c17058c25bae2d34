#include "maps/mesh/regions/region_search.h"

namespace beeway {
namespace {

// Where on a border a route from one point to another is cheapest, by bisection on the slope.
Point refraction_point(Point from, double rate_before, Point tail, Point head, double rate_after,
                       Point to) {
  const Point along = head - tail;
  const auto pull = [&](Point at, Point end) {
    return at == end ? 0 : dot(at - end, along) / distance(at, end);
  };
  double low = 0;
  double high = 1;
  for (int halving = 0; halving < 44; ++halving) {
    const double middle = (low + high) / 2;
    const Point at = Plane::between(tail, head, middle);
    (rate_before * pull(at, from) + rate_after * pull(at, to) < 0 ? low : high) = middle;
  }
  const Point found = Plane::between(tail, head, (low + high) / 2);
  // A route that meets the border square on goes exactly straight.
  const Point foot = nearest_on_segment(from, tail, head);
  return distance(foot, found) <= 1e-13 * norm(along) ? foot : found;
}

class Polisher {
 public:
  Polisher(const RegionMesh& mesh, const PlaneScale& scale, std::vector<RegionBend>& bends)
      : mesh_{mesh}, scale_{scale}, bends_{bends} {}

  // Samples that a route passes as it runs along a border are no bends.
  void drop_samples_passed() {
    std::vector<RegionBend> kept{bends_.front()};
    for (std::size_t i = 1; i < bends_.size(); ++i) {
      const bool is_passed = i + 1 < bends_.size() && bends_[i].border != no_id &&
                             rate_before(i) == rate_before(i + 1) &&
                             is_on(bends_[i].border, kept.back().at) &&
                             is_on(bends_[i].border, bends_[i + 1].at);
      if (!is_passed) kept.push_back(bends_[i]);
    }
    bends_ = std::move(kept);
  }

  /// Returns what it saves.
  double slide(std::size_t i) {
    RegionBend& bend = bends_[i];
    if (bend.border == no_id) return 0;
    const auto cost_by = [&](Point at) {
      return rate_before(i) * scale_.length(bends_[i - 1].at, at) +
             rate_before(i + 1) * scale_.length(at, bends_[i + 1].at);
    };
    const Point best =
        refraction_point(bends_[i - 1].at, rate_before(i), mesh_.tail(bend.edge),
                         mesh_.head(bend.edge), rate_before(i + 1), bends_[i + 1].at);
    const double saving = cost_by(bend.at) - cost_by(best);
    const std::uint32_t onward = rate_before(i + 1) == rate_before(i) ? bend.edge : bend.edge ^ 1;
    if (!(saving >= 0) || !is_clear(bend.edge, best, bends_[i - 1]) ||
        !is_clear(onward, best, bends_[i + 1]))
      return 0;
    bend.at = best;
    return saving;
  }

  // Also drops a bend that repeats the last one.
  void drop_straight_bends() {
    std::size_t kept = 0;
    for (std::size_t i = 1; i < bends_.size(); ++i) {
      const Point at = bends_[i].at;
      if (at == bends_[kept].at) continue;
      const bool is_straight = kept > 0 && rate_before(kept) == rate_before(i) &&
                               is_near(bends_[kept].at, bends_[kept - 1].at, at);
      bends_[is_straight ? kept : ++kept] = bends_[i];
    }
    bends_.resize(kept + 1);
  }

  double rate_before(std::size_t i) const { return mesh_.sides[bends_[i].edge].rate; }

 private:
  static bool is_near(Point point, Point from, Point to) {
    return distance(point, nearest_on_segment(point, from, to)) <=
           8 * (Plane::grain(from) + Plane::grain(to));
  }

  bool is_on(std::uint32_t border, Point point) const {
    return is_near(point, mesh_.tail(mesh_.borders[border].edge),
                   mesh_.head(mesh_.borders[border].edge));
  }

  // A corner must be reached in its own sector, or the route would slip through a pinch.
  bool is_clear(std::uint32_t edge, Point from, const RegionBend& to) const {
    const auto [last, arrived] = mesh_.follow(edge, from, to.at);
    const auto is_its_corner = [&](std::uint32_t side) {
      return mesh_.sides[side].corner == to.corner;
    };
    return arrived &&
           (to.corner == no_node ||
            std::ranges::any_of(std::array{last, mesh_.sides[last].next, mesh_.previous(last)},
                                is_its_corner));
  }

  const RegionMesh& mesh_;
  PlaneScale scale_;
  std::vector<RegionBend>& bends_;
};

}  // namespace

void polish(const RegionMesh& mesh, const PlaneScale& scale, std::vector<RegionBend>& bends) {
  Polisher polisher{mesh, scale, bends};
  polisher.drop_samples_passed();
  double cost = 0;
  for (std::size_t i = 1; i < bends.size(); ++i)
    cost += polisher.rate_before(i) * distance(bends[i - 1].at, bends[i].at);
  // A long route has many bends, and gains little from each round.
  for (std::size_t slides = 0; slides < 200;) {
    double saving = 0;
    for (std::size_t i = 1; i + 1 < bends.size(); ++i, ++slides) saving += polisher.slide(i);
    if (saving <= 1e-12 * cost) break;
  }
  polisher.drop_straight_bends();
}

}  // namespace beeway
