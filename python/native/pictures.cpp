// A map's scene, as a picture or as shapes for Matplotlib.
#include <nanobind/stl/filesystem.h>

#include "bindings.h"
#include "io/files.h"
#include "io/picture/scene.h"

namespace beeway::python {
namespace {

Scene scene_of(SharedMap& map, nb::handle shown, const Spelled& spelled) {
  Overlay overlay;
  if (nb::isinstance<Answer>(shown)) {
    const auto& answer = nb::cast<const Answer&>(shown);
    overlay = {.starts = {answer.from}, .goals = answer.others, .route = &answer.route};
    overlay.goals.push_back(answer.to);
  } else if (!shown.is_none()) {
    const auto& answer = nb::cast<const ReachAnswer&>(shown);
    overlay = {.starts = answer.starts, .reach = &answer.reach};
  }
  return map.read([&](const AnyMap& any) {
    const Options options = options_of(spelled);
    Scene scene = any.draw(overlay, options);
    options.refuse_unread("this picture");
    return scene;
  });
}

nb::tuple fractions(Colour colour) {
  return nb::make_tuple(colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0,
                        colour.alpha / 255.0);
}

nb::tuple extent(const SceneBounds& bounds) {
  return nb::make_tuple(bounds.low.x, bounds.high.x, bounds.low.y, bounds.high.y);
}

struct ShapeTuple {
  nb::tuple operator()(const Areas& areas) const {
    return nb::make_tuple("areas", to_python(areas.rings), fractions(areas.colour));
  }
  nb::tuple operator()(const Lines& lines) const {
    return nb::make_tuple("lines", to_python(lines.lines), fractions(lines.colour), lines.width);
  }
  nb::tuple operator()(const Dots& dots) const {
    return nb::make_tuple("dots", array_of<double>(dots.centres, {dots.centres.size(), 2}),
                          fractions(dots.colour), dots.radius);
  }
  nb::tuple operator()(const Label& label) const {
    return nb::make_tuple("label", label.centre.x, label.centre.y, label.text,
                          fractions(label.colour), label.size);
  }
  nb::tuple operator()(const Raster& raster) const {
    const auto pixels = array_of<std::uint8_t>(
        raster.pixels,
        {static_cast<std::size_t>(raster.height), static_cast<std::size_t>(raster.width), 4});
    return nb::make_tuple("raster", pixels, extent(raster.bounds));
  }
};

nb::tuple scene_shapes(SharedMap& map, nb::handle shown, const Spelled& options) {
  const Scene scene = scene_of(map, shown, options);
  nb::list shapes;
  for (const Scene::Shape& shape : scene.shapes) shapes.append(std::visit(ShapeTuple{}, shape));
  return nb::make_tuple(shapes, extent(scene.bounds), scene.y_up, scene.x_stretch);
}

nb::list charted_path(SharedMap& map, const Answer& answer) {
  return to_python(
      map.read([&](const AnyMap& any) { return charted(answer.route.path, any.chart({}), any); }));
}

// A robot map is drawn in its own pixels. Axes are in the map's places wherever those are points.
nb::object plane_of_places(SharedMap& map) {
  std::vector<Point> corners{{1, 0}, {0, 1}, {0, 0}};
  map.read([&](const AnyMap& any) {
    if (any.dimensions() != 2) return;
    const Chart chart = any.chart({});
    for (Point& corner : corners) {
      const std::optional<AnyPlace> place = chart.place(corner);
      if (place && std::holds_alternative<Point>(*place)) corner = std::get<Point>(*place);
    }
  });
  return array_of<double>(std::move(corners), {3, 2});
}

nb::bytes picture(SharedMap& map, nb::handle shown, const std::string& extension,
                  const Spelled& options) {
  const Scene scene = scene_of(map, shown, options);
  const std::string bytes = map.read([&](const AnyMap&) { return render(scene, extension); });
  return nb::bytes{bytes.data(), bytes.size()};
}

void draw_file(SharedMap& map, nb::handle shown, const std::filesystem::path& file,
               const Spelled& options) {
  const nb::bytes bytes = picture(map, shown, extension_of(file), options);
  write_file(file, {bytes.c_str(), bytes.size()});
}

}  // namespace

void bind_pictures(MapClass& map) {
  map.def("scene", scene_shapes, nb::arg().none(), nb::arg())
      .def("charted", charted_path)
      .def("plane", plane_of_places)
      .def("picture", picture, nb::arg().none(), nb::arg(), nb::arg())
      .def("draw", draw_file, nb::arg().none(), nb::arg(), nb::arg());
}

}  // namespace beeway::python
