// Tiled's JSON has the fields of its XML: scalars become attributes, and the rest elements.
#include <map>
#include <string>

#include "io/json.h"
#include "io/spelling.h"
#include "io/text.h"
#include "io/tiled/tiled_file.h"

namespace beeway::tiled {
namespace {

void copy_object(Json json, Element element);

std::string scalar_text(Json json) {
  if (json.is_string()) return std::string{as_text(json, "a value")};
  if (json.is_bool()) return json.get_bool().value() ? "true" : "false";
  std::string text;
  if (json.is_number()) put_number(text, as_number(json, "a value"));
  return text;
}

void copy_properties(Json json, Element owner) {
  Element properties = owner.append_child("properties");
  const auto add = [&](std::string_view name, std::optional<Json> value) {
    Element property = properties.append_child("property");
    property.append_attribute("name") = std::string{name}.c_str();
    if (value && value->is_object()) return copy_properties(*value, property);
    property.append_attribute("value") = value ? scalar_text(*value).c_str() : "";
  };
  if (json.is_object()) {
    for (const auto [name, value] : as_object(json, "properties")) add(name, value);
    return;
  }
  for (const Json property : as_array(json, "properties")) {
    add(as_text(required_member(property, "name"), "a property's name"), member(property, "value"));
  }
}

void copy_points(Json json, Element shape) {
  std::string points;
  for (const Json point : as_array(json, shape.name())) {
    points += scalar_text(required_member(point, "x")) + ',';
    points += scalar_text(required_member(point, "y")) + ' ';
  }
  shape.append_attribute("points") = points.c_str();
}

// In XML a layer's encoding, its tiles and its chunks all belong to a <data> element.
Element data_element(Json layer, Element element) {
  if (std::string_view{element.name()} != "layer") return element;
  if (!element.child("data").empty()) return element.child("data");
  Element data = element.append_child("data");
  const auto encoding = member(layer, "encoding");
  const auto compression = member(layer, "compression");
  data.append_attribute("encoding") = encoding ? scalar_text(*encoding).c_str() : "csv";
  if (compression) data.append_attribute("compression") = scalar_text(*compression).c_str();
  return data;
}

void copy_tiles(Json json, Element data) {
  std::string text = scalar_text(json);
  if (json.is_array()) {
    for (const Json id : as_array(json, "data")) {
      put_whole(text, as_whole(id, "a tile's id"));
      text += ',';
    }
  }
  data.text() = text.c_str();
}

void copy_layers(Json json, Element parent) {
  for (const Json layer : as_array(json, "layers")) {
    const std::string type{as_text(required_member(layer, "type"), "a layer's type")};
    copy_object(layer, parent.append_child(type == "tilelayer" ? "layer" : type.c_str()));
  }
}

void copy_member(Json owner, const std::string& key, Json value, Element element) {
  static const std::map<std::string, const char*> lists{
      {"tilesets", "tileset"}, {"tiles", "tile"}, {"objects", "object"}, {"chunks", "chunk"}};
  if (value.is_null()) return;
  if (key == "layers") return copy_layers(value, element);
  if (key == "properties") return copy_properties(value, element);
  if (key == "data") return copy_tiles(value, data_element(owner, element));
  if (key == "polygon" || key == "polyline")
    return copy_points(value, element.append_child(key.c_str()));
  if (key == "ellipse" || key == "capsule" || key == "point") {
    if (scalar_text(value) == "true") element.append_child(key.c_str());
  } else if (value.is_array() && lists.contains(key)) {
    Element parent = key == "chunks" ? data_element(owner, element) : element;
    for (const Json item : as_array(value, key))
      copy_object(item, parent.append_child(lists.at(key)));
  } else if (value.is_object()) {
    copy_object(value, element.append_child(key.c_str()));
  } else if (!value.is_array()) {
    element.append_attribute(key.c_str()) = scalar_text(value).c_str();
  }
}

void copy_object(Json json, Element element) {
  for (const auto [key, value] : as_object(json, fmt::format("a {}", printable(element.name())))) {
    copy_member(json, std::string{key}, value, element);
  }
}

}  // namespace

void json_as_xml(const JsonDocument& json, const char* root, pugi::xml_document& document) {
  const auto type = member(json.root(), "type");
  copy_object(json.root(), document.append_child(type ? scalar_text(*type).c_str() : root));
}

}  // namespace beeway::tiled
