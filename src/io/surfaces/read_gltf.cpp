// The triangles of a glTF scene.
#include <numeric>

#include "io/surfaces/gltf_file.h"
#include "io/surfaces/surface_formats.h"
#include "io/text.h"
#include "maps/mesh/surface/triangle_soup.h"

namespace beeway {
namespace {

// Where the three axes and the origin go.
struct Placement {
  std::array<Point3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Point3 origin;

  [[nodiscard]] Point3 turned(const Point3& a) const {
    return axes[0] * a.x + axes[1] * a.y + axes[2] * a.z;
  }
  [[nodiscard]] Point3 placed(const Point3& a) const { return turned(a) + origin; }
  [[nodiscard]] Placement of(const Placement& inner) const {
    return {{turned(inner.axes[0]), turned(inner.axes[1]), turned(inner.axes[2])},
            placed(inner.origin)};
  }
  [[nodiscard]] bool mirrors() const { return dot(cross(axes[0], axes[1]), axes[2]) < 0; }
};

// Empty if the member is absent.
std::vector<Json> list_member(Json owner, std::string_view key) {
  std::vector<Json> items;
  if (const auto list = member(owner, key)) {
    for (const Json one : as_array(*list, key)) items.push_back(one);
  }
  return items;
}

Placement placement_of(Json node) {
  const auto numbers = [&](std::string_view key, std::size_t size) {
    std::vector<double> found;
    for (const Json one : list_member(node, key)) found.push_back(as_number(one, key));
    if (!found.empty() && found.size() != size)
      fail("its {} needs {} numbers, found {}", key, size, found.size());
    return found;
  };
  const auto three = [](const std::vector<double>& all, std::size_t first) {
    return Point3{all[first], all[first + 1], all[first + 2]};
  };
  if (const auto matrix = numbers("matrix", 16); !matrix.empty()) {
    return {{three(matrix, 0), three(matrix, 4), three(matrix, 8)}, three(matrix, 12)};
  }
  const auto scale = numbers("scale", 3);
  const auto rotation = numbers("rotation", 4);
  Placement placement;
  for (std::size_t i = 0; i < 3; ++i) {
    Point3& axis = placement.axes.at(i);
    if (!scale.empty()) axis = axis * scale[i];
    if (rotation.empty()) continue;
    const Point3 about = three(rotation, 0);
    const double real = rotation[3];
    axis = axis +
           cross(about, cross(about, axis) + axis * real) * (2 / (dot(about, about) + real * real));
  }
  if (const auto shift = numbers("translation", 3); !shift.empty())
    placement.origin = three(shift, 0);
  return placement;
}

enum class PrimitiveMode : std::uint8_t { triangles = 4, strip, fan };

/// A primitive that has triangles.
struct Primitive {
  Json positions;
  std::optional<Json> indices;
  PrimitiveMode mode;
};

class GltfReader {
 public:
  explicit GltfReader(Source& source) : file_{source}, is_seen_(file_.list("nodes").size()) {}

  // Many nodes may show one mesh, so all is counted before anything is built.
  SurfaceShapes read() {
    for (const std::int64_t root : roots()) waiting_.push_back({root});
    std::vector<Instance> shown;
    while (!waiting_.empty()) {
      const Instance node = waiting_.back();
      waiting_.pop_back();
      within("node", node.node, [&] { visit(node, shown); });
    }
    if (is_seen_.empty()) {
      for (std::size_t i = 0; i < file_.list("meshes").size(); ++i) show({0, {}, i}, shown);
    }
    for (const Instance& instance : shown) {
      within("node", instance.node, [&] {
        for (const Primitive& one : meshes_[instance.mesh]) add(one, instance.placement);
      });
    }
    if (shapes_.faces.empty()) fail("its scene has no triangles");
    return std::move(shapes_);
  }

 private:
  struct Instance {
    std::int64_t node;
    Placement placement{};
    std::size_t mesh = 0;
  };

  [[nodiscard]] std::vector<std::int64_t> roots() {
    std::vector<std::int64_t> roots;
    if (const auto& scenes = file_.list("scenes"); !scenes.empty()) {
      const auto chosen = member(file_.root(), "scene");
      const Json scene = chosen ? file_.item("scenes", *chosen, "scene") : scenes[0];
      for (const Json node : list_member(scene, "nodes")) roots.push_back(as_whole(node, "a node"));
      return roots;
    }
    roots.resize(is_seen_.size());
    std::iota(roots.begin(), roots.end(), 0);
    for (const Json node : file_.list("nodes")) {
      for (const Json child : list_member(node, "children")) {
        const std::int64_t index = as_whole(child, "a child");
        if (index >= 0 && index < std::ssize(roots)) roots[index] = -1;
      }
    }
    std::erase(roots, -1);
    return roots;
  }

  void visit(const Instance& outer, std::vector<Instance>& shown) {
    if (outer.node < 0 || outer.node >= std::ssize(is_seen_)) fail("there is no such node");
    if (is_seen_[outer.node]) fail("it is in the scene twice, or is its own ancestor");
    is_seen_[outer.node] = true;
    const Json node = file_.list("nodes")[outer.node];
    if (node.at_pointer("/extensions/EXT_mesh_gpu_instancing").error() == simdjson::SUCCESS) {
      fail("EXT_mesh_gpu_instancing cannot be read; export the model without it");
    }
    const Placement placement = outer.placement.of(placement_of(node));
    if (const auto mesh = member(node, "mesh")) {
      std::ignore = file_.item("meshes", *mesh, "mesh");
      show({outer.node, placement, size_member(node, "mesh")}, shown);
    }
    for (const Json child : list_member(node, "children")) {
      waiting_.push_back({as_whole(child, "a child"), placement});
    }
  }

  void show(const Instance& instance, std::vector<Instance>& shown) {
    const auto [mesh, is_new] = meshes_.try_emplace(instance.mesh);
    if (is_new) {
      for (const Json primitive : list_member(file_.list("meshes")[instance.mesh], "primitives")) {
        const std::size_t mode = member(primitive, "mode") ? size_member(primitive, "mode") : 4;
        const auto positions = member(required_member(primitive, "attributes"), "POSITION");
        if (mode > 6) fail("{} is no mode of a primitive", mode);
        if (mode < 4 || !positions) continue;
        const Primitive& added = mesh->second.emplace_back(
            Primitive{*positions, member(primitive, "indices"), static_cast<PrimitiveMode>(mode)});
        const std::size_t corners = file_.count_of(added.indices.value_or(*positions));
        sizes_[instance.mesh] +=
            1 + std::max(mode == 4 ? corners / 3 : corners, file_.count_of(*positions) / 3);
      }
    }
    total_size_ += sizes_[instance.mesh];
    if (total_size_ > Surface::max_faces) {
      fail("the scene has more than the limit of {} triangles", Surface::max_faces);
    }
    shown.push_back(instance);
  }

  void add(const Primitive& primitive, const Placement& placement) {
    const std::vector<double> at = file_.numbers_of(primitive.positions, 3);
    const std::size_t count = at.size() / 3;
    const auto first = static_cast<std::uint32_t>(shapes_.vertices.size());
    for (std::size_t i = 0; i < at.size(); i += 3) {
      require_in_space(
          shapes_.vertices.emplace_back(placement.placed({at[i], at[i + 1], at[i + 2]})));
    }
    std::vector<double> order(count);
    std::iota(order.begin(), order.end(), 0);
    if (primitive.indices) order = file_.numbers_of(*primitive.indices, 1);
    const auto corner = [&](std::size_t i) {
      if (!(order[i] >= 0 && order[i] < static_cast<double>(count)))
        fail("there is no vertex {}, of {}", order[i], count);
      return first + static_cast<std::uint32_t>(order[i]);
    };
    const PrimitiveMode mode = primitive.mode;
    for (std::size_t i = 2; i < order.size(); i += mode == PrimitiveMode::triangles ? 3 : 1) {
      auto& face = shapes_.faces.emplace_back(
          std::vector{corner(mode == PrimitiveMode::fan ? 0 : i - 2), corner(i - 1), corner(i)});
      if (placement.mirrors() != (mode == PrimitiveMode::strip && i % 2 == 1))
        std::swap(face[1], face[2]);
    }
  }

  GltfFile file_;
  std::vector<bool> is_seen_;
  std::vector<Instance> waiting_;
  std::map<std::size_t, std::vector<Primitive>> meshes_;
  std::map<std::size_t, std::size_t> sizes_;  // Of each mesh, in triangles.
  std::size_t total_size_ = 0;
  SurfaceShapes shapes_;
};

}  // namespace

SurfaceShapes read_gltf(Source& source) { return GltfReader{source}.read(); }

}  // namespace beeway
