#include "geometry/plane.h"

#include <array>

#include "geometry/exact_number.h"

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

// The point (x / w, y / w).
struct Homogeneous {
  ExactNumber x, y, w;
};

Homogeneous homogeneous(Point point) {
  return {ExactNumber(point.x), ExactNumber(point.y), ExactNumber(1)};
}

Homogeneous homogeneous(const Crossing& crossing) {
  const ExactNumber from_a = exact_area(crossing.c, crossing.d, crossing.a);
  const ExactNumber from_b = exact_area(crossing.c, crossing.d, crossing.b);
  return {from_a * ExactNumber(crossing.b.x) - from_b * ExactNumber(crossing.a.x),
          from_a * ExactNumber(crossing.b.y) - from_b * ExactNumber(crossing.a.y), from_a - from_b};
}

// A point, or the crossing that it was rounded from.
struct TruePoint {
  Point at;
  const Crossing* crossing;

  Homogeneous exact() const { return crossing ? homogeneous(*crossing) : homogeneous(at); }
  bool made_on(Point from, Point to) const {
    if (!crossing) return at == from || at == to;
    return (crossing->a == from && crossing->b == to) || (crossing->c == from && crossing->d == to);
  }
};

// Most turns too close to call are among points of one input edge, which takes no arithmetic.
bool made_on_one_line(const std::array<TruePoint, 3>& points, const Crossing& crossing) {
  const auto all_on = [&](Point from, Point to) {
    return std::ranges::all_of(points, [&](const TruePoint& p) { return p.made_on(from, to); });
  };
  return all_on(crossing.a, crossing.b) || all_on(crossing.c, crossing.d);
}

}  // namespace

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

bool clearly_in_circle(Point a, Point b, Point c, Point d) {
  double volume = 0;
  double bound = 0;
  const auto add_term = [&](Point lifted, Point u, Point v) {
    volume += dot(lifted, lifted) * cross(u, v);
    bound += dot(lifted, lifted) * (std::abs(u.x * v.y) + std::abs(u.y * v.x));
  };
  add_term(a - c, d - c, b - c);
  add_term(b - c, a - c, d - c);
  add_term(d - c, b - c, a - c);
  return volume > 0x1p-49 * bound + 1e-300;
}

Point Crossing::rounded() const {
  const Homogeneous point = homogeneous(*this);
  return flushed({quotient(point.x, point.w), quotient(point.y, point.w)});
}

bool Plane::is_between(const Site& a, const Site& b, const Site& c) const {
  if (slack == 0 || std::min(magnitude(a.at - b.at), magnitude(c.at - b.at)) > 8 * slack) {
    return dot(a.at - b.at, c.at - b.at) < 0;
  }
  const Homogeneous p = TruePoint{a.at, crossing_at(a.vertex)}.exact();
  const Homogeneous q = TruePoint{b.at, crossing_at(b.vertex)}.exact();
  const Homogeneous r = TruePoint{c.at, crossing_at(c.vertex)}.exact();
  const int along_x = (p.x * q.w - q.x * p.w).sign() * (r.x * q.w - q.x * r.w).sign();
  const int along_y = (p.y * q.w - q.y * p.w).sign() * (r.y * q.w - q.y * r.w).sign();
  return (along_x + along_y) * p.w.sign() * r.w.sign() < 0;
}

int Plane::close_turn(Point a, Point b, Point c, std::uint32_t a_vertex, std::uint32_t b_vertex,
                      std::uint32_t c_vertex) const {
  if (slack == 0) return orientation(a, b, c);
  const std::array three = {TruePoint{a, crossing_at(a_vertex)},
                            TruePoint{b, crossing_at(b_vertex)},
                            TruePoint{c, crossing_at(c_vertex)}};
  const auto* rounded = std::ranges::find_if(three, &TruePoint::crossing);
  if (rounded == three.end()) return orientation(a, b, c);
  if (b_vertex == c_vertex && b_vertex != no_id) return 0;
  if (made_on_one_line(three, *rounded->crossing)) return 0;
  const Homogeneous p = three[0].exact();
  const Homogeneous q = three[1].exact();
  const Homogeneous r = three[2].exact();
  const ExactNumber volume =
      p.x * (q.y * r.w - q.w * r.y) - p.y * (q.x * r.w - q.w * r.x) + p.w * (q.x * r.y - q.y * r.x);
  return volume.sign() * p.w.sign() * q.w.sign() * r.w.sign();
}

}  // namespace beeway
