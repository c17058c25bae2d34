#include "server/request.h"

#include <cmath>

#include "app/kinds.h"
#include "io/spelling.h"
#include "io/text.h"
#include "server/editor.h"

namespace beeway::editor {
namespace {

const Option& offered_option(std::string_view name) {
  for (const Kind& kind : kinds()) {
    for (const Option& option : kind.options) {
      if (option.name == name && (option.use & option_uses) != 0) return option;
    }
  }
  fail("there is no option called {}", in_quotes(name));
}

// Threads share `given`, so this must not mark anything in it as read.
bool was_given(const Options& given, std::string_view name, std::string_view value) {
  bool found = false;
  given.for_each_value([&](std::string_view given_name, std::string_view given_value) {
    found = found || (given_name == name && given_value == value);
  });
  return found;
}

std::pair<Json, Json> two_items(Json json, std::string_view what) {
  const auto items = as_array(json, what);
  if (items.size() != 2) fail("{} must be a list of two", what);
  return {items.at(0).value_unsafe(), items.at(1).value_unsafe()};
}

}  // namespace

Request::Request(std::string_view body) : head_{body.substr(0, body.find('\n'))} {
  if (const std::size_t end = body.find('\n'); end != std::string_view::npos) {
    bytes_ = body.substr(end + 1);
  }
}

std::optional<Json> Request::find(std::string_view key) const { return member(head_.root(), key); }
Json Request::json(std::string_view key) const { return required_member(head_.root(), key); }
std::string_view Request::text(std::string_view key) const { return as_text(json(key), key); }
double Request::number(std::string_view key) const { return as_number(json(key), key); }

Point Request::point(std::string_view key) const {
  const auto [x, y] = two_items(json(key), key);
  const Point point{as_number(x, key), as_number(y, key)};
  if (!std::isfinite(point.x + point.y)) fail("{} must be finite", key);
  return point;
}

bool Request::flag(std::string_view key) const {
  const auto value = find(key);
  return value && value->is_bool() && value->get_bool().value_unsafe();
}

Options Request::options(const Options& given) const {
  Options options;
  for (const Json pair : as_array(json("options"), "options")) {
    const auto [name, value] = two_items(pair, "an option");
    const Option& option = offered_option(as_text(name, "an option's name"));
    const std::string_view text = as_text(value, "an option's value");
    if (names_file(option) && !was_given(given, option.name, text)) {
      fail("--{} names a file, so it can only be given on the command line", option.name);
    }
    options.add(option.name, std::string{text});
  }
  return options;
}

bool names_file(const Option& option) {
  return option.value.find("FILE") != std::string_view::npos;
}

std::string reply(Facts facts, const Gazetteer& map) {
  std::string out;
  put_json(out, Value{std::move(facts)}, map);
  return out;
}

Value lines_value(const std::vector<std::vector<Point>>& lines) {
  std::vector<Value> values;
  values.reserve(lines.size());
  for (const std::vector<Point>& line : lines) values.emplace_back(AnyPath{line});
  return values;
}

}  // namespace beeway::editor
