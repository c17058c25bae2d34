#include "io/tiled/tiled_document.h"

#include <algorithm>
#include <cmath>

#include "io/text.h"

namespace beeway::tiled {

Document::Document(Source& source, const std::vector<std::string>& layer_names)
    : source_{source.companion(source.file())},
      document_{read_file(source, "map")},
      names_layers_{!layer_names.empty()} {
  read_orientation();
  std::map<std::string, bool> found;
  for (const std::string& name : layer_names) found[name] = false;
  collect_layers({map()}, "", found);
  for (const auto& [name, exists] : found) {
    if (!exists) fail("it has no layer {}, only {}", in_quotes(name), list_layers(""));
  }
}

void Document::read_orientation() {
  const std::string_view orientation = text_of(map(), "orientation");
  is_from_above_ = orientation != "isometric" && orientation != "oblique";
  if (orientation == "orthogonal" || !is_from_above_) return;
  if (orientation == "staggered") {
    fail("in the staggered orientation, rows are no lines of a grid; use the isometric one");
  }
  if (orientation != "hexagonal") {
    fail("the orientation must be hexagonal, orthogonal, isometric or oblique, found {}",
         in_quotes(orientation));
  }
  const std::string_view axis = map().attribute("staggeraxis").as_string("y");
  const std::string_view index = map().attribute("staggerindex").as_string("odd");
  if (axis != "x" && axis != "y") fail("staggeraxis must be x or y, found {}", in_quotes(axis));
  if (index != "odd" && index != "even") {
    fail("staggerindex must be odd or even, found {}", in_quotes(index));
  }
  if (axis == "x") hex_ = index == "odd" ? OffsetLayout::odd_q : OffsetLayout::even_q;
  if (axis == "y") hex_ = index == "odd" ? OffsetLayout::odd_r : OffsetLayout::even_r;
}

void Document::collect_layers(const Layer& parent, const std::string& path,
                              std::map<std::string, bool>& found) {
  for (const Element element : parent.element.children()) {
    const std::string_view tag = element.name();
    if (tag != "layer" && tag != "objectgroup" && tag != "group") continue;
    Layer layer{element,
                {parent.offset.x + number_of(element, "offsetx"),
                 parent.offset.y + number_of(element, "offsety")},
                parent.chosen};
    const std::string name{text_of(element, "name")};
    for (const std::string& spelling : {name, std::string{trim(name)}, path + name}) {
      if (found.contains(spelling)) layer.chosen = found[spelling] = true;
    }
    if (tag == "group") {
      collect_layers(layer, path + name + "/", found);
    } else {
      layers_.push_back(layer);
    }
  }
}

std::string Document::list_layers(std::string_view tag) const {
  std::string names;
  for (const Layer& layer : layers_) {
    if (!tag.empty() && layer.element.name() != tag) continue;
    names += (names.empty() ? "" : ", ") + in_quotes(text_of(layer.element, "name"));
  }
  return names.empty() ? "none" : names;
}

std::vector<Layer> Document::chosen(std::string_view tag) const {
  std::vector<Layer> layers = layers_;
  std::erase_if(layers, [&](const Layer& layer) {
    return layer.element.name() != tag || (names_layers_ && !layer.chosen);
  });
  if (!names_layers_ && layers.size() > 1) {
    fail("it has several {} layers, so choose with --layer among {}",
         tag == "layer" ? "tile" : "object", list_layers(tag));
  }
  // A few bytes unpack to a layer of any size, so many layers could take hours.
  constexpr double max_tiles = 1e9;
  double tiles = 0;
  for (const Layer& layer : layers) tiles += tag == "layer" ? declared_tiles(layer.element) : 0;
  if (tiles > max_tiles) fail("its {} tiles are more than the limit of {}", tiles, max_tiles);
  return layers;
}

Point Document::cell_size() const {
  const auto height = static_cast<double>(whole_of(map(), "tileheight", 1, INT32_MAX));
  // An isometric map measures its objects in tile heights along both axes.
  if (text_of(map(), "orientation") == "isometric") return {height, height};
  return {static_cast<double>(whole_of(map(), "tilewidth", 1, INT32_MAX)), height};
}

Point Document::cell_spacing() const {
  Point spacing = cell_size();
  if (!hex_) return spacing;
  double& staggered = orientation_of(*hex_) == HexOrientation::flat ? spacing.x : spacing.y;
  staggered += static_cast<double>(whole_of(map(), "hexsidelength", 0, INT32_MAX, 0));
  staggered /= 2;
  return spacing;
}

Point Document::corner(Cell cell) const {
  const Point spacing = cell_spacing();
  Point corner{cell.x * spacing.x, cell.y * spacing.y};
  if (!hex_) return corner;
  const bool flat = orientation_of(*hex_) == HexOrientation::flat;
  const bool odd_shifted = hex_ == OffsetLayout::odd_q || hex_ == OffsetLayout::odd_r;
  if ((((flat ? cell.x : cell.y) & 1) != 0) == odd_shifted) {
    (flat ? corner.y : corner.x) += (flat ? spacing.y : spacing.x) / 2;
  }
  return corner;
}

Cell Document::cell_at(Point pixel) const {
  const Point spacing = cell_spacing();
  const auto index = [](double value) {
    if (!(std::abs(value) < 1 << 30)) fail("it lies too far from the map");
    return static_cast<std::int32_t>(std::floor(value));
  };
  const Cell guess{index(pixel.x / spacing.x), index(pixel.y / spacing.y)};
  if (!hex_) return guess;
  const Point size = cell_size();
  std::pair nearest{infinity, guess};
  for (int i = 0; i < 9; ++i) {
    const Cell cell{guess.x + i % 3 - 1, guess.y + i / 3 - 1};
    const Point at = corner(cell);
    nearest = std::min(
        nearest, {std::hypot(at.x + size.x / 2 - pixel.x, at.y + size.y / 2 - pixel.y), cell});
  }
  return nearest.second;
}

}  // namespace beeway::tiled
