#include <tiny_gltf.h>

#include <cstring>
#include <numeric>

#include "io/surfaces/surface_formats.h"
#include "io/text.h"
#include "maps/mesh/surface/triangle_soup.h"

namespace beeway {
namespace {

template <class Item>
const Item& numbered(const std::vector<Item>& items, int index, std::string_view what) {
  if (index < 0 || index >= std::ssize(items)) fail("there is no {} {}", what, index);
  return items[index];
}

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

Placement placement_of(const tinygltf::Node& node) {
  const auto is_given = [](const std::vector<double>& numbers, std::size_t size,
                           std::string_view what) {
    if (!numbers.empty() && numbers.size() != size)
      fail("its {} needs {} numbers, found {}", what, size, numbers.size());
    return !numbers.empty();
  };
  const auto three = [](const std::vector<double>& numbers, std::size_t first) {
    return Point3{numbers[first], numbers[first + 1], numbers[first + 2]};
  };
  if (is_given(node.matrix, 16, "matrix")) {
    return {{three(node.matrix, 0), three(node.matrix, 4), three(node.matrix, 8)},
            three(node.matrix, 12)};
  }
  Placement placement;
  for (std::size_t i = 0; i < 3; ++i) {
    Point3& axis = placement.axes.at(i);
    if (is_given(node.scale, 3, "scale")) axis = axis * node.scale[i];
    if (!is_given(node.rotation, 4, "rotation")) continue;
    const Point3 about = three(node.rotation, 0);
    const double real = node.rotation[3];
    axis = axis +
           cross(about, cross(about, axis) + axis * real) * (2 / (dot(about, about) + real * real));
  }
  if (is_given(node.translation, 3, "translation")) placement.origin = three(node.translation, 0);
  return placement;
}

class GltfReader {
 public:
  explicit GltfReader(const tinygltf::Model& model) : model_{model}, is_seen_(model.nodes.size()) {}

  SurfaceShapes read() {
    for (const int root : roots()) waiting_.emplace_back(root, Placement{});
    while (!waiting_.empty()) {
      const std::pair<int, Placement> node = waiting_.back();
      waiting_.pop_back();
      within("node", node.first, [&] { add_node(node.first, node.second); });
    }
    if (model_.nodes.empty()) {
      for (const tinygltf::Mesh& mesh : model_.meshes) add_mesh(mesh, {});
    }
    if (shapes_.faces.empty()) fail("its scene has no triangles");
    return std::move(shapes_);
  }

 private:
  // Numbers that lie in a buffer, `width` to an item.
  struct Run {
    int view;
    std::size_t offset;
    std::size_t count;
    int type;
    std::size_t width;
    bool normalized = false;
  };

  [[nodiscard]] std::vector<int> roots() const {
    if (!model_.scenes.empty())
      return numbered(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes;
    std::vector<int> roots(model_.nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    for (const tinygltf::Node& node : model_.nodes) {
      for (const int child : node.children) {
        if (child >= 0 && child < std::ssize(roots)) roots[child] = -1;
      }
    }
    std::erase(roots, -1);
    return roots;
  }

  template <class Number>
  static double number_at(const unsigned char* bytes, bool normalized) {
    Number number;
    std::memcpy(&number, bytes, sizeof number);
    if (!normalized || std::is_floating_point_v<Number>) return number;
    return std::max(-1.0, number / static_cast<double>(std::numeric_limits<Number>::max()));
  }

  static auto reader_of(int type) {
    switch (type) {
      case TINYGLTF_COMPONENT_TYPE_BYTE:
        return &number_at<std::int8_t>;
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return &number_at<std::uint8_t>;
      case TINYGLTF_COMPONENT_TYPE_SHORT:
        return &number_at<std::int16_t>;
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return &number_at<std::uint16_t>;
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return &number_at<std::uint32_t>;
      case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return &number_at<float>;
      default:
        fail("{} is no component type", type);
    }
  }

  [[nodiscard]] std::vector<double> numbers_in(const Run& run) const {
    const auto read_number = reader_of(run.type);
    const tinygltf::BufferView& view = numbered(model_.bufferViews, run.view, "buffer view");
    const std::vector<unsigned char>& bytes = numbered(model_.buffers, view.buffer, "buffer").data;
    const std::size_t size = tinygltf::GetComponentSizeInBytes(run.type);
    const std::size_t stride = std::max(view.byteStride, size * run.width);
    if (run.count == 0) return {};
    if (std::max({view.byteOffset, view.byteLength, run.offset, run.count, stride}) >
            bytes.size() ||
        view.byteOffset + view.byteLength > bytes.size() ||
        run.offset + (run.count - 1) * stride + size * run.width > view.byteLength) {
      fail("its data runs past the end of buffer view {}", run.view);
    }
    std::vector<double> numbers(run.count * run.width);
    const unsigned char* first = bytes.data() + view.byteOffset + run.offset;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      numbers[i] =
          read_number(first + i / run.width * stride + i % run.width * size, run.normalized);
    }
    return numbers;
  }

  static std::uint32_t index_below(double number, std::size_t size) {
    if (!(number >= 0 && number < static_cast<double>(size)))
      fail("there is no vertex {}, of {}", number, size);
    return static_cast<std::uint32_t>(number);
  }

  [[nodiscard]] std::vector<double> numbers_of(int index, std::size_t width) const {
    const tinygltf::Accessor& accessor = numbered(model_.accessors, index, "accessor");
    if (accessor.type != (width == 3 ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_SCALAR)) {
      fail("accessor {} must hold {} numbers to an item", index, width);
    }
    Run run{accessor.bufferView, accessor.byteOffset, accessor.count, accessor.componentType, width,
            accessor.normalized};
    const auto& sparse = accessor.sparse;
    if (!sparse.isSparse) return numbers_in(run);
    if (run.count > Surface::max_faces) fail("accessor {} has too many items", index);
    std::vector<double> numbers =
        run.view < 0 ? std::vector<double>(run.count * width) : numbers_in(run);
    run.view = sparse.values.bufferView;
    run.offset = sparse.values.byteOffset;
    run.count = sparse.count;
    const std::vector<double> values = numbers_in(run);
    const std::vector<double> places =
        numbers_in({sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                    run.count, sparse.indices.componentType, 1});
    for (std::size_t i = 0; i < values.size(); ++i) {
      numbers[index_below(places[i / width], accessor.count) * width + i % width] = values[i];
    }
    return numbers;
  }

  void add_primitive(const tinygltf::Primitive& primitive, const Placement& placement) {
    const auto position = primitive.attributes.find("POSITION");
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || position == primitive.attributes.end()) return;
    const std::vector<double> at = numbers_of(position->second, 3);
    const auto first = static_cast<std::uint32_t>(shapes_.vertices.size());
    for (std::size_t i = 0; i < at.size(); i += 3) {
      require_in_space(
          shapes_.vertices.emplace_back(placement.placed({at[i], at[i + 1], at[i + 2]})));
    }
    std::vector<double> order(at.size() / 3);
    std::iota(order.begin(), order.end(), 0);
    if (primitive.indices >= 0) order = numbers_of(primitive.indices, 1);
    const auto corner = [&](std::size_t i) { return first + index_below(order[i], at.size() / 3); };
    const int mode = primitive.mode;
    for (std::size_t i = 2; i < order.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
      auto& face = shapes_.faces.emplace_back(std::vector{
          corner(mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i - 2), corner(i - 1), corner(i)});
      if (placement.mirrors() != (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1))
        std::swap(face[1], face[2]);
    }
    if (std::max(shapes_.faces.size(), shapes_.vertices.size() / 3) > Surface::max_faces) {
      fail("a surface can have at most {} triangles", Surface::max_faces);
    }
  }

  void add_mesh(const tinygltf::Mesh& mesh, const Placement& placement) {
    for (const tinygltf::Primitive& primitive : mesh.primitives)
      add_primitive(primitive, placement);
  }

  void add_node(int index, const Placement& outer) {
    const tinygltf::Node& node = numbered(model_.nodes, index, "node");
    if (is_seen_[index]) fail("it is in the scene twice, or is its own ancestor");
    if (node.extensions.contains("EXT_mesh_gpu_instancing")) {
      fail("EXT_mesh_gpu_instancing cannot be read; export the model without it");
    }
    is_seen_[index] = true;
    const Placement placement = outer.of(placement_of(node));
    if (node.mesh >= 0) add_mesh(numbered(model_.meshes, node.mesh, "mesh"), placement);
    for (const int child : node.children) waiting_.emplace_back(child, placement);
  }

  const tinygltf::Model& model_;
  std::vector<bool> is_seen_;
  std::vector<std::pair<int, Placement>> waiting_;
  SurfaceShapes shapes_;
};

// Buffers come from where the model came from. Images are of no use, and are not decoded.
void read_through(Source& source, tinygltf::TinyGLTF& loader) {
  loader.SetImageLoader([](tinygltf::Image*, int, std::string*, std::string*, int, int,
                           const unsigned char*, int, void*) { return true; },
                        nullptr);
  tinygltf::FsCallbacks files{};
  files.user_data = &source;
  files.ExpandFilePath = [](const std::string& path, void*) { return path; };
  files.FileExists = [](const std::string& path, void* from) {
    return static_cast<Source*>(from)->has_companion(path);
  };
  files.ReadWholeFile = [](std::vector<unsigned char>* out, std::string*, const std::string& path,
                           void* from) {
    const std::string bytes = within(
        printable(path), [&] { return static_cast<Source*>(from)->companion(path).bytes(); });
    out->assign(bytes.begin(), bytes.end());
    return true;
  };
  loader.SetFsCallbacks(files);
}

}  // namespace

SurfaceShapes read_gltf(Source& source) {
  tinygltf::TinyGLTF loader;
  read_through(source, loader);
  const std::string bytes = source.bytes();
  const std::string folder = source.file().parent_path().string();
  tinygltf::Model model;
  std::string error;
  std::string warning;
  bool loaded = false;
  if (bytes.starts_with("glTF") || source.extension() == ".glb") {
    loaded = loader.LoadBinaryFromMemory(
        &model, &error, &warning, reinterpret_cast<const unsigned char*>(bytes.data()),
        static_cast<unsigned>(bytes.size()), folder, tinygltf::NO_REQUIRE);
  } else {
    std::ignore = source.json();  // It names the line of a syntax error, and limits the nesting.
    loaded = loader.LoadASCIIFromString(&model, &error, &warning, source.text().data(),
                                        static_cast<unsigned>(source.text().size()), folder,
                                        tinygltf::NO_REQUIRE);
  }
  for (const std::string& extension : model.extensionsRequired) {
    if (extension.find("compression") != std::string::npos) {
      fail("{} cannot be read; export the model without it", printable(extension));
    }
  }
  if (!loaded) fail("it is not valid glTF: {}", printable(trim(error.substr(0, error.find('\n')))));
  return GltfReader{model}.read();
}

}  // namespace beeway
