#include "io/spelling.h"

#include <fmt/compile.h>

#include <array>
#include <charconv>
#include <cmath>

#include "io/csv.h"
#include "io/text.h"

namespace beeway {
namespace {

template <class Place>
void put_coordinates(std::string& out, Place place, std::string_view between) {
  put_number(out, place.x);
  out += between;
  put_number(out, place.y);
  if constexpr (std::same_as<Place, Point3>) put_number(out += between, place.z);
}

// Paths and tables hold millions of cells, so each is spelled in one piece.
void put_coordinates(std::string& out, Cell cell, std::string_view between) {
  std::array<char, 32> text;
  char* end = fmt::format_to(text.data(), FMT_COMPILE("{}"), cell.x);
  for (const char c : between) *end++ = c;
  end = fmt::format_to(end, FMT_COMPILE("{}"), cell.y);
  out.append(text.data(), end - text.data());
}

template <class Place>
void put_json_place(std::string& out, Place place, const Gazetteer& map) {
  if constexpr (std::same_as<Place, NodeId>) {
    put_json_text(out, map.name(place));
  } else {
    out += '[';
    put_coordinates(out, place, ", ");
    out += ']';
  }
}

template <class Place>
void put_plain_place(std::string& out, Place place, const Gazetteer& map) {
  if constexpr (std::same_as<Place, NodeId>) {
    out += map.name(place);
  } else {
    put_coordinates(out, place, ",");
  }
}

template <class Items, class Put>
void put_joined(std::string& out, const Items& items, std::string_view between, Put put) {
  bool first = true;
  for (const auto& item : items) {
    if (!std::exchange(first, false)) out += between;
    put(item);
  }
}

void put_json_member(std::string& out, const Fact& fact, const Gazetteer& map) {
  put_json_text(out, fact.name);
  out += ": ";
  put_json(out, fact.value, map);
}

struct JsonSpeller {
  std::string& out;
  const Gazetteer& map;

  void operator()(std::monostate /*nothing*/) const { out += "null"; }
  void operator()(bool flag) const { out += flag ? "true" : "false"; }
  void operator()(std::int64_t whole) const { put_whole(out, whole); }
  void operator()(std::uint64_t whole) const { out += std::to_string(whole); }
  void operator()(const std::string& text) const { put_json_text(out, text); }
  void operator()(const AnyPlace& place) const { put_json(out, place, map); }
  void operator()(const AnyPath& path) const { put_json(out, path, map); }
  void operator()(double real) const { put_json_real(out, real); }
  void operator()(const std::vector<Value>& values) const {
    out += '[';
    put_joined(out, values, ", ", [this](const Value& value) { put_json(out, value, map); });
    out += ']';
  }
  void operator()(const Facts& facts) const {
    out += '{';
    put_joined(out, facts, ", ", [this](const Fact& fact) { put_json_member(out, fact, map); });
    out += '}';
  }
};

}  // namespace

void put_whole(std::string& out, std::int64_t value) {
  std::array<char, 24> digits;
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  out.append(digits.data(), end - digits.data());
}

void put_number(std::string& out, double value) {
  if (std::abs(value) < 1e15 && static_cast<double>(static_cast<std::int64_t>(value)) == value) {
    return put_whole(out, static_cast<std::int64_t>(value));
  }
  std::array<char, 32> digits;
  const char* end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), value);
  out.append(digits.data(), end - digits.data());
}

void put_json_real(std::string& out, double value) {
  if (!std::isfinite(value)) {
    out += "null";
    return;
  }
  put_number(out, value);
  if (value == std::trunc(value) && std::abs(value) < 1e16) out += ".0";
}

void put_json_text(std::string& out, std::string_view text) {
  out += '"';
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    if (static_cast<unsigned char>(c) < 0x20 || c == 0x7F) {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      out += c;
    }
  }
  out += '"';
}

void put_json(std::string& out, const Value& value, const Gazetteer& map) {
  std::visit(JsonSpeller{out, map}, value.held);
}

void put_json(std::string& out, const AnyPlace& place, const Gazetteer& map) {
  std::visit([&](auto held) { put_json_place(out, held, map); }, place);
}

void put_json(std::string& out, const AnyPath& path, const Gazetteer& map) {
  const auto put = [&](auto place) { put_json_place(out, place, map); };
  out += '[';
  std::visit([&](const auto& places) { put_joined(out, places, ", ", put); }, path);
  out += ']';
}

void put_json_members(std::string& out, const Facts& facts, const Gazetteer& map) {
  for (const Fact& fact : facts) {
    out += ", ";
    put_json_member(out, fact, map);
  }
}

void put_json_points(std::string& out, std::span<const Point> points, bool closed) {
  const auto put = [&](Point point) { put_json_place(out, point, Gazetteer{}); };
  out += '[';
  put_joined(out, points, ", ", put);
  if (closed && !points.empty()) {
    out += ", ";
    put(points.front());
  }
  out += ']';
}

void put_csv_text(std::string& out, std::string_view text) {
  const bool in_quotes = std::any_of(text.begin(), text.end(), [](char c) {
    return c == ',' || c == ';' || c == '"' || static_cast<unsigned char>(c) < 0x20;
  });
  if (in_quotes) out += '"';
  if (looks_like_formula(text)) out += '\'';
  if (!in_quotes) {
    out += text;
    return;
  }
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

void put_csv(std::string& out, const AnyPlace& place, const Gazetteer& map) {
  if (const auto* node = std::get_if<NodeId>(&place)) return put_csv_text(out, map.name(*node));
  put_plain(out, place, map);
}

void put_shown(std::string& out, const AnyPlace& place, const Gazetteer& map) {
  const auto* node = std::get_if<NodeId>(&place);
  node != nullptr ? void(out += printable(map.name(*node))) : put_plain(out, place, map);
}

void put_plain(std::string& out, const AnyPlace& place, const Gazetteer& map) {
  std::visit([&](auto held) { put_plain_place(out, held, map); }, place);
}

void put_plain(std::string& out, const AnyPath& path, const Gazetteer& map,
               std::string_view between) {
  const auto put = [&](auto place) { put_plain_place(out, place, map); };
  std::visit([&](const auto& places) { put_joined(out, places, between, put); }, path);
}

}  // namespace beeway
