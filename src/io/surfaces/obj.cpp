// Wavefront OBJ: only its vertices and faces matter. It is read here because tinyobjloader takes a
// malformed number for 0 without a word, and does not round decimals correctly.
#include "io/spelling.h"
#include "io/surfaces/surface_formats.h"
#include "io/text.h"
#include "maps/mesh/surface/triangle_soup.h"

namespace beeway {
namespace {

// Some exporters follow the locale, and a comma has no other meaning here.
double number_with_comma(std::string word) {
  if (!word.ends_with(',')) std::ranges::replace(word, ',', '.');
  return finite_number(word, "a coordinate");
}

Point3 read_obj_vertex(std::string_view rest) {
  std::array<double, 3> at{};
  for (std::size_t axis = 0; axis < at.size(); ++axis) {
    const std::string_view word = take_word(rest);
    if (word.empty()) fail("a vertex needs 3 coordinates, found {}", axis);
    const auto plain = parse_number(word);
    at.at(axis) = plain && std::isfinite(*plain) ? *plain : number_with_comma(std::string{word});
  }
  require_in_space({at[0], at[1], at[2]});
  return {at[0], at[1], at[2]};
}

// A face may name a vertex that comes later, so `total()` counts those of the whole file.
template <class Total>
std::vector<std::uint32_t> read_obj_face(std::string_view rest, std::int64_t so_far, Total total) {
  std::vector<std::uint32_t> face;
  face.reserve(4);
  for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
    const std::int64_t number = whole_number(word.substr(0, word.find('/')), "a vertex's number");
    if (number == 0 || number < -so_far || (number > so_far && number > total())) {
      fail("there is no vertex {}: they count from 1 to {}", number, number < 0 ? so_far : total());
    }
    face.push_back(static_cast<std::uint32_t>(number < 0 ? so_far + number : number - 1));
  }
  if (face.size() < 3) fail("a face needs at least 3 corners, found {}", face.size());
  return face;
}

// Calls `read(keyword, rest)`, without comments and with continued lines joined.
template <class Read>
void for_each_statement(std::string_view text, Read read) {
  std::string joined;
  for_each_line(text, [&](std::string_view line) {
    line = trim(line.substr(0, line.find('#')));
    const bool has_path = line.starts_with("mtllib") || line.starts_with("usemtl");
    if (line.ends_with('\\') && !has_path) {
      joined.append(line).back() = ' ';
      return;
    }
    if (!joined.empty()) line = joined.append(line);
    const std::string_view keyword = take_word(line);
    read(keyword, line);
    joined.clear();
  });
  if (!joined.empty()) fail("the file ends in a line that is marked to be continued");
}

void put_obj_vertices(std::string& out, std::span<const Point3> points) {
  for (const Point3& point : points) {
    put_number(out += "v ", point.x);
    put_number(out += ' ', point.y);
    put_number(out += ' ', point.z);
    out += '\n';
  }
}

}  // namespace

SurfaceShapes read_obj(std::string_view text) {
  std::int64_t counted = 0;
  const auto total = [&] {
    if (counted > 0) return counted;
    for_each_statement(text, [&](auto keyword, auto) { counted += keyword == "v" ? 1 : 0; });
    return counted;
  };
  SurfaceShapes shapes;
  for_each_statement(text, [&](std::string_view keyword, std::string_view rest) {
    if (keyword == "v") shapes.vertices.push_back(read_obj_vertex(rest));
    if (keyword == "f" || keyword == "fo")
      shapes.faces.push_back(read_obj_face(rest, std::ssize(shapes.vertices), total));
    if (keyword == "surf") fail("curved surfaces cannot be read; export the model as a mesh");
  });
  if (shapes.faces.empty()) fail("it has no faces, which are the lines that start with \"f\"");
  return shapes;
}

std::string write_obj(const Surface& surface, std::span<const Point3> path) {
  std::string out = "o surface\n";
  put_obj_vertices(out, surface.vertices());
  for (const Triangle& triangle : surface.triangles()) {
    out += 'f';
    for (const std::uint32_t corner : triangle) put_whole(out += ' ', corner + 1);
    out += '\n';
  }
  std::size_t written = surface.vertices().size();
  const auto put_line = [&](std::string_view name, std::span<const Point3> line) {
    put_obj_vertices(out += fmt::format("o {}\n", name), line);
    for (std::size_t i = 1; i < line.size(); ++i)
      out += fmt::format("l {} {}\n", written + i, written + i + 1);
    written += line.size();
  };
  for (const Link& link : surface.links()) put_line("link", std::array{link.from, link.to});
  if (!path.empty()) put_line("route", path);
  return out;
}

}  // namespace beeway
