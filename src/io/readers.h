// The table in which a folder of src/io lists its file formats.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "io/source.h"

namespace beeway {

template <class Read>
struct Reader {
  std::string_view extension;
  Read* read;
  /// Other kinds of map have this extension too, so src/app decides by the content.
  bool is_shared = false;
};

/// Null if the table lacks the file's extension.
template <class Read, std::size_t size>
[[nodiscard]] Read* reader_for(const std::array<Reader<Read>, size>& table, const Source& source) {
  for (const Reader<Read>& row : table) {
    if (row.extension == source.extension()) return row.read;
  }
  return nullptr;
}

/// Those that are not shared.
template <class Read, std::size_t size>
[[nodiscard]] std::vector<std::string_view> own_extensions(
    const std::array<Reader<Read>, size>& table) {
  std::vector<std::string_view> extensions;
  for (const Reader<Read>& row : table) {
    if (!row.is_shared) extensions.push_back(row.extension);
  }
  return extensions;
}

}  // namespace beeway
