// The picture of a surface.
#pragma once

#include <optional>

#include "beeway/surface.h"
#include "io/answer.h"
#include "io/picture/scene.h"

namespace beeway {

/// Looks at a surface from far away, without perspective.
class Camera {
 public:
  /// In degrees: how far it has gone round the up axis, and how high above the horizon it is.
  Camera(Axis up, double turn, double elevation);

  [[nodiscard]] Point flat(const Point3& point) const;
  [[nodiscard]] double nearness(const Point3& point) const;
  /// From 0 for a face in shadow to 1 for one that is lit straight on.
  [[nodiscard]] double light_on(const Point3& normal) const;
  /// The point of the surface that is seen at a point of the picture.
  [[nodiscard]] std::optional<Point3> pick(const Surface& surface, Point point) const;

 private:
  Point3 right_;
  Point3 above_;
  Point3 toward_;
};

/// Every edge of the mesh, as the camera sees it.
[[nodiscard]] std::vector<std::vector<Point>> mesh_lines(const Surface& surface,
                                                         const Camera& camera);

/// Faces are tinted by height. What they hide of a route is drawn faintly.
[[nodiscard]] Scene surface_scene(const Surface& surface, const Camera& camera,
                                  const Overlay& overlay, bool with_mesh);

}  // namespace beeway
