#include "support/solvers/brute_force.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace beeway::test {
namespace {

using Rational = BruteForce::Rational;
__extension__ using Wide = __int128;

struct Direction {
  Wide x, y;
};
struct Line {
  Rational a, b;
  bool is_wall;
};

int sign(Wide value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }
Rational rational(Point p) { return {std::llround(2 * p.x), std::llround(2 * p.y), 1}; }
Point rounded(Rational p) {
  const auto halves = static_cast<double>(2 * p.w);
  return {static_cast<double>(p.x) / halves, static_cast<double>(p.y) / halves};
}
Direction towards(Rational a, Rational b) { return {b.x * a.w - a.x * b.w, b.y * a.w - a.y * b.w}; }
Wide wedge(Direction u, Direction v) { return u.x * v.y - u.y * v.x; }
int side(Rational a, Rational b, Rational c) { return sign(wedge(towards(a, b), towards(a, c))); }

bool holds(Rational a, Rational b, Rational p) {
  const Direction u = towards(p, a);
  const Direction v = towards(p, b);
  return wedge(u, v) == 0 && u.x * v.x + u.y * v.y <= 0;
}

bool cut(Rational a, Rational b, Rational c, Rational d) {
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

Rational meeting(const Line& p, const Line& q) {
  const Direction u = towards(p.a, p.b);
  const Direction v = towards(q.a, q.b);
  const auto w = static_cast<std::int64_t>(wedge(u, v));
  const auto t = static_cast<std::int64_t>(wedge(towards(p.a, q.a), v));
  const std::int64_t x = p.a.x * w + t * static_cast<std::int64_t>(u.x);
  const std::int64_t y = p.a.y * w + t * static_cast<std::int64_t>(u.y);
  const std::int64_t common = std::gcd(std::gcd(x, y), w) * sign(w);
  return {x / common, y / common, w / common};
}

std::vector<Line> lines_of(const Shapes& shapes) {
  std::vector<Line> lines;
  const auto add = [&](const Ring& ring, bool is_wall) {
    for (std::size_t i = 0; i + (is_wall ? 1 : 0) < ring.size(); ++i) {
      lines.push_back({rational(ring[i]), rational(ring[(i + 1) % ring.size()]), is_wall});
    }
  };
  for (const auto* polygons : {&shapes.walkable, &shapes.obstacles}) {
    for (const Polygon& polygon : *polygons) {
      add(polygon.shell, false);
      for (const Ring& hole : polygon.holes) add(hole, false);
    }
  }
  for (const Polyline& wall : shapes.walls) add(wall, true);
  return lines;
}

// A point moved a very little along `first`, and far less along `second`, so it is on no edge.
struct Probe {
  Rational at;
  Direction first, second;

  [[nodiscard]] int side_of(Rational a, Direction along) const {
    for (const Direction offset : {towards(a, at), first, second}) {
      if (const int found = sign(wedge(along, offset))) return found;
    }
    return 0;
  }

  [[nodiscard]] bool is_in(const Ring& ring) const {
    bool inside = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Rational a = rational(ring[i]);
      const Rational b = rational(ring[(i + 1) % ring.size()]);
      const int above = side_of(a, {1, 0});
      if (above != side_of(b, {1, 0}) && side_of(a, towards(a, b)) == above) inside = !inside;
    }
    return inside;
  }

  [[nodiscard]] bool is_in(const std::vector<Polygon>& polygons) const {
    return std::ranges::any_of(polygons, [&](const Polygon& polygon) {
      return is_in(polygon.shell) &&
             std::ranges::none_of(polygon.holes, [&](const Ring& hole) { return is_in(hole); });
    });
  }
};

bool follows(const std::vector<Point>& path, Point p, Point q) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    const double straight = length_of({path[i - 1], path[i]});
    if (length_of({path[i - 1], p, q, path[i]}) < straight + 2e-8) return true;
  }
  return false;
}

}  // namespace

BruteForce::BruteForce(const Shapes& shapes, const std::vector<Point>& places, Point lengths)
    : shapes_(shapes), lengths_(lengths) {
  const std::vector<Line> lines = lines_of(shapes);
  std::set<Rational> points = {{-99, -98, 1}, {99, 97, 1}};
  for (const Point place : places) points.insert(rational(place));
  for (const Line& p : lines) {
    points.insert({p.a, p.b});
    for (const Line& q : lines) {
      if (cut(p.a, p.b, q.a, q.b)) points.insert(meeting(p, q));
    }
  }
  points_.assign(points.begin(), points.end());
  barriers_.resize(points_.size());
  steps_.resize(points_.size());

  std::vector<std::pair<std::size_t, std::size_t>> neighbours;
  for (std::size_t a = 0; a < points_.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const auto between = [&](Rational p) { return holds(points_[a], points_[b], p); };
      if (std::ranges::count_if(points_, between) > 2) continue;
      neighbours.emplace_back(a, b);
      const auto bars = [&](const Line& line) {
        return holds(line.a, line.b, points_[a]) && holds(line.a, line.b, points_[b]) &&
               (line.is_wall || is_free_beside(a, b) != is_free_beside(b, a));
      };
      if (std::ranges::none_of(lines, bars)) continue;
      barriers_[a].push_back(b);
      barriers_[b].push_back(a);
    }
  }
  for (const auto& [a, b] : neighbours) add_steps(a, b);
}

void BruteForce::add_steps(std::size_t a, std::size_t b) {
  for (std::size_t c = 0; c < points_.size(); ++c) {
    for (const std::size_t d : barriers_[c]) {
      if (c < d && cut(points_[a], points_[b], points_[c], points_[d])) return;
    }
  }
  for (const bool left : {true, false}) {
    if (!(left ? is_free_beside(a, b) : is_free_beside(b, a))) continue;
    steps_[a].push_back({a, b, sector(a, b, left), sector(b, a, !left)});
    steps_[b].push_back({b, a, sector(b, a, !left), sector(a, b, left)});
  }
}

// Just to the left of the step's middle.
bool BruteForce::is_free_beside(std::size_t from, std::size_t to) const {
  const Rational a = points_[from];
  const Rational b = points_[to];
  const Direction along = towards(a, b);
  const Probe probe{
      {a.x * b.w + b.x * a.w, a.y * b.w + b.y * a.w, 2 * a.w * b.w}, {-along.y, along.x}, along};
  return (shapes_.walkable.empty() || probe.is_in(shapes_.walkable)) &&
         !probe.is_in(shapes_.obstacles);
}

// Counts the barriers at `from` that come before the step, going counter-clockwise from east.
std::size_t BruteForce::sector(std::size_t from, std::size_t to, bool left) const {
  const auto is_lower = [](Direction u) { return u.y < 0 || (u.y == 0 && u.x < 0); };
  const Direction step = towards(points_[from], points_[to]);
  const auto comes_before = [&](std::size_t other) {
    const Direction barrier = towards(points_[from], points_[other]);
    if (other == to) return left;
    return is_lower(barrier) != is_lower(step) ? is_lower(step) : wedge(barrier, step) > 0;
  };
  const std::size_t count = std::ranges::count_if(barriers_[from], comes_before);
  return count == barriers_[from].size() ? 0 : count;
}

std::size_t BruteForce::index_of(Point place) const {
  return std::ranges::find(points_, rational(place)) - points_.begin();
}

bool BruteForce::is_free(Point place) const { return !steps_.at(index_of(place)).empty(); }

std::vector<double> BruteForce::costs_from(Point from, const std::vector<Point>& goals) const {
  std::vector<double> costs(goals.size());
  std::ranges::transform(goals, costs.begin(), [&](Point to) { return cost(from, to); });
  return costs;
}

double BruteForce::search(Point from, Point to, const std::vector<Point>* path) const {
  using State = std::pair<std::size_t, std::size_t>;
  std::multimap<double, State> queue;
  std::set<State> done;
  const std::size_t goal = index_of(to);
  for (const Step& step : steps_.at(index_of(from)))
    queue.insert({0, {step.from, step.from_sector}});
  for (; !queue.empty(); queue.erase(queue.begin())) {
    const auto [cost, state] = *queue.begin();
    if (state.first == goal) return cost;
    if (!done.insert(state).second) continue;
    for (const Step& step : steps_[state.first]) {
      if (step.from_sector != state.second || done.contains({step.to, step.to_sector})) continue;
      const Point a = rounded(points_[step.from]);
      const Point b = rounded(points_[step.to]);
      if (path && !follows(*path, a, b)) continue;
      queue.insert({cost + std::hypot((a.x - b.x) * lengths_.x, (a.y - b.y) * lengths_.y),
                    {step.to, step.to_sector}});
    }
  }
  return infinity;
}

Shapes lattice_scene(std::mt19937& random, int size) {
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const auto near = [&](Point point, int spread) {
    return Point{point.x + below(2 * spread + 1) - spread,
                 point.y + below(2 * spread + 1) - spread};
  };
  const auto chain = [&](int count, int spread) {
    const Point centre = {1.0 * below(size + 1), 1.0 * below(size + 1)};
    Ring ring;
    for (int i = 0; i < count; ++i) ring.push_back(near(centre, spread));
    return ring;
  };
  const auto ring = [&](int spread) {
    const Ring points = chain(3 + below(3), spread);
    return below(2) == 0 ? points : box(points[0], points[1]).shell;
  };
  const auto polygon = [&](int spread) {
    Polygon made{ring(spread)};
    while (below(5) == 0) made.holes.push_back(ring(2));
    return made;
  };
  Shapes shapes;
  if (below(3) == 0) shapes.walkable.push_back(box({0, 0}, {1.0 * size, 1.0 * size}));
  if (below(4) == 0) shapes.walkable.insert(shapes.walkable.end(), {polygon(5), polygon(4)});
  for (int i = below(6); i > 0; --i) shapes.obstacles.push_back(polygon(1 + below(3)));
  for (int i = below(5); i > 0; --i) shapes.walls.push_back(chain(2 + below(2), 1 + below(3)));
  return shapes;
}

std::vector<Point> lattice_places(std::mt19937& random, int size, std::size_t count) {
  std::vector<Point> places(count);
  for (Point& place : places) {
    const unsigned steps = 1 + random() % 2;
    const auto coordinate = [&] {
      return static_cast<double>(random() % (steps * (size + 3))) / steps - 1;
    };
    place = {coordinate(), coordinate()};
  }
  return places;
}

bool lies_on_no_edge(const Shapes& shapes, Point place) {
  return std::ranges::none_of(
      lines_of(shapes), [&](const Line& line) { return holds(line.a, line.b, rational(place)); });
}

double length_of(const std::vector<Point>& path) {
  double length = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    length += std::hypot(path[i].x - path[i - 1].x, path[i].y - path[i - 1].y);
  }
  return length;
}

Shapes stretched(Shapes shapes, Point factors, Point shift) {
  const auto move = [&](Point& p) { p = {p.x * factors.x + shift.x, p.y * factors.y + shift.y}; };
  const auto move_all = [&](std::vector<Polygon>& polygons, std::vector<Polyline>& walls) {
    for (Polygon& polygon : polygons) {
      std::ranges::for_each(polygon.shell, move);
      for (Ring& hole : polygon.holes) std::ranges::for_each(hole, move);
    }
    for (Polyline& wall : walls) std::ranges::for_each(wall, move);
  };
  std::vector<Polyline> none;
  move_all(shapes.walkable, none);
  move_all(shapes.obstacles, shapes.walls);
  for (Door& door : shapes.doors) move_all(door.obstacles, door.walls);
  for (auto* segments : {&shapes.segments, &shapes.outline}) {
    for (Segment& segment : *segments) move(segment.from), move(segment.to);
  }
  return shapes;
}

}  // namespace beeway::test
