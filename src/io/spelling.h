// How single values are spelled in what beeway writes. Each function appends to `out`.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "io/answer.h"

namespace beeway {

/// The shortest spelling that reads back exactly.
void put_number(std::string& out, double value);
void put_whole(std::string& out, std::int64_t value);

/// In quotes, with JSON's escapes.
void put_json_text(std::string& out, std::string_view text);
/// With a fraction, so that it reads back as a real number; null if it is not finite.
void put_json_real(std::string& out, double value);
void put_json(std::string& out, const Value& value, const Gazetteer& map);
void put_json(std::string& out, const AnyPlace& place, const Gazetteer& map);
void put_json(std::string& out, const AnyPath& path, const Gazetteer& map);
/// The members of an object, each after a comma and without the braces.
void put_json_members(std::string& out, const Facts& facts, const Gazetteer& map);
/// `[[x, y], ...]`; a closed ring repeats its first point.
void put_json_points(std::string& out, std::span<const Point> points, bool closed = false);

/// One field, quoted where it must be, and never one that a spreadsheet runs as a formula.
void put_csv_text(std::string& out, std::string_view text);
/// A name as one field, coordinates as one each.
void put_csv(std::string& out, const AnyPlace& place, const Gazetteer& map);

/// For a terminal: as it is typed, but with control characters spelled out.
void put_shown(std::string& out, const AnyPlace& place, const Gazetteer& map);
/// As it is typed: a name, or "x,y".
void put_plain(std::string& out, const AnyPlace& place, const Gazetteer& map);
void put_plain(std::string& out, const AnyPath& path, const Gazetteer& map,
               std::string_view between);

}  // namespace beeway
