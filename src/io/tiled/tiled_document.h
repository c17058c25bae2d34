// One Tiled map with the files that it refers to: its layers, tilesets and templates.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "beeway/tiled.h"
#include "io/tiled/tile_data.h"

namespace beeway::tiled {

struct Layer {
  Element element;
  Point offset;  ///< In pixels, its groups' included.
  bool chosen = false;
};

/// A tile's entry in its tileset, which is empty if there is nothing to say about the tile.
struct Tile {
  Element tileset;
  Element entry;
};

/// Reads a tileset or a template when it is first needed, so that a map whose tiles are told
/// apart only by their ids opens without them.
class Companions {
 public:
  Companions(const Source& source, Element map);

  [[nodiscard]] Tile tile(std::uint32_t id);
  [[nodiscard]] bool has_class(std::string_view name);
  /// The object with its template's fields, and its tile if it is one. It lasts until the next.
  [[nodiscard]] std::pair<Element, Tile> object(Element object);

 private:
  struct File {
    std::unique_ptr<pugi::xml_document> document;
    std::filesystem::path folder;
  };
  const File& open(const std::filesystem::path& file, const char* root);
  Tile tile_in(Element reference, const std::filesystem::path& folder, std::uint32_t id);

  const Source& source_;
  std::map<std::uint32_t, Element> tilesets_;  // By their first ids.
  std::map<std::filesystem::path, File> files_;
  std::map<Element, std::map<std::int64_t, Element>> entries_;
  pugi::xml_document merged_;
};

/// Errors leave out the map file's name.
class Document {
 public:
  Document(Source& source, const std::vector<std::string>& layer_names);

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] Element map() const { return document_->document_element(); }
  [[nodiscard]] Companions companions() const { return {source_, map()}; }
  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  /// The chosen layers with this tag, bottom first; if none was named, the only one.
  [[nodiscard]] std::vector<Layer> chosen(std::string_view tag) const;
  [[nodiscard]] bool names_layers() const { return names_layers_; }
  [[nodiscard]] bool is_infinite() const { return map().attribute("infinite").as_bool(); }
  [[nodiscard]] std::optional<OffsetLayout> hex() const { return hex_; }
  /// Whether pixels are a plain view from above, as they are not in an isometric map.
  [[nodiscard]] bool is_from_above() const { return is_from_above_; }

  /// The size of a cell's bounding box, and the top left corner of one, in pixels.
  [[nodiscard]] Point cell_size() const;
  [[nodiscard]] Point corner(Cell cell) const;
  [[nodiscard]] Cell cell_at(Point pixel) const;

 private:
  void read_orientation();
  void collect_layers(const Layer& parent, const std::string& path,
                      std::map<std::string, bool>& found);
  [[nodiscard]] std::string list_layers(std::string_view tag) const;
  [[nodiscard]] Point cell_spacing() const;

  Source source_;
  std::unique_ptr<pugi::xml_document> document_;
  std::vector<Layer> layers_;
  bool names_layers_;
  std::optional<OffsetLayout> hex_;
  bool is_from_above_ = true;
};

// tiled_grid.cpp
[[nodiscard]] Grid read_grid(const Document& document, const TileCosts& costs, GridOptions options,
                             std::string_view opaque_property);
[[nodiscard]] std::vector<double> read_unit(const Document& document, const TileCosts& costs);

// tiled_shapes.cpp
[[nodiscard]] std::vector<TiledObject> read_objects(const Document& document);
[[nodiscard]] Shapes read_collision_shapes(const Document& document);

}  // namespace beeway::tiled
