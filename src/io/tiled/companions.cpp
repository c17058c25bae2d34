// The tilesets and templates of a map.
#include "io/text.h"
#include "io/tiled/tiled_document.h"

namespace beeway::tiled {
namespace {

std::uint32_t first_id(Element tileset) {
  return static_cast<std::uint32_t>(whole_of(tileset, "firstgid", 1, UINT32_MAX, 1));
}

std::filesystem::path referred_file(const std::filesystem::path& folder, std::string_view name) {
  std::string spelled{name};
  std::replace(spelled.begin(), spelled.end(), '\\', '/');
  return folder / spelled;
}

}  // namespace

Companions::Companions(const Source& source, Element map) : source_{source} {
  for (const Element tileset : map.children("tileset")) tilesets_[first_id(tileset)] = tileset;
}

const Companions::File& Companions::open(const std::filesystem::path& file, const char* root) {
  if (!files_.contains(file)) {
    within(fmt::format("{} {}", root, printable(file.string())), [&] {
      if (!source_.has_companion(file)) fail("there is no such file");
      Source source = source_.companion(file);
      files_[file] = {read_file(source, root), file.parent_path()};
    });
  }
  return files_.at(file);
}

Tile Companions::tile(std::uint32_t id) {
  const auto next = tilesets_.upper_bound(id);
  if (next == tilesets_.begin()) fail("tile {} is in no tileset", id);
  return tile_in(std::prev(next)->second, source_.file().parent_path(), id);
}

bool Companions::has_class(std::string_view name) {
  for (const auto& [id, reference] : tilesets_) {
    for (const Element entry : tile(id).tileset.children("tile")) {
      if (class_of(entry) == name) return true;
    }
  }
  return false;
}

Tile Companions::tile_in(Element reference, const std::filesystem::path& folder, std::uint32_t id) {
  const std::string_view source = text_of(reference, "source");
  const Element tileset =
      source.empty() ? reference
                     : open(referred_file(folder, source), "tileset").document->document_element();
  const auto [known, is_new] = entries_.try_emplace(tileset);
  if (is_new) {
    for (const Element entry : tileset.children("tile")) {
      known->second[whole_of(entry, "id", 0, UINT32_MAX)] = entry;
    }
  }
  return {tileset, known->second[std::int64_t{id} - first_id(reference)]};
}

std::pair<Element, Tile> Companions::object(Element object) {
  const auto id_of = [](Element element) {
    return PlacedTile{static_cast<std::uint32_t>(whole_of(element, "gid", 0, UINT32_MAX, 0))}.id();
  };
  Tile shown = id_of(object) == 0 ? Tile{} : tile(id_of(object));
  if (object.attribute("template").empty()) return {object, shown};

  const File& file =
      open(referred_file(source_.file().parent_path(), text_of(object, "template")), "template");
  const Element pattern = file.document->document_element();
  const Element original = pattern.child("object");
  if (id_of(object) == 0 && id_of(original) != 0) {
    shown = tile_in(pattern.child("tileset"), file.folder, id_of(original));
  }
  // Lookups find the first attribute or child of a name, so the object's own come first.
  merged_.reset();
  Element merged = merged_.append_copy(object);
  for (const pugi::xml_attribute attribute : original.attributes()) merged.append_copy(attribute);
  for (const Element child : original.children()) merged.append_copy(child);
  return {merged, shown};
}

}  // namespace beeway::tiled
