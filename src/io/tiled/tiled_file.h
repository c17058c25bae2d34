// A Tiled map, tileset or template as XML. Tiled's JSON is given the same shape, so that one
// reader serves both.
#pragma once

#include <memory>
#include <optional>
#include <pugixml.hpp>
#include <string_view>

#include "io/source.h"

namespace beeway::tiled {

using Element = pugi::xml_node;

/// Deeper groups and class properties are refused, which bounds every recursion.
inline constexpr int deepest_nesting = 100;

/// Throws Error unless the root is called `root`.
[[nodiscard]] std::unique_ptr<pugi::xml_document> read_file(Source& source, const char* root);
/// Fills an empty document.
void json_as_xml(const JsonDocument& json, const char* root, pugi::xml_document& document);

[[nodiscard]] inline std::string_view text_of(Element element, const char* attribute) {
  return element.attribute(attribute).value();
}
/// These give `absent` for a missing attribute, and throw Error for one that is no such number.
[[nodiscard]] double number_of(Element element, const char* attribute, double absent = 0);
[[nodiscard]] std::int64_t whole_of(Element element, const char* attribute, std::int64_t least,
                                    std::int64_t most, std::optional<std::int64_t> absent = {});
[[nodiscard]] std::string_view class_of(Element element);
/// The value of a property: "cost" at any depth of class properties, or "Biome.cost".
[[nodiscard]] std::optional<std::string_view> property_of(Element element, std::string_view name);

}  // namespace beeway::tiled
