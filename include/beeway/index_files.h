/// An index and its map as a .bwy file.
///
///     beeway::save_index(beeway::Index{roads}, "roads.bwy");
///     const auto index = beeway::open_index<beeway::Graph>("roads.bwy");
///
/// Saving replaces an older file only once the new one is whole. Opening maps the file into
/// memory, so it must not be written over in place while the index or its map lives. Every later
/// release opens it too, and builds the index again if it has to.
#pragma once

#include <filesystem>

#include "beeway/index.h"

namespace beeway {

/// Throws Error if the file cannot be written, or the map was edited after the index was built.
template <class Map>
void save_index(const Index<Map>& index, const std::filesystem::path& file);

/// Throws Error for a damaged or newer file, or one with another kind of map. A map that was saved
/// without an index gets one whose method is `none`.
template <class Map>
[[nodiscard]] Index<Map> open_index(const std::filesystem::path& file);

}  // namespace beeway
