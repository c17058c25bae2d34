#include "convert/robots/floor_plan.h"

#include <algorithm>
#include <cmath>

#include "base/archive.h"
#include "base/fail.h"
#include "convert/grid_clearance.h"
#include "convert/grid_outline.h"
#include "geometry/hilbert.h"
#include "maps/cells/lattice.h"

namespace beeway {
namespace {

void check_occupancy(const OccupancyMap& map) {
  cells::check_grid_size(map.width, map.height);
  if (map.cells.size() != static_cast<std::size_t>(map.width) * map.height) {
    fail("a map of {} by {} cannot have {} cells", map.width, map.height, map.cells.size());
  }
}

void check_amount(double value, const char* what) {
  if (!(value >= 0 && value <= 1e12)) fail("{} must be from 0 to 1e12, found {}", what, value);
}

Box box_round(Point a, Point b, double margin) {
  Box box{a, a};
  box.add(b);
  return box.grown(margin);
}

double distance_to_segment(Point point, Point a, Point b) {
  return distance(point, nearest_on_segment(point, a, b));
}

}  // namespace

MapFrame::MapFrame(double resolution, Pose origin)
    : resolution_{resolution},
      origin_{origin},
      along_{std::cos(origin.heading), std::sin(origin.heading)} {
  if (!(resolution >= 1e-9 && resolution <= 1e9)) {
    fail("the resolution must be a positive number of metres, found {}", resolution);
  }
  const double cells_away =
      (std::abs(origin.position.x) + std::abs(origin.position.y)) / resolution;
  if (!(cells_away < 1e12) || !std::isfinite(origin.heading)) fail("the origin is out of range");
}

Point MapFrame::to_metres(Point units) const {
  // Dividing last gives 0.025 and not 0.025000000000000133, on the usual maps.
  const double per_metre = 1 / resolution_;
  const Point arm{units.x + 0.5, units.y + 0.5};
  return {(origin_.position.x * per_metre + (arm.x * along_.x - arm.y * along_.y)) / per_metre,
          (origin_.position.y * per_metre + (arm.x * along_.y + arm.y * along_.x)) / per_metre};
}

Point MapFrame::to_units(Point metres) const {
  const Point arm = metres - origin_.position;
  return {(arm.x * along_.x + arm.y * along_.y) / resolution_ - 0.5,
          (arm.y * along_.x - arm.x * along_.y) / resolution_ - 0.5};
}

Cell MapFrame::cell_at(Point metres) const {
  if (!std::isfinite(metres.x) || !std::isfinite(metres.y)) fail("a place must be finite");
  // Without the nudge, 0.15 would lie in the third cell of 0.05 and 0.2 in the fifth.
  const auto index = [](double units) {
    return static_cast<std::int32_t>(
        std::fmin(std::fmax(std::floor(units + 0.5 + 1e-9), -1e9), 1e9));
  };
  const Point units = to_units(metres);
  return {index(units.x), index(units.y)};
}

FloorPlan::FloorPlan(const OccupancyMap& map, const RobotOptions& options)
    : frame_{map.resolution, map.origin},
      width_{map.width},
      height_{map.height},
      radius_{options.radius},
      allows_unknown_{options.allow_unknown} {
  check_occupancy(map);
  check_amount(options.radius, "the radius");
  check_amount(options.wall_cost, "the wall cost");
  check_amount(options.wall_distance, "the wall distance");
  if (options.any_angle && options.wall_cost > 0) {
    fail("a cost near walls needs 4 or 8 moves; at any angle, use a larger radius");
  }
  kinds_.reserve(map.cells.size());
  for (const std::int8_t value : map.cells) {
    const FloorKind known = value >= OccupancyMap::occupied ? FloorKind::occupied : FloorKind::free;
    kinds_.push_back(value < 0 ? FloorKind::unknown : known);
  }
  if (options.keep_out) within("the keep-out mask", [&] { apply_mask(*options.keep_out); });
  find_walls();
}

void FloorPlan::apply_mask(const OccupancyMap& mask) {
  check_occupancy(mask);
  const MapFrame mask_frame{mask.resolution, mask.origin};
  bool overlaps = false;
  for (int i = 0; i < width_ * height_; ++i) {
    const auto [x, y] = mask_frame.cell_at(frame_.centre({i % width_, i / width_}));
    if (x < 0 || y < 0 || x >= mask.width || y >= mask.height) continue;
    overlaps = true;
    if (mask.cells[y * mask.width + x] >= OccupancyMap::occupied &&
        kinds_[i] != FloorKind::occupied) {
      kinds_[i] = FloorKind::keep_out;
    }
  }
  if (!overlaps) fail("it lies wholly outside the map; check its origin");
}

void FloorPlan::archive(Archive& archive) {
  double resolution = frame_.resolution();
  Pose origin = frame_.origin();
  archive("resolution", resolution);
  archive("origin", origin);
  archive("width", width_);
  archive("height", height_);
  archive("radius", radius_);
  archive("allows_unknown", allows_unknown_);
  archive("kinds", kinds_);
  if (!archive.opening()) return;
  frame_ = {resolution, origin};
  cells::check_grid_size(width_, height_);
  archive.require(kinds_.size() == static_cast<std::size_t>(width_) * height_, "kinds");
  archive.require_below(kinds_, 4, "kinds");
  check_amount(radius_, "the radius");
  find_walls();
}

std::vector<std::uint8_t> FloorPlan::passable() const {
  const FloorKind last = allows_unknown_ ? FloorKind::unknown : FloorKind::free;
  std::vector<std::uint8_t> cells(kinds_.size());
  std::ranges::transform(kinds_, cells.begin(), [last](FloorKind kind) { return kind <= last; });
  return cells;
}

void FloorPlan::find_walls() {
  const Grid floor = Grid::from_walkable(width_, height_, passable(), {.quick_start = true});
  const std::vector<Segment> outline = grid_outline(floor).outline;
  std::vector<Point> starts;
  starts.reserve(outline.size());
  for (const Segment& wall : outline) starts.push_back(wall.from);
  std::vector<Box> boxes;
  for (const auto index : hilbert_order(starts)) {
    walls_.push_back({frame_.to_metres(outline[index].from), frame_.to_metres(outline[index].to)});
    boxes.push_back(box_round(walls_.back().from, walls_.back().to, 0));
  }
  wall_boxes_ = BoxTree{std::move(boxes)};
}

Grid FloorPlan::grid(const RobotOptions& options) const {
  const double resolution = frame_.resolution();
  const std::vector<std::uint8_t> open = passable();
  // Any clearance will do for a point that does not mind walls.
  std::vector<double> costs = radius_ == 0 && options.wall_cost == 0
                                  ? std::vector<double>(open.begin(), open.end())
                                  : cell_clearances(width_, height_, open);
  for (double& cost : costs) {
    const double clearance = cost * resolution;
    const double spare = std::max(0.0, clearance - radius_);
    const double nearness = spare < options.wall_distance ? 1 - spare / options.wall_distance : 0;
    cost = fits_radius(clearance, radius_) ? resolution * (1 + options.wall_cost * nearness)
                                           : infinity;
  }
  return Grid::from_costs(width_, height_, costs, {.moves = options.moves, .mean_cost = true});
}

PolygonMap FloorPlan::polygons() const {
  Shapes shapes{.outline = walls_};
  if (walls_.empty()) shapes.walkable.emplace_back();  // Or it would be the open plane.
  return PolygonMap{shapes, {.radius = radius_}};
}

// Two segments that do not cross are nearest at an end of one of them.
double FloorPlan::clearance(std::span<const Point> path) const {
  double least = infinity;
  // Looking near the route first keeps a long one from meeting every wall.
  for (double limit = 1.1 * radius_ + 2 * frame_.resolution(); least == infinity && !walls_.empty();
       limit *= 4) {
    double nearest = limit;
    for (std::size_t i = 0; i < path.size(); ++i) {
      const Point a = path[i];
      const Point b = path[std::min(i + 1, path.size() - 1)];
      Box window = box_round(a, b, nearest);
      wall_boxes_.search(window, [&](std::size_t index) {
        const auto [from, to] = walls_[index];
        // Each corner starts a wall, so its other end need not be tried.
        const double gap =
            std::min({distance_to_segment(from, a, b), distance_to_segment(a, from, to),
                      distance_to_segment(b, from, to)});
        if (gap < nearest) window = box_round(a, b, least = nearest = gap);
        return true;
      });
    }
  }
  return least;
}

}  // namespace beeway
