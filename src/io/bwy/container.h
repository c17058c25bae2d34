// The bytes of a .bwy file: named sections of named fields, and a checksum. docs/index.md gives
// the layout.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "base/archive.h"
#include "io/source.h"

namespace beeway::bwy {

struct Section {
  std::uint32_t version = 0;
  Archive fields;
};
using Sections = std::map<std::string, Section, std::less<>>;

/// Replaces `file` only once the new one is whole.
void write_sections(const std::filesystem::path& file, const Sections& sections);

/// Maps the file, whose fields then view it. Throws Error if it is damaged or of a newer format.
[[nodiscard]] Sections read_sections(const Source& source);

}  // namespace beeway::bwy
