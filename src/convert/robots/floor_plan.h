// A robot's map with its mask applied: where its cells lie, what they hold, and its walls.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "beeway/robot_map.h"
#include "geometry/box_tree.h"

namespace beeway {

class Archive;

/// Between metres and *cell units*, in which the centre of cell (x, y) is the point (x, y).
class MapFrame {
 public:
  MapFrame() = default;
  /// Throws Error unless the resolution is positive and the origin in range.
  MapFrame(double resolution, Pose origin);

  [[nodiscard]] double resolution() const { return resolution_; }
  [[nodiscard]] Pose origin() const { return origin_; }
  [[nodiscard]] Point to_metres(Point units) const;
  [[nodiscard]] Point to_units(Point metres) const;
  [[nodiscard]] Point centre(Cell cell) const {
    return to_metres({static_cast<double>(cell.x), static_cast<double>(cell.y)});
  }
  /// A place on a side belongs to the later cell. Throws Error unless it is finite.
  [[nodiscard]] Cell cell_at(Point metres) const;

 private:
  double resolution_ = 1;
  Pose origin_;
  Point along_{1, 0};  // The direction of the rows.
};

/// Saved in files, so the values are fixed.
enum class FloorKind : std::uint8_t { free, unknown, occupied, keep_out };

class FloorPlan {
 public:
  FloorPlan() = default;
  FloorPlan(const OccupancyMap& map, const RobotOptions& options);
  void archive(Archive& archive);

  [[nodiscard]] const MapFrame& frame() const { return frame_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] double radius() const { return radius_; }
  /// Row by row.
  [[nodiscard]] const std::vector<FloorKind>& kinds() const { return kinds_; }

  /// The cells that the robot fits in, at costs in metres.
  [[nodiscard]] Grid grid(const RobotOptions& options) const;
  [[nodiscard]] PolygonMap polygons() const;
  /// The least distance from a wall to a path that crosses none.
  [[nodiscard]] double clearance(std::span<const Point> path) const;

 private:
  [[nodiscard]] std::vector<std::uint8_t> passable() const;
  void apply_mask(const OccupancyMap& mask);
  void find_walls();

  MapFrame frame_;
  std::int32_t width_ = 0;
  std::int32_t height_ = 0;
  double radius_ = 0;
  bool allows_unknown_ = false;
  std::vector<FloorKind> kinds_;

  std::vector<Segment> walls_;  // In metres, with the floor on their left.
  BoxTree wall_boxes_;
};

}  // namespace beeway
