#include "base/disjoint_sets.h"
#include "io/polygons/mesh_file.h"
#include "io/polygons/polygon_formats.h"
#include "io/text.h"
#include "maps/mesh/shapes/boundaries.h"

namespace beeway {
namespace {

class MeshWords {
 public:
  explicit MeshWords(std::string_view text) : rest_{text} {}

  [[nodiscard]] std::size_t size_left() const { return rest_.size(); }
  [[nodiscard]] bool at_end() const { return trim(rest_).empty(); }
  /// A limit for any count of things still to come.
  [[nodiscard]] std::int64_t most() const {
    return std::min<std::int64_t>(std::ssize(rest_) / 2, 1'000'000'000);
  }

  std::string_view word(std::string_view what) {
    const std::string_view text = take_word(rest_);
    if (text.empty()) fail("the file ends where {} should be", what);
    return text;
  }

  std::int64_t whole(std::string_view what, std::int64_t least, std::int64_t greatest) {
    const std::int64_t value = whole_number(word(what), what);
    if (value < least || value > greatest) {
      fail("{} must be from {} to {}, found {}", what, least, greatest, value);
    }
    return value;
  }

  std::int64_t count(std::string_view what, std::int64_t least) {
    const std::int64_t value = whole(fmt::format("the number of {}", what), least, INT64_MAX);
    if (std::cmp_greater(value, Boundaries::max_points)) {
      fail("{} {} are more than the limit of {}", value, what, Boundaries::max_points);
    }
    return value;
  }

  double coordinate() { return finite_number(word("a coordinate"), "a coordinate"); }

 private:
  std::string_view rest_;
};

void read_mesh_face(MeshWords& words, MeshFile& file, std::int64_t faces) {
  const int base = file.first_number;
  const bool walkable = base == 0 || words.whole("a face's walkable flag", 0, 1) == 1;
  const std::int64_t size = words.whole("a face's number of vertices", 3, words.most() + 3);
  const std::size_t first = file.sides.size();
  for (std::int64_t i = 0; i < size; ++i) {
    const auto vertex = words.whole("a vertex's number", base, std::ssize(file.points) - 1 + base);
    file.sides.push_back({static_cast<std::uint32_t>(vertex - base), MeshFile::wall});
  }
  for (MeshFile::Side& side : std::span{file.sides}.subspan(first)) {
    const auto face =
        words.whole("a neighbour's number", base == 0 ? -1 : -faces, faces - 1 + base);
    if (face >= base) side.neighbour = static_cast<std::int32_t>(face - base);
  }
  if (!walkable) file.sides.resize(first);
  file.first_side.push_back(static_cast<std::uint32_t>(file.sides.size()));
}

void read_mesh_words(MeshWords& words, MeshFile& file) {
  if (lower_case(words.word("the word \"mesh\"")) != "mesh")
    fail("a .mesh file starts with the word \"mesh\"");
  file.first_number = static_cast<int>(words.whole("the version", 2, 3) - 2);
  const std::int64_t vertices = words.count("vertices", 3);
  const std::int64_t faces = words.count("faces", 1);
  file.points.reserve(std::min(vertices, words.most() / 2));
  for (std::int64_t vertex = 0; vertex < vertices; ++vertex) {
    const double x = words.coordinate();
    require_in_range(file.points.emplace_back(Point{x, words.coordinate()}));
    if (file.first_number == 1) continue;
    for (auto left = words.whole("a vertex's number of faces", 0, words.most()); left > 0; --left) {
      std::ignore = words.word("a face's number");
    }
  }
  for (std::int64_t face = 0; face < faces; ++face) read_mesh_face(words, file, faces);
  if (!words.at_end()) fail("{} follows the last face", in_quotes(words.word("")));
}

Segment side_of_mesh_face(const MeshFile& file, std::span<const MeshFile::Side> face,
                          std::size_t i) {
  return {file.points[face[(i == 0 ? face.size() : i) - 1].vertex], file.points[face[i].vertex]};
}

// Checks that the face across an open edge leads back, and says if it runs the same way round.
bool winds_alike(const MeshFile& file, std::size_t index, std::size_t side) {
  const auto [from, to] = side_of_mesh_face(file, file.face(index), side);
  const std::int32_t across = file.face(index)[side].neighbour;
  const auto other = file.face(across);
  for (std::size_t i = 0; i < other.size(); ++i) {
    if (other[i].neighbour != static_cast<std::int32_t>(index)) continue;
    const Segment back = side_of_mesh_face(file, other, i);
    if (back.from == to && back.to == from) return true;
    if (back.from == from && back.to == to) return false;
  }
  fail("face {}: its neighbour {} does not lead back across the edge from {},{} to {},{}",
       index + file.first_number, across + file.first_number, from.x, from.y, to.x, to.y);
}

// Rounding can fold a thin face over, so a face is judged with all those that it winds like.
std::vector<bool> clockwise_faces(const MeshFile& file) {
  DisjointSets alike{file.face_count()};
  std::vector<double> areas(file.face_count());
  for (std::uint32_t index = 0; index < areas.size(); ++index) {
    const auto face = file.face(index);
    for (std::size_t side = 0; side < face.size(); ++side) {
      const auto [from, to] = side_of_mesh_face(file, face, side);
      areas[index] += cross(from - file.points[face[0].vertex], to - file.points[face[0].vertex]);
      if (face[side].neighbour != MeshFile::wall && winds_alike(file, index, side)) {
        alike.unite(index, face[side].neighbour);
      }
    }
  }
  for (std::uint32_t index = 0; index < areas.size(); ++index) {
    if (alike.find(index) != index) areas[alike.find(index)] += areas[index];
  }
  std::vector<bool> clockwise(areas.size());
  for (std::uint32_t index = 0; index < areas.size(); ++index)
    clockwise[index] = areas[alike.find(index)] < 0;
  return clockwise;
}

}  // namespace

MeshFile::MeshFile(std::string_view text) {
  MeshWords words{text};
  try {
    read_mesh_words(words, *this);
  } catch (const Error& error) {
    fail("line {}: {}", line_at(text, text.size() - words.size_left()), error.what());
  }
  for (Side& side : sides) {
    if (side.neighbour != wall && face(side.neighbour).empty()) side.neighbour = wall;
  }
}

Shapes read_mesh(std::string_view text) {
  const MeshFile file{text};
  if (file.sides.empty()) fail("no face is walkable");
  const std::vector<bool> clockwise = clockwise_faces(file);
  Shapes shapes;
  for (std::size_t index = 0; index < file.face_count(); ++index) {
    const auto face = file.face(index);
    for (std::size_t side = 0; side < face.size(); ++side) {
      if (face[side].neighbour != MeshFile::wall) continue;
      Segment& wall = shapes.outline.emplace_back(side_of_mesh_face(file, face, side));
      if (clockwise[index]) std::swap(wall.from, wall.to);
    }
  }
  return shapes;
}

}  // namespace beeway
