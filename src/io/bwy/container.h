// The bytes of a .bwy file: named sections of named fields, and a checksum. docs/bwy.md gives
// the layout.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "base/archive.h"
#include "io/source.h"

namespace beeway::bwy {

struct Section {
  std::uint32_t version = 0;
  Archive fields;
};
using Sections = std::map<std::string, Section, std::less<>>;

/// Takes a file's bytes piece by piece.
using Sink = std::function<void(std::string_view bytes)>;

void write_sections(const Sections& sections, const Sink& sink);

/// Maps the file, whose fields then view it. Throws Error if it is damaged or of a newer format.
[[nodiscard]] Sections read_sections(const Source& source);

}  // namespace beeway::bwy
