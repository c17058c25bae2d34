#include "maps/mesh/shapes/arrangement.h"

#include "geometry/hilbert.h"
#include "geometry/sphere.h"

namespace beeway {
namespace {

template <class Geometry, class Position = typename Geometry::Position>
std::vector<Position> distinct_points(const std::vector<Position>& points,
                                      std::vector<std::uint32_t>& vertex_of_point) {
  std::vector<Point> keys(points.size());
  std::ranges::transform(points, keys.begin(), Geometry::sort_key);
  std::vector<Position> distinct;
  vertex_of_point.resize(points.size());
  std::ptrdiff_t same_key = 0;  // Where the distinct points with the latest key begin.
  std::uint32_t latest = no_id;
  for (const std::uint32_t index : hilbert_order(keys)) {
    if (latest != no_id && keys[latest] != keys[index]) same_key = std::ssize(distinct);
    latest = index;
    const auto place =
        std::find(distinct.begin() + same_key, distinct.end(), points[index]) - distinct.begin();
    if (place == std::ssize(distinct)) distinct.push_back(points[index]);
    vertex_of_point[index] = static_cast<std::uint32_t>(place + Geometry::frame.size());
  }
  return distinct;
}

}  // namespace

template <class Geometry>
ArrangementOf<Geometry>::ArrangementOf(const BoundariesOf<Position>& boundaries)
    : triangulation_(distinct_points<Geometry>(boundaries.points, vertex_of_point_)),
      repairs_(Repair::kinds) {
  for (std::uint32_t chain = 0; chain < boundaries.chains.size(); ++chain)
    add_chain(boundaries, chain);
  if (!Geometry::is_flat) first_edge_ = triangulation_.edge_leaving(vertex_of_point_[0]);
  vertex_of_point_ = std::vector<std::uint32_t>();
}

template <class Geometry>
void ArrangementOf<Geometry>::add_chain(const BoundariesOf<Position>& boundaries,
                                        std::uint32_t index) {
  const Chains::Chain& chain = boundaries.chains[index];
  typename TriangulationOf<Geometry>::Listener listener = [](Contact, Position, std::uint32_t) {};
  if constexpr (Geometry::is_flat) {
    if (!chain.is_in_pairs()) inspect_points(boundaries.points_of(chain), chain.is_ring());
    listener = [&](Contact contact, Point place, std::uint32_t other) {
      if (chain.role == Chains::window) return;
      if (contact != Contact::crossing)
        return note(contact == Contact::touch ? Repair::touch : Repair::overlap, place);
      const bool own = !chain.is_in_pairs() && chain_of_segment_[other] == index;
      note(own ? Repair::self_crossing : Repair::crossing, place);
    };
  }
  const std::uint32_t stride = chain.is_in_pairs() ? 2 : 1;
  for (std::uint32_t i = 0; i + (chain.is_ring() ? 0 : 1) < chain.size; i += stride) {
    chain_of_segment_.push_back(index);
    triangulation_.add_segment(vertex_of_point_[chain.first + i],
                               vertex_of_point_[chain.first + (i + 1) % chain.size], listener);
  }
}

template <class Geometry>
void ArrangementOf<Geometry>::inspect_points(std::span<const Point> points, bool is_ring) {
  if (points.empty()) return;
  if (is_ring && points.size() > 1 && points.front() == points.back()) {
    points = points.first(points.size() - 1);
  }
  bool turns = false;
  Point before = is_ring ? points.back() : points.front();
  for (std::size_t i = 0; i + (is_ring ? 0 : 1) < points.size(); ++i) {
    const Point after = points[(i + 1) % points.size()];
    if (points[i] == after) {
      note(Repair::repeated_point, after);
      continue;
    }
    if (orientation(before, points[i], after) != 0) {
      turns = true;
    } else if (before != points[i] && !doubles_back(before, points[i], after)) {
      note(Repair::straight_point, points[i]);
    }
    before = points[i];
  }
  if (is_ring && !turns) note(Repair::flat_ring, points.front());
}

template <class Geometry>
void ArrangementOf<Geometry>::note(Repair::Kind kind, Point place) {
  Repair& repair = repairs_[kind];
  repair.kind = kind;
  if (++repair.count <= Repair::max_places) repair.places.push_back(place);
}

template <class Geometry>
std::vector<Repair> ArrangementOf<Geometry>::repairs() const {
  std::vector<Repair> made = repairs_;
  std::erase_if(made, [](const Repair& repair) { return repair.count == 0; });
  return made;
}

template class ArrangementOf<Plane>;
template class ArrangementOf<Sphere>;

}  // namespace beeway
