#include "server/scene_facts.h"

#include "server/request.h"

namespace beeway::editor {
namespace {

/// Red is the lowest byte, as in a canvas's pixels.
std::uint32_t packed(Colour colour) {
  return colour.red | colour.green << 8U | colour.blue << 16U | std::uint32_t{colour.alpha} << 24U;
}

Facts box_facts(const SceneBounds& bounds) {
  return {{"low", point_value(bounds.low)}, {"high", point_value(bounds.high)}};
}

Facts shape_facts(const Areas& areas) {
  return {{"type", "areas"}, {"colour", packed(areas.colour)}, {"rings", lines_value(areas.rings)}};
}

Facts shape_facts(const Lines& lines) {
  return {{"type", "lines"},
          {"colour", packed(lines.colour)},
          {"width", lines.width},
          {"lines", lines_value(lines.lines)}};
}

Facts shape_facts(const Dots& dots) {
  return {{"type", "dots"},
          {"colour", packed(dots.colour)},
          {"radius", dots.radius},
          {"centres", AnyPath{dots.centres}}};
}

Facts shape_facts(const Label& label) {
  return {{"type", "label"},
          {"colour", packed(label.colour)},
          {"size", label.size},
          {"centre", point_value(label.centre)},
          {"text", label.text}};
}

Facts shape_facts(const Raster& raster) {
  std::vector<Value> runs;  // A colour and then how many pixels have it.
  for (std::size_t first = 0, last = 0; first < raster.pixels.size(); first = last) {
    const std::uint32_t colour = packed(raster.pixels[first]);
    while (last < raster.pixels.size() && packed(raster.pixels[last]) == colour) ++last;
    runs.emplace_back(colour);
    runs.emplace_back(last - first);
  }
  return {{"type", "raster"},
          {"bounds", box_facts(raster.bounds)},
          {"width", raster.width},
          {"height", raster.height},
          {"runs", std::move(runs)}};
}

}  // namespace

Facts scene_facts(const Scene& scene) {
  std::vector<Value> shapes;
  shapes.reserve(scene.shapes.size());
  for (const Scene::Shape& shape : scene.shapes) {
    shapes.emplace_back(std::visit([](const auto& typed) { return shape_facts(typed); }, shape));
  }
  const bool empty = scene.bounds.low.x > scene.bounds.high.x;
  Facts facts{{"bounds", box_facts(empty ? SceneBounds{{0, 0}, {1, 1}} : scene.bounds)},
              {"yUp", scene.y_up},
              {"xStretch", scene.x_stretch}};
  facts.push_back({"shapes", std::move(shapes)});
  return facts;
}

}  // namespace beeway::editor
