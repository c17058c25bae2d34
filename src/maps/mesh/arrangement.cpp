#include "maps/mesh/arrangement.h"

#include "geometry/hilbert.h"

namespace beeway {
namespace {

std::vector<Point> distinct_points(const std::vector<Point>& points,
                                   std::vector<std::uint32_t>& vertex_of_point) {
  std::vector<Point> distinct;
  vertex_of_point.resize(points.size());
  for (const std::uint32_t index : hilbert_order(points)) {
    if (distinct.empty() || distinct.back() != points[index]) distinct.push_back(points[index]);
    vertex_of_point[index] =
        static_cast<std::uint32_t>(distinct.size() - 1 + Triangulation::frame_vertices);
  }
  return distinct;
}

}  // namespace

Arrangement::Arrangement(const Boundaries& boundaries)
    : triangulation_(distinct_points(boundaries.points, vertex_of_point_)),
      repairs_(Repair::kinds) {
  for (std::uint32_t chain = 0; chain < boundaries.chains.size(); ++chain) {
    add_chain(boundaries, chain);
  }
  vertex_of_point_ = {};
}

void Arrangement::add_chain(const Boundaries& boundaries, std::uint32_t index) {
  const Boundaries::Chain& chain = boundaries.chains[index];
  const bool in_pairs = chain.role > Boundaries::wall;
  if (!in_pairs) inspect_points(boundaries.points_of(chain), chain.is_ring());
  const Triangulation::Listener listener = [&](auto contact, Point place, std::uint32_t other) {
    if (contact == Triangulation::Contact::crossing) {
      const bool own = !in_pairs && chain_of_segment_[other] == index;
      note(own ? Repair::self_crossing : Repair::crossing, place);
    } else {
      note(contact == Triangulation::Contact::touch ? Repair::touch : Repair::overlap, place);
    }
  };
  for (std::uint32_t i = 0; i + (chain.is_ring() ? 0 : 1) < chain.size; i += in_pairs ? 2 : 1) {
    chain_of_segment_.push_back(index);
    triangulation_.add_segment(vertex_of_point_[chain.first + i],
                               vertex_of_point_[chain.first + (i + 1) % chain.size], listener);
  }
}

void Arrangement::inspect_points(std::span<const Point> points, bool is_ring) {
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

void Arrangement::note(Repair::Kind kind, Point place) {
  Repair& repair = repairs_[kind];
  repair.kind = kind;
  if (++repair.count <= Repair::max_places) repair.places.push_back(place);
}

std::vector<Repair> Arrangement::repairs() const {
  std::vector<Repair> made = repairs_;
  std::erase_if(made, [](const Repair& repair) { return repair.count == 0; });
  return made;
}

}  // namespace beeway
