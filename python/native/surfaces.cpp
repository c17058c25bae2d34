#include "app/surfaces/surface_any_map.h"
#include "base/fail.h"
#include "bindings.h"

namespace beeway::python {

void bind_surfaces(nb::module_& module) {
  module.def("surface", [](const ArrayIn<double, 2>& vertices,
                           const ArrayIn<std::uint32_t, 2>& faces, const Spelled& spelled) {
    if (vertices.shape(1) != 3) fail("a vertex is (x, y, z)");
    SurfaceShapes shapes;
    for (std::size_t i = 0; i < vertices.shape(0); ++i) {
      shapes.vertices.push_back({vertices(i, 0), vertices(i, 1), vertices(i, 2)});
    }
    for (std::size_t i = 0; i < faces.shape(0); ++i) {
      const std::uint32_t* corners = faces.data() + i * faces.shape(1);
      shapes.faces.emplace_back(corners, corners + faces.shape(1));
    }
    return make_map(
        spelled, [&](const Options& options) { return surface_map(std::move(shapes), options); });
  });
}

}  // namespace beeway::python
