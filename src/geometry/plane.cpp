#include "geometry/plane.h"

#include "geometry/true_position.h"

namespace beeway {
namespace {

int sign_of(double value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

// Knuth's test: whether a - b needs no rounding.
bool subtracts_exactly(double a, double b) {
  const double difference = a - b;
  const double b_part = a - difference;
  return (a - (difference + b_part)) + (b_part - b) == 0;
}

// Dekker's product: what rounding dropped from a * b.
double product_error(double a, double b) {
  const auto upper_half = [](double value) {
    const double scaled = value * (0x1p27 + 1);
    return scaled - (scaled - value);
  };
  const double a_high = upper_half(a);
  const double b_high = upper_half(b);
  const double a_low = a - a_high;
  const double b_low = b - b_high;
  return a_low * b_low - (a * b - a_high * b_high - a_low * b_high - a_high * b_low);
}

ExactNumber exact_area(Point a, Point b, Point c) {
  const ExactNumber x(a.x);
  const ExactNumber y(a.y);
  return (ExactNumber(b.x) - x) * (ExactNumber(c.y) - y) -
         (ExactNumber(b.y) - y) * (ExactNumber(c.x) - x);
}

}  // namespace

Homogeneous homogeneous(Point point) {
  return {ExactNumber(point.x), ExactNumber(point.y), ExactNumber(1)};
}

Homogeneous homogeneous(const Crossing& crossing) {
  const ExactNumber from_a = exact_area(crossing.c, crossing.d, crossing.a);
  const ExactNumber from_b = exact_area(crossing.c, crossing.d, crossing.b);
  const double sign = (from_a - from_b).sign();
  const auto mix = [&](double a, double b) {
    return from_a * ExactNumber(sign * b) - from_b * ExactNumber(sign * a);
  };
  return {mix(crossing.a.x, crossing.b.x), mix(crossing.a.y, crossing.b.y), mix(1, 1)};
}

int orientation(Point a, Point b, Point c) {
  const Point u = b - a;
  const Point v = c - a;
  const double left = u.x * v.y;
  const double right = u.y * v.x;
  if (std::abs(left - right) >= 0x1p-51 * (std::abs(left) + std::abs(right))) {
    return sign_of(left - right);
  }
  if (b == c) return 0;
  if (subtracts_exactly(b.x, a.x) && subtracts_exactly(b.y, a.y) && subtracts_exactly(c.x, a.x) &&
      subtracts_exactly(c.y, a.y)) {
    if (left != right) return sign_of(left - right);
    return sign_of(product_error(u.x, v.y) - product_error(u.y, v.x));
  }
  return exact_area(a, b, c).sign();
}

bool Plane::clearly_in_circle(Point a, Point b, Point c, Point d) {
  double lifted_volume = 0;
  double bound = 0;
  const auto add_term = [&](Point raised, Point u, Point v) {
    lifted_volume += dot(raised, raised) * cross(u, v);
    bound += dot(raised, raised) * (std::abs(u.x * v.y) + std::abs(u.y * v.x));
  };
  add_term(a - c, d - c, b - c);
  add_term(b - c, a - c, d - c);
  add_term(d - c, b - c, a - c);
  return lifted_volume > 0x1p-49 * bound + 1e-300;
}

Point Crossing::rounded() const {
  const Homogeneous point = homogeneous(*this);
  return flushed({quotient(point.x, point.w), quotient(point.y, point.w)});
}

bool Plane::is_between(const Site& a, const Site& b, const Site& c) const {
  if (slack == 0 || std::min(magnitude(a.at - b.at), magnitude(c.at - b.at)) > 8 * slack) {
    return dot(a.at - b.at, c.at - b.at) < 0;
  }
  const Homogeneous p = TruePosition{*this, a.at, a.vertex}.exact();
  const Homogeneous q = TruePosition{*this, b.at, b.vertex}.exact();
  const Homogeneous r = TruePosition{*this, c.at, c.vertex}.exact();
  const int along_x = (p.x * q.w - q.x * p.w).sign() * (r.x * q.w - q.x * r.w).sign();
  const int along_y = (p.y * q.w - q.y * p.w).sign() * (r.y * q.w - q.y * r.w).sign();
  return along_x + along_y < 0;
}

int Plane::close_turn(Point a, Point b, Point c, std::uint32_t a_vertex, std::uint32_t b_vertex,
                      std::uint32_t c_vertex) const {
  if (slack == 0) return orientation(a, b, c);
  const std::array three = {TruePosition{*this, a, a_vertex}, TruePosition{*this, b, b_vertex},
                            TruePosition{*this, c, c_vertex}};
  if (std::ranges::none_of(three, &TruePosition<Plane>::crossing)) return orientation(a, b, c);
  return b_vertex == c_vertex && b_vertex != no_id ? 0 : exact_turn(three);
}

}  // namespace beeway
