#include <tiny_gltf.h>

#include <sstream>

#include "geometry/space.h"
#include "io/surfaces/surface_formats.h"

namespace beeway {
namespace {

class GltfWriter {
 public:
  /// glTF holds floats, so points are written from `origin`, which their nodes add again.
  explicit GltfWriter(const Point3& origin) : origin_{origin} {
    model_.asset.generator = "beeway";
    model_.buffers.resize(1);
    model_.scenes.resize(1);
    model_.defaultScene = 0;
  }

  void add(const std::string& name, int mode, std::span<const Point3> points,
           std::span<const Triangle> triangles, std::vector<double> colour) {
    if (points.size() < 2) return;
    tinygltf::Primitive primitive;
    primitive.mode = mode;
    primitive.attributes["POSITION"] = add_points(points);
    if (!triangles.empty()) {
      primitive.indices = add_accessor(std::as_bytes(triangles), 3 * triangles.size(),
                                       TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, TINYGLTF_TYPE_SCALAR);
    }
    primitive.material = static_cast<int>(model_.materials.size());
    tinygltf::Material& material = model_.materials.emplace_back();
    material.doubleSided = true;
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.pbrMetallicRoughness.baseColorFactor = std::move(colour);
    model_.meshes.emplace_back().primitives.push_back(std::move(primitive));
    model_.scenes[0].nodes.push_back(static_cast<int>(model_.nodes.size()));
    tinygltf::Node& node = model_.nodes.emplace_back();
    node.name = name;
    node.mesh = model_.scenes[0].nodes.back();
    node.translation = {origin_.x, origin_.y, origin_.z};
  }

  std::string bytes(bool binary) {
    std::ostringstream out;
    tinygltf::TinyGLTF{}.WriteGltfSceneToStream(&model_, out, !binary, binary);
    return std::move(out).str();
  }

 private:
  int add_accessor(std::span<const std::byte> bytes, std::size_t count, int component, int type) {
    std::vector<unsigned char>& buffer = model_.buffers[0].data;
    tinygltf::BufferView& view = model_.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = buffer.size();
    view.byteLength = bytes.size();
    for (const std::byte byte : bytes) buffer.push_back(static_cast<unsigned char>(byte));
    tinygltf::Accessor& accessor = model_.accessors.emplace_back();
    accessor.bufferView = static_cast<int>(model_.bufferViews.size() - 1);
    accessor.count = count;
    accessor.componentType = component;
    accessor.type = type;
    return accessor.bufferView;
  }

  int add_points(std::span<const Point3> points) {
    std::vector<float> numbers;
    std::vector<double> least(3, infinity);
    std::vector<double> most(3, -infinity);
    for (const Point3& point : points) {
      for (int axis = 0; axis < 3; ++axis) {
        numbers.push_back(static_cast<float>(coordinate(point - origin_, axis)));
        least[axis] = std::min<double>(least[axis], numbers.back());
        most[axis] = std::max<double>(most[axis], numbers.back());
      }
    }
    const int index = add_accessor(std::as_bytes(std::span{numbers}), points.size(),
                                   TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_VEC3);
    model_.accessors.back().minValues = std::move(least);
    model_.accessors.back().maxValues = std::move(most);
    return index;
  }

  Point3 origin_;
  tinygltf::Model model_;
};

}  // namespace

std::string write_gltf(const Surface& surface, std::span<const Point3> path, bool binary) {
  Box3 bounds;
  for (const Point3& point : surface.vertices()) bounds.add(point);
  GltfWriter writer{magnitude(bounds.low) > bounds.diagonal() ? bounds.low : Point3{}};
  writer.add("surface", TINYGLTF_MODE_TRIANGLES, surface.vertices(), surface.triangles(),
             {0.45, 0.62, 0.75, 1});
  std::vector<Point3> link_ends;
  for (const Link& link : surface.links()) link_ends.insert(link_ends.end(), {link.from, link.to});
  writer.add("links", TINYGLTF_MODE_LINE, link_ends, {}, {0.25, 0.1, 0.5, 1});
  // A line that lay exactly in the faces would flicker in and out of them.
  std::vector<Point3> lifted;
  const Point3 lift = raised_along(static_cast<int>(surface.up()), {}, 1e-3 * bounds.diagonal());
  for (const Point3& point : path) lifted.push_back(point + lift);
  writer.add("route", TINYGLTF_MODE_LINE_STRIP, lifted, {}, {0.9, 0.2, 0, 1});
  return writer.bytes(binary);
}

}  // namespace beeway
