#include "geometry/sphere.h"

#include <GeographicLib/Geodesic.hpp>
#include <GeographicLib/GeodesicLine.hpp>

#include "geometry/true_position.h"

namespace beeway {

Homogeneous homogeneous(UnitVector position) {
  return {ExactNumber(position.x), ExactNumber(position.y), ExactNumber(position.z)};
}

// The ends of ab lie on either side of cd's plane, and are weighed by each other's height.
Homogeneous homogeneous(const Sphere::Crossing& crossing) {
  const auto height = [&](UnitVector end) {
    return volume(homogeneous(crossing.c), homogeneous(crossing.d), homogeneous(end));
  };
  const ExactNumber from_a = height(crossing.a);
  const ExactNumber from_b = height(crossing.b);
  const double sign = (from_a - from_b).sign();
  const auto mix = [&](double a, double b) {
    return from_a * ExactNumber(sign * b) - from_b * ExactNumber(sign * a);
  };
  return {mix(crossing.a.x, crossing.b.x), mix(crossing.a.y, crossing.b.y),
          mix(crossing.a.z, crossing.b.z)};
}

UnitVector normalised(UnitVector vector) {
  const double length = std::sqrt(dot(vector, vector));
  const auto part = [&](double value) {
    return std::abs(value) < 1e-30 * length ? 0.0 : value / length;
  };
  return {part(vector.x), part(vector.y), part(vector.z)};
}

UnitVector from_degrees(Point lon_lat) {
  Point meridian;
  Point parallel;
  GeographicLib::Math::sincosd(lon_lat.x, parallel.y, parallel.x);
  GeographicLib::Math::sincosd(lon_lat.y, meridian.y, meridian.x);
  return normalised(
      {meridian.x * parallel.x, meridian.x * parallel.y, meridian.y * (1 - Sphere::flattening)});
}

Point to_degrees(UnitVector position) {
  const double across = norm({position.x, position.y}) * (1 - Sphere::flattening);
  return {GeographicLib::Math::atan2d(position.y, position.x),
          GeographicLib::Math::atan2d(position.z, across)};
}

UnitVector Sphere::Crossing::rounded() const {
  const Homogeneous point = homogeneous(*this);
  const ExactNumber one(1);
  const UnitVector rough = {quotient(point.x, one), quotient(point.y, one), quotient(point.w, one)};
  return normalised(rough * std::ldexp(1, -std::ilogb(magnitude(rough))));
}

Sphere::Chart::Chart(UnitVector origin) : origin_(origin) {
  const double across = norm({origin.x, origin.y});
  east_ = across == 0 ? UnitVector{0, 1, 0} : UnitVector{-origin.y / across, origin.x / across, 0};
  north_ = cross(origin, east_);
  north_scale_ = norm({equatorial_radius * origin.z, polar_radius * across});
}

UnitVector Sphere::Chart::travel(Point step) const {
  const UnitVector heading =
      east_ * (step.x / equatorial_radius) + north_ * (step.y / north_scale_);
  const double first_angle = std::sqrt(dot(heading, heading));
  if (norm(step) < 1) return normalised(origin_ + heading);
  const auto after = [&](double angle) {
    return normalised(origin_ * std::cos(angle) + heading * (std::sin(angle) / first_angle));
  };
  // The scale changes along the way, by so little that each correction gains three digits.
  double angle = first_angle;
  for (int round = norm(step) < 1e4 ? 2 : 0; round < 3; ++round)
    angle *= norm(step) / length(origin_, after(angle));
  return after(angle);
}

int Sphere::close_turn(Site a, Site b, Site c) const {
  const auto same = [](const Site& p, const Site& q) {
    return p.vertex == q.vertex && p.at == q.at;
  };
  if (same(b, c) || same(a, b) || same(a, c)) return 0;
  return exact_turn(std::array{TruePosition{*this, a.at, a.vertex},
                               TruePosition{*this, b.at, b.vertex},
                               TruePosition{*this, c.at, c.vertex}});
}

double Sphere::length(UnitVector a, UnitVector b) {
  const double apart = dot(a - b, a - b);  // Four times the squared sine of half the angle.
  const double together = 4 - apart;
  if (apart == 0) return 0;
  if (together < 0.2) {
    const Point from = to_degrees(std::min(a, b));
    const Point to = to_degrees(std::max(a, b));
    double metres = 0;
    GeographicLib::Geodesic::WGS84().Inverse(from.y, from.x, to.y, to.x, metres);
    return metres;
  }
  const double sine = std::sqrt(apart * together) / 2;
  const double t = apart < 1e-3
                       ? 1 + apart * (1.0 / 6 + apart * (1.0 / 30 + apart / 140))
                       : 2 * std::asin(std::sqrt(apart) / 2) / sine;  // The angle over its sine.
  const double u = 2 * (a.z + b.z) * (a.z + b.z) / together;
  const double v = 2 * (a.z - b.z) * (a.z - b.z) / apart;
  const double x = u + v;
  const double y = u - v;
  const double d = 4 * t * t;
  const double e = 2 - apart;
  const double second = x * (d * e + (t - (d * e - e) / 2) * x) - y * (2 * d + e * y) + d * x * y;
  return equatorial_radius * sine *
         (t - flattening / 4 * (t * x - y) + flattening * flattening / 64 * second);
}

UnitVector Sphere::geodesic_middle(UnitVector a, UnitVector b) {
  const Point from = to_degrees(std::min(a, b));
  const Point to = to_degrees(std::max(a, b));
  const auto line = GeographicLib::Geodesic::WGS84().InverseLine(from.y, from.x, to.y, to.x);
  Point middle;
  line.Position(line.Distance() / 2, middle.y, middle.x);
  return from_degrees(middle);
}

UnitVector Sphere::nearest_on_edge(UnitVector position, UnitVector a, UnitVector b) {
  // Seen from the centre, great circles are straight and directions from the origin are true.
  const double a_height = dot(position, a);
  const double b_height = dot(position, b);
  if (std::min(a_height, b_height) < 0.01) return a_height > b_height ? a : b;
  const Chart chart(position);
  const Point from = chart.offset(a) * (1 / a_height);
  const Point along = chart.offset(b) * (1 / b_height) - from;
  const double share = -dot(from, along);
  if (share <= 0) return a;
  if (share >= dot(along, along)) return b;
  return between(a * (1 / a_height), b * (1 / b_height), share / dot(along, along));
}

// The octahedron, with its southern half folded out to the corners of a square.
Point Sphere::sort_key(UnitVector position) {
  const UnitVector p = position * (1 / magnitude(position));
  if (p.z >= 0) return {p.x, p.y};
  return {std::copysign(1 - std::abs(p.y), p.x), std::copysign(1 - std::abs(p.x), p.y)};
}

// The ground between points bulges out of their box.
Sphere::Box Sphere::enclosure(const Box& box, double margin) {
  const double reach =
      dot(box.high - box.low, box.high - box.low) / 2 + margin / polar_radius + 0x1p-47;
  return {box.low - UnitVector{reach, reach, reach}, box.high + UnitVector{reach, reach, reach}};
}

bool Sphere::clearly_in_circle(UnitVector a, UnitVector b, UnitVector c, UnitVector d) {
  return dot(cross(a - c, b - c), d - c) >
         0x1p-49 * magnitude(a - c) * magnitude(b - c) * magnitude(d - c);
}

}  // namespace beeway
