/// Surfaces from files and from raw levels, and back to files for a 3D viewer.
///
///     const Surface walkable = load_surface("navmesh.glb");
///     const Surface baked = load_surface("level.obj", {.bake = Agent{.radius = 0.4}});
///     save_surface(baked, "walkable.glb", route.path);
///
/// Errors name the file, the line or the mesh, and the cause.
#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "beeway/surface.h"

namespace beeway {

/// Whom a level is baked for, in the level's units.
struct Agent {
  double radius = 0.6;
  double height = 2;
  double step = 0.9;  ///< The highest ledge that it walks up.
  double slope = 45;  ///< In degrees.
  /// The width of the voxels, which is about how true the result is. By default, a third of the
  /// radius, or less where the step needs that.
  std::optional<double> voxel = {};
};

/// Where the agent's feet can be among a level's floors, walls and props, as Recast finds it.
/// Floors are the faces that run counter-clockwise from above. Links are passed on. Throws Error
/// if nothing is walkable, or if the level is more than 32 million voxels in plan.
[[nodiscard]] SurfaceShapes bake(const SurfaceShapes& level, const Agent& agent, Axis up);

struct SurfaceFileOptions {
  /// By default z for WKT and adjacency lists. For OBJ and glTF it is y, unless the faces lie flat
  /// only with z up.
  std::optional<Axis> up = {};
  std::optional<double> max_slope = {};
  std::optional<double> weld = {};
  std::optional<Agent> bake = {};
  /// A table with the columns from_x, from_y, from_z, to_x, to_y, to_z, and perhaps cost and
  /// one_way.
  std::optional<std::filesystem::path> links = {};
  /// By default 0, or, in a bake, the agent's step and twice its radius.
  std::optional<double> link_snap = {};
  RouteTableUse route_table = RouteTableUse::automatic;
};

/// Reads .obj, .gltf and .glb, and .wkt and adjacency lists (.json) whose z varies.
[[nodiscard]] Surface load_surface(const std::filesystem::path& file,
                                   const SurfaceFileOptions& options = {});

/// Writes .obj, .gltf, .glb or .wkt. All but WKT show the links and `path` as lines.
void save_surface(const Surface& surface, const std::filesystem::path& file,
                  std::span<const Point3> path = {});

}  // namespace beeway
