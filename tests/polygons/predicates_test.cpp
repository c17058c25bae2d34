// Exact predicates and the triangulation, against integer arithmetic and their definitions.
#include <cmath>
#include <random>
#include <set>

#include "geometry/exact_number.h"
#include "geometry/hilbert.h"
#include "geometry/triangulation.h"
#include "support/support.h"

namespace beeway::test {
namespace {

TEST(Predicates, OrientationIsRightAnUlpFromALine) {
  // The point (0.5 + i ulp, 0.5 + j ulp) is left of the line y = x exactly when j > i.
  for (int i = 0; i < 40; ++i) {
    for (int j = 0; j < 40; ++j) {
      const Point point = {0.5 + i * 0x1p-53, 0.5 + j * 0x1p-53};
      const int expected = static_cast<int>(j > i) - static_cast<int>(j < i);
      for (const double far : {24.0, 1e49, 0.75}) {
        ASSERT_EQ(orientation({far / 8, far / 8}, {far, far}, point), expected);
        ASSERT_EQ(orientation(point, {far / 8, far / 8}, {far, far}), expected);
      }
    }
  }
}

TEST(Predicates, ExactNumbersMatchWideIntegers) {
  __extension__ using Integer = __int128;
  std::mt19937_64 random(1);
  for (int i = 0; i < 5000; ++i) {
    const auto draw = [&] { return static_cast<std::int64_t>(random() >> 12) - (1LL << 51); };
    const std::int64_t a = draw();
    const std::int64_t b = draw();
    const std::int64_t c = a + draw() % 2;
    const std::int64_t d = b + draw() % 2;
    const double scale = std::ldexp(1, static_cast<int>(random() % 300) - 200);
    const auto exact = [&](std::int64_t value) {
      return ExactNumber(static_cast<double>(value) * scale);
    };
    const auto difference = static_cast<double>(Integer{a} * b - Integer{c} * d);
    ASSERT_DOUBLE_EQ(quotient(exact(a) * exact(b) - exact(c) * exact(d), exact(1) * exact(1)),
                     difference);
  }
}

void expect_constrained_delaunay(const Triangulation& mesh) {
  const Plane& plane = mesh.geometry();
  ASSERT_EQ(mesh.edges().size(), 6 * mesh.vertex_count() - 14);
  for (std::uint32_t edge = 8; edge < mesh.edges().size(); ++edge) {
    ASSERT_EQ(mesh.next(mesh.next(mesh.next(edge))), edge);
    ASSERT_EQ(mesh.origin(mesh.next(edge)), mesh.head(edge));
    const std::array around = {mesh.origin(edge), mesh.head(edge), mesh.head(mesh.next(edge)),
                               mesh.head(mesh.next(edge ^ 1))};
    ASSERT_EQ(plane.turn(plane.site(around[0]), plane.site(around[1]), plane.site(around[2])), 1);
    if (mesh.is_fixed(edge) || std::ranges::min(around) < Triangulation::frame_vertices ||
        plane.slack > 0)
      continue;
    const Point* at = plane.points;
    ASSERT_FALSE(
        Plane::clearly_in_circle(at[around[0]], at[around[1]], at[around[2]], at[around[3]]));
  }
}

// Tenths are not exact in binary, so a lattice of them is full of near misses as well as hits.
TEST(Triangulation, StaysValidAmongTouchingAndNearlyTouchingSegments) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const auto coordinate = [&] {
      return static_cast<double>(random() % 8) * (seed % 2 == 0 ? 0.1 : 1);
    };
    std::set<Point> distinct;
    for (int i = 0; i < 25; ++i) distinct.insert({coordinate(), coordinate()});
    const std::vector<Point> unordered(distinct.begin(), distinct.end());
    std::vector<Point> points;
    for (const std::uint32_t index : hilbert_order(unordered)) points.push_back(unordered[index]);
    Triangulation mesh(points);
    std::vector<double> lengths;
    for (unsigned i = 0; i < seed % 30; ++i) {
      const auto from = static_cast<std::uint32_t>(random() % points.size());
      const auto to = static_cast<std::uint32_t>(random() % points.size());
      mesh.add_segment(from + Triangulation::frame_vertices, to + Triangulation::frame_vertices,
                       [](auto...) {});
      lengths.push_back(distance(points[from], points[to]));
    }
    SCOPED_TRACE(seed);
    expect_constrained_delaunay(mesh);
    for (std::uint32_t edge = 0; edge < mesh.edges().size(); ++edge) {
      for (auto mark = mesh.edges()[edge].mark; mark != no_id; mark = mesh.marks()[mark].next) {
        lengths[mesh.marks()[mark].segment] -= distance(mesh.geometry().points[mesh.origin(edge)],
                                                        mesh.geometry().points[mesh.head(edge)]);
      }
    }
    ASSERT_THAT(lengths, testing::Each(testing::DoubleNear(0, 1e-12)));
  }
}

}  // namespace
}  // namespace beeway::test
