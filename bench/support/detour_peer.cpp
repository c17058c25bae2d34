#include "support/detour_peer.h"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include "beeway/route.h"
#include "geometry/vectors.h"
#include "io/files.h"
#include "io/polygons/mesh_file.h"
#include "io/text.h"

namespace beeway::bench {
namespace {

constexpr std::size_t detour_sides = DT_VERTS_PER_POLYGON;
constexpr int detour_nodes = 65535;
using DetourFace = std::vector<MeshFile::Side>;

// The walkable faces, with hexagons cut off any that has more sides than Detour takes.
std::vector<DetourFace> detour_faces(const MeshFile& file) {
  std::vector<DetourFace> faces;
  std::vector<std::int32_t> numbers;
  for (std::size_t face = 0; face < file.face_count(); ++face) {
    numbers.push_back(static_cast<std::int32_t>(faces.size()));
    if (!file.face(face).empty())
      faces.emplace_back(file.face(face).begin(), file.face(face).end());
  }
  for (DetourFace& face : faces) {
    for (MeshFile::Side& side : face)
      side.neighbour = side.neighbour < 0 ? -1 : numbers[side.neighbour];
  }
  for (std::size_t face = 0; face < faces.size(); ++face) {
    if (faces[face].size() <= detour_sides) continue;
    DetourFace rest = faces[face];
    const auto added = static_cast<std::int32_t>(faces.size());
    faces[face].resize(detour_sides);
    faces[face][0].neighbour = added;
    rest.erase(rest.begin() + 1, rest.begin() + detour_sides - 1);
    rest[1].neighbour = static_cast<std::int32_t>(face);
    for (std::size_t side = 0; side < rest.size(); ++side) {
      if (side == 1 || rest[side].neighbour < 0) continue;
      for (MeshFile::Side& back : faces[rest[side].neighbour]) {
        if (back.vertex == rest[(side == 0 ? rest.size() : side) - 1].vertex)
          back.neighbour = added;
      }
    }
    faces.push_back(rest);
  }
  return faces;
}

void build_detour_tile(const std::vector<Point>& points, const std::vector<DetourFace>& faces,
                       dtNavMesh& mesh) {
  Box bounds;
  for (const Point point : points) bounds.add(point);
  const double cell = bounds.size() / 60000;
  std::vector<unsigned short> vertices;
  for (const Point point : points) {
    for (const double offset : {point.x - bounds.low.x, 0.0, point.y - bounds.low.y}) {
      vertices.push_back(static_cast<unsigned short>(std::lround(offset / cell)));
    }
  }
  std::vector<unsigned short> polygons(faces.size() * 2 * detour_sides, 0xffff);
  for (std::size_t face = 0; face < faces.size(); ++face) {  // Detour winds clockwise.
    std::transform(
        faces[face].rbegin(), faces[face].rend(), &polygons[face * 2 * detour_sides],
        [](const MeshFile::Side& side) { return static_cast<unsigned short>(side.vertex); });
  }
  const std::vector<unsigned short> flags(faces.size(), 1);
  const std::vector<unsigned char> areas(faces.size());
  dtNavMeshCreateParams tile{
      .verts = vertices.data(),
      .vertCount = static_cast<int>(points.size()),
      .polys = polygons.data(),
      .polyFlags = flags.data(),
      .polyAreas = areas.data(),
      .polyCount = static_cast<int>(faces.size()),
      .nvp = detour_sides,
      .bmin = {static_cast<float>(bounds.low.x), 0, static_cast<float>(bounds.low.y)},
      .bmax = {static_cast<float>(bounds.high.x), 1, static_cast<float>(bounds.high.y)},
      .cs = static_cast<float>(cell),
      .ch = static_cast<float>(cell),
      .buildBvTree = true};
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&tile, &data, &size) ||
      dtStatusFailed(mesh.init(data, size, DT_TILE_FREE_DATA))) {
    fail("Detour cannot hold this mesh in one tile");
  }
}

// The builder rounds vertices to 16 bits and links at most 32,767 faces, so both are written in.
void refine_detour_tile(const std::vector<Point>& points, const std::vector<DetourFace>& faces,
                        const dtNavMesh& mesh) {
  const dtMeshTile* tile = mesh.getTileAt(0, 0, 0);
  for (std::size_t i = 0; i < points.size(); ++i) {
    tile->verts[3 * i] = static_cast<float>(points[i].x);
    tile->verts[3 * i + 2] = static_cast<float>(points[i].y);
  }
  unsigned links = 0;
  for (std::size_t face = 0; face < faces.size(); ++face) {
    for (std::size_t side = 0; side < faces[face].size(); ++side) {
      if (faces[face][side].neighbour < 0) continue;
      const auto edge = static_cast<unsigned char>(faces[face].size() - 1 - side);
      const dtPolyRef across =
          mesh.getPolyRefBase(tile) | static_cast<dtPolyRef>(faces[face][side].neighbour);
      tile->links[links] = {across, tile->polys[face].firstLink, edge, 0xff, 0, 0};
      tile->polys[face].firstLink = links++;
    }
  }
}

}  // namespace

std::vector<MeshQuery> reachable_queries(const std::filesystem::path& file) {
  std::vector<MeshQuery> queries;
  for_each_line(read_text(file), [&](std::string_view line) {
    const auto fields = split(line, ',');
    const auto field = [&](std::size_t i) { return parse_number(fields.at(i)).value_or(infinity); };
    if (field(4) < infinity)
      queries.push_back({{field(0), field(1)}, {field(2), field(3)}, field(4)});
  });
  return queries;
}

struct DetourPeer::Impl {
  dtNavMesh mesh;
  dtNavMeshQuery search;
  dtQueryFilter filter;
  std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(detour_nodes);
  std::vector<float> path = std::vector<float>(std::size_t{3} * detour_nodes);
};

DetourPeer::DetourPeer(const std::filesystem::path& mesh_file) : impl_{std::make_unique<Impl>()} {
  const MeshFile file{read_text(mesh_file)};
  const std::vector<DetourFace> faces = detour_faces(file);
  build_detour_tile(file.points, faces, impl_->mesh);
  refine_detour_tile(file.points, faces, impl_->mesh);
  if (dtStatusFailed(impl_->search.init(&impl_->mesh, detour_nodes))) fail("Detour cannot start");
}

DetourPeer::~DetourPeer() = default;

double DetourPeer::length(Point from, Point to) {
  auto& [mesh, search, filter, corridor, path] = *impl_;
  const std::array<float, 3> start = {static_cast<float>(from.x), 0, static_cast<float>(from.y)};
  const std::array<float, 3> goal = {static_cast<float>(to.x), 0, static_cast<float>(to.y)};
  constexpr std::array<float, 3> extent = {1e-3F, 1, 1e-3F};
  dtPolyRef first = 0;
  dtPolyRef last = 0;
  search.findNearestPoly(start.data(), extent.data(), &filter, &first, nullptr);
  search.findNearestPoly(goal.data(), extent.data(), &filter, &last, nullptr);
  if (first == 0 || last == 0) return infinity;
  int faces = 0;
  search.findPath(first, last, start.data(), goal.data(), &filter, corridor.data(), &faces,
                  detour_nodes);
  if (faces == 0 || corridor[faces - 1] != last) return infinity;
  int corners = 0;
  if (dtStatusFailed(search.findStraightPath(start.data(), goal.data(), corridor.data(), faces,
                                             path.data(), nullptr, nullptr, &corners,
                                             detour_nodes))) {
    return infinity;
  }
  double sum = 0;
  for (int i = 3; i < 3 * corners; i += 3)
    sum += norm(Point{path[i], path[i + 2]} - Point{path[i - 3], path[i - 1]});
  return sum;
}

}  // namespace beeway::bench
