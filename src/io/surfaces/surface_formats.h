// The file formats of surfaces. Errors leave out the file's name.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "beeway/surface_files.h"
#include "io/source.h"

namespace beeway {

[[nodiscard]] SurfaceShapes read_obj(std::string_view text);
/// The triangles of a .gltf or .glb file's scene, with the nodes' transforms applied.
[[nodiscard]] SurfaceShapes read_gltf(Source& source);
/// Chooses among the readers by the extension.
[[nodiscard]] SurfaceShapes read_surface_shapes(Source& source);
/// Those of 3D models. A surface may also come in a format of polygons.
[[nodiscard]] std::vector<std::string_view> model_extensions();

/// The faces that an adjacency list's edges enclose. Each edge is an entry of `edges.faces`.
[[nodiscard]] SurfaceShapes faces_within(const SurfaceShapes& edges);

/// From the shapes of `source`, as its reader gave them, to the map that the options ask for.
[[nodiscard]] Surface prepare_surface(SurfaceShapes shapes, const Source& source,
                                      const SurfaceFileOptions& options);

[[nodiscard]] std::string write_obj(const Surface& surface, std::span<const Point3> path);
[[nodiscard]] std::string write_gltf(const Surface& surface, std::span<const Point3> path,
                                     bool binary);
/// Chooses among the writers by the extension.
[[nodiscard]] std::string write_surface(const Surface& surface, std::string_view extension,
                                        std::span<const Point3> path);

}  // namespace beeway
