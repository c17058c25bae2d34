#include "io/tiled/tiled_file.h"

#include <algorithm>
#include <deque>

#include "io/text.h"

namespace beeway::tiled {
namespace {

struct NestingCheck : pugi::xml_tree_walker {
  bool for_each(Element& /*element*/) override { return depth() < deepest_nesting; }
};

}  // namespace

std::unique_ptr<pugi::xml_document> read_file(Source& source, const char* root) {
  auto document = std::make_unique<pugi::xml_document>();
  const std::string& text = source.text();
  if (trim(text).starts_with('{')) {
    json_as_xml(source.json(), root, *document);
  } else if (const auto parsed = document->load_buffer(text.data(), text.size(),
                                                       pugi::parse_default, pugi::encoding_utf8);
             !parsed) {
    if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc{};
    fail("line {}: it is not valid XML: {}", line_at(text, parsed.offset),
         lower_case(parsed.description()));
  }
  const std::string_view found = document->document_element().name();
  if (found != root) fail("expected a Tiled {}, found {}", root, in_quotes(found));
  if (NestingCheck check; !document->traverse(check)) {
    fail("its elements are nested deeper than the limit of {}", deepest_nesting);
  }
  return document;
}

double number_of(Element element, const char* attribute, double absent) {
  const pugi::xml_attribute found = element.attribute(attribute);
  return found.empty() ? absent : finite_number(trim(found.value()), attribute);
}

std::int64_t whole_of(Element element, const char* attribute, std::int64_t least, std::int64_t most,
                      std::optional<std::int64_t> absent) {
  const pugi::xml_attribute found = element.attribute(attribute);
  if (found.empty() && !absent) fail("the {} has no {}", element.name(), attribute);
  if (found.empty()) return *absent;
  const std::int64_t value = whole_number(trim(found.value()), attribute);
  if (value < least || value > most) {
    fail("{} must be from {} to {}, found {}", attribute, least, most, value);
  }
  return value;
}

// Tiled 1.9 alone wrote "class".
std::string_view class_of(Element element) {
  return text_of(element, element.attribute("type").empty() ? "class" : "type");
}

std::optional<std::string_view> property_of(Element element, std::string_view name) {
  std::deque<std::pair<Element, std::string>> owners{{element, ""}};
  for (; !owners.empty(); owners.pop_front()) {
    for (const Element property : owners.front().first.child("properties").children("property")) {
      const std::string path = owners.front().second + property.attribute("name").value();
      if (!property.child("properties").empty()) {
        owners.emplace_back(property, path + ".");
      } else if (text_of(property, "name") == name || path == name) {
        return trim(property.attribute("value").as_string(property.child_value()));
      }
    }
  }
  return std::nullopt;
}

}  // namespace beeway::tiled
