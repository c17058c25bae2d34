// A map's objects, and its collision shapes.
#include <cmath>
#include <functional>
#include <numbers>

#include "io/text.h"
#include "io/tiled/tiled_document.h"

namespace beeway::tiled {
namespace {

// Takes a point from an object's or a tile's own frame to the map's pixels.
using Placement = std::function<Point(Point)>;

Point turned(Point point, double degrees) {
  // Quarter turns are exact, so that shapes that touch still do.
  const bool square = std::fmod(degrees, 90) == 0;
  const double angle = std::fmod(degrees, 360) * std::numbers::pi / 180;
  const double cosine = square ? std::round(std::cos(angle)) : std::cos(angle);
  const double sine = square ? std::round(std::sin(angle)) : std::sin(angle);
  return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

Placement shifted_by(Point offset) {
  return [offset](Point point) { return Point{point.x + offset.x, point.y + offset.y}; };
}

Placement place_object(Element object, const Placement& outer) {
  return [outer, origin = Point{number_of(object, "x"), number_of(object, "y")},
          degrees = number_of(object, "rotation")](Point point) {
    const Point arm = turned(point, degrees);
    return outer({origin.x + arm.x, origin.y + arm.y});
  };
}

Point object_size(Element object) {
  return {number_of(object, "width"), number_of(object, "height")};
}

Point tile_size(const Tile& tile) {
  Point size{number_of(tile.tileset, "tilewidth"), number_of(tile.tileset, "tileheight")};
  size = {number_of(tile.entry, "imagewidth", size.x),
          number_of(tile.entry, "imageheight", size.y)};
  for (const Element sized : {tile.entry.child("image"), tile.entry}) {
    size = {number_of(sized, "width", size.x), number_of(sized, "height", size.y)};
  }
  if (size.x <= 0 || size.y <= 0) fail("its tile has no size");
  return size;
}

Point tile_offset(const Tile& tile) {
  const Element offset = tile.tileset.child("tileoffset");
  return {number_of(offset, "x"), number_of(offset, "y")};
}

// From the pixels of a tile's picture to the frame of the object that shows it.
Placement place_shown_tile(Element object, const Tile& tile) {
  const std::string_view alignment = text_of(tile.tileset, "objectalignment");
  const bool usual = alignment.empty() || alignment == "unspecified";
  Point anchor = usual ? Point{0, 1} : Point{0.5, 0.5};
  if (alignment.ends_with("left")) anchor.x = 0;
  if (alignment.ends_with("right")) anchor.x = 1;
  if (alignment.starts_with("top")) anchor.y = 0;
  if (alignment.starts_with("bottom")) anchor.y = 1;
  const Point size = tile_size(tile);
  const Point scale{number_of(object, "width", size.x) / size.x,
                    number_of(object, "height", size.y) / size.y};
  const PlacedTile flags{static_cast<std::uint32_t>(whole_of(object, "gid", 0, UINT32_MAX))};
  return [=, offset = tile_offset(tile)](Point point) {
    if (flags.flipped_across()) point.x = size.x - point.x;
    if (flags.flipped_down()) point.y = size.y - point.y;
    return Point{(point.x + offset.x - anchor.x * size.x) * scale.x,
                 (point.y + offset.y - anchor.y * size.y) * scale.y};
  };
}

// A tile stands on the bottom left corner of its cell, and flips and turns about its own centre.
Placement place_laid_tile(const Document& document, const Layer& layer, Cell cell, PlacedTile flags,
                          const Tile& tile) {
  const bool hex = document.hex().has_value();
  const bool swapped = !hex && flags.flipped_diagonally();
  const Point size = tile_size(tile);
  const Point room = document.cell_size();
  const bool fitted = text_of(tile.tileset, "tilerendersize") == "grid";
  const Point drawn = swapped ? Point{size.y, size.x} : size;
  const Point scale = fitted ? Point{room.x / drawn.x, room.y / drawn.y} : Point{1, 1};
  const Point corner = document.corner(cell);
  const Point offset = tile_offset(tile);
  const Point centre{layer.offset.x + corner.x + offset.x + drawn.x * scale.x / 2,
                     layer.offset.y + corner.y + offset.y + room.y - drawn.y * scale.y / 2};
  const double degrees =
      hex ? (flags.flipped_diagonally() ? 60 : 0) + (flags.turned_a_third() ? 120 : 0) : 0;
  return [=](Point point) {
    Point arm{point.x - size.x / 2, point.y - size.y / 2};
    if (swapped) std::swap(arm.x, arm.y);
    arm = turned({flags.flipped_across() ? -arm.x : arm.x, flags.flipped_down() ? -arm.y : arm.y},
                 degrees);
    return Point{centre.x + arm.x * scale.x, centre.y + arm.y * scale.y};
  };
}

std::vector<Point> listed_points(Element shape) {
  std::vector<Point> points;
  std::string_view rest = text_of(shape, "points");
  for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
    const auto parts = split(word, ',');
    if (parts.size() != 2) fail("a point must be x,y, found {}", in_quotes(word));
    points.push_back({finite_number(parts[0], "x"), finite_number(parts[1], "y")});
  }
  return points;
}

// A box whose corners are quarter ellipses. The polygon's sides touch the curve from outside.
std::vector<Point> rounded_box(Point size, Point radii) {
  constexpr int corners = 64;
  const double outward = 1 / std::cos(std::numbers::pi / corners);
  std::vector<Point> points;
  for (int i = 0; i < corners; ++i) {
    const Point arm = turned({outward, 0}, (i + 0.5) * 360 / corners);
    points.push_back({(arm.x > 0 ? size.x - radii.x : radii.x) + arm.x * radii.x,
                      (arm.y > 0 ? size.y - radii.y : radii.y) + arm.y * radii.y});
  }
  return points;
}

// In the object's own frame. Points, text and boxes without an area have none.
std::vector<Point> outline_of(Element object) {
  for (const char* tag : {"polygon", "polyline"}) {
    if (!object.child(tag).empty()) return listed_points(object.child(tag));
  }
  const Point size = object_size(object);
  if (!object.child("point").empty() || !object.child("text").empty()) return {};
  if (size.x <= 0 || size.y <= 0) return {};
  if (!object.child("ellipse").empty()) return rounded_box(size, {size.x / 2, size.y / 2});
  const double radius = std::min(size.x, size.y) / 2;
  if (!object.child("capsule").empty()) return rounded_box(size, {radius, radius});
  return box({0, 0}, size).shell;
}

/// Counts points as they come, since a few bytes can repeat a tile's shapes without end.
struct CollisionShapes : Shapes {
  static constexpr std::size_t max_points = 5'000'000;
  std::size_t points = 0;
};

void add_outline(Element object, const Placement& outer, CollisionShapes& shapes) {
  std::vector<Point> points = outline_of(object);
  shapes.points += std::max<std::size_t>(points.size(), 1);
  if (shapes.points > CollisionShapes::max_points) {
    fail("the shapes have more than the limit of {} points", CollisionShapes::max_points);
  }
  const Placement place = place_object(object, outer);
  for (Point& point : points) point = place(point);
  if (points.size() >= 3 && object.child("polyline").empty()) {
    shapes.obstacles.push_back({std::move(points)});
  } else if (points.size() >= 2) {
    shapes.walls.push_back(std::move(points));
  }
}

void add_tile_outlines(const Tile& tile, const Placement& place, CollisionShapes& shapes) {
  for (const Element object : tile.entry.child("objectgroup").children("object")) {
    add_outline(object, place, shapes);
  }
}

template <class Visit>
void for_each_object(const Layer& layer, Companions& companions, Visit visit) {
  for (const Element stored : layer.element.children("object")) {
    within("object " + printable(text_of(stored, "id")), [&] {
      const auto [object, tile] = companions.object(stored);
      visit(object, tile);
    });
  }
}

Point own_centre(Element object, const Tile& tile) {
  if (!tile.tileset.empty()) {
    const Point size = tile_size(tile);
    return place_shown_tile(object, tile)({size.x / 2, size.y / 2});
  }
  const Point size = object_size(object);
  return {size.x / 2, size.y / 2};
}

void add_map_bounds(const Document& document, Shapes& shapes) {
  const auto last_x = static_cast<int>(whole_of(document.map(), "width", 1, INT32_MAX) - 1);
  const auto last_y = static_cast<int>(whole_of(document.map(), "height", 1, INT32_MAX) - 1);
  // Of the last two rows or columns of hexagons, one is shifted.
  const double right = std::max(document.corner({last_x, last_y}).x,
                                document.corner({last_x, std::max(0, last_y - 1)}).x);
  const double bottom = std::max(document.corner({last_x, last_y}).y,
                                 document.corner({std::max(0, last_x - 1), last_y}).y);
  const Point size = document.cell_size();
  shapes.walkable.push_back(box({0, 0}, {right + size.x, bottom + size.y}));
}

}  // namespace

std::vector<TiledObject> read_objects(const Document& document) {
  Companions companions = document.companions();
  std::vector<TiledObject> objects;
  for (const Layer& layer : document.layers()) {
    for_each_object(layer, companions, [&](Element object, const Tile& tile) {
      const Point centre = place_object(object, shifted_by(layer.offset))(own_centre(object, tile));
      const std::string_view type = class_of(class_of(object).empty() ? tile.entry : object);
      objects.push_back({std::string{text_of(object, "name")}, std::string{type}, centre,
                         document.cell_at(centre)});
    });
  }
  return objects;
}

Shapes read_collision_shapes(const Document& document) {
  // Plain objects lie in the grid's own plane, but a tile's shapes are drawn on its picture.
  const auto require_view_from_above = [&] {
    if (document.is_from_above()) return;
    fail("a tile's collision shapes can be read only on an orthogonal or a hexagonal map");
  };
  Companions companions = document.companions();
  CollisionShapes shapes;
  if (!document.is_infinite()) add_map_bounds(document, shapes);
  const std::vector<Layer> object_layers = document.chosen("objectgroup");
  for (const Layer& layer : object_layers) {
    if (!document.is_from_above() && layer.offset != Point{}) {
      fail("an object layer with an offset needs an orthogonal or a hexagonal map");
    }
    for_each_object(layer, companions, [&](Element object, const Tile& tile) {
      if (tile.tileset.empty()) return add_outline(object, shifted_by(layer.offset), shapes);
      if (tile.entry.child("objectgroup").empty()) return;
      require_view_from_above();
      const Placement inner = place_shown_tile(object, tile);
      const Placement outer = place_object(object, shifted_by(layer.offset));
      add_tile_outlines(tile, [&](Point point) { return outer(inner(point)); }, shapes);
    });
  }
  if (!document.names_layers() && !object_layers.empty()) return shapes;
  for (const Layer& layer : document.chosen("layer")) {
    for_each_tile(layer.element, [&](Cell cell, PlacedTile flags) {
      const Tile tile = companions.tile(flags.id());
      if (tile.entry.child("objectgroup").empty()) return;
      require_view_from_above();
      add_tile_outlines(tile, place_laid_tile(document, layer, cell, flags, tile), shapes);
    });
  }
  return shapes;
}

}  // namespace beeway::tiled
