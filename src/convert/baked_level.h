// Recast's meshes of a level.
#pragma once

#include <memory>

#include "beeway/surface_files.h"

struct rcPolyMesh;
struct rcPolyMeshDetail;

namespace beeway {

/// Recast works in floats with y up, so its meshes are measured from the level's lowest corner.
class BakedLevel {
 public:
  BakedLevel(const SurfaceShapes& level, const Agent& agent, Axis up);

  [[nodiscard]] const rcPolyMesh& polygons() const { return *polygons_; }
  /// The polygons again, as triangles that follow the ground.
  [[nodiscard]] const rcPolyMeshDetail& detail() const { return *detail_; }
  [[nodiscard]] std::array<float, 3> to_recast(const Point3& point) const;
  [[nodiscard]] SurfaceShapes shapes() const;

 private:
  int up_;
  Point3 origin_;
  std::shared_ptr<rcPolyMesh> polygons_;
  std::shared_ptr<rcPolyMeshDetail> detail_;
};

}  // namespace beeway
