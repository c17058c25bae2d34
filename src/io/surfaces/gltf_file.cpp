// tinygltf is not used: it reads every texture, takes a missing buffer from the working folder,
// and follows nesting until the stack ends.
#include "io/surfaces/gltf_file.h"

#include <charconv>
#include <cstring>

#include "io/base64.h"
#include "io/files.h"
#include "io/text.h"

namespace beeway {
namespace {

template <class Number>
double number_at(const char* bytes, bool normalized) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  if (!normalized || std::is_floating_point_v<Number>) return number;
  return std::max(-1.0, number / static_cast<double>(std::numeric_limits<Number>::max()));
}

struct ComponentType {
  std::size_t code;
  std::size_t size;
  double (*read)(const char*, bool);
};

constexpr std::array<ComponentType, 6> component_types{{{5120, 1, number_at<std::int8_t>},
                                                        {5121, 1, number_at<std::uint8_t>},
                                                        {5122, 2, number_at<std::int16_t>},
                                                        {5123, 2, number_at<std::uint16_t>},
                                                        {5125, 4, number_at<std::uint32_t>},
                                                        {5126, 4, number_at<float>}}};

// A chunk is its size, its type and its bytes.
std::string_view take_chunk(std::string_view& rest, std::string_view type) {
  constexpr std::size_t framing = 8;
  if (rest.size() < framing || !rest.substr(4).starts_with(type)) return {};
  const auto size = static_cast<std::size_t>(number_at<std::uint32_t>(&rest.front(), false));
  if (size > rest.size() - framing) fail("it is not valid glTF: it is cut short");
  const std::string_view chunk = rest.substr(framing, size);
  rest.remove_prefix(framing + size);
  return chunk;
}

std::string without_percent_escapes(std::string_view uri) {
  std::string name;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char code = 0;
    const bool is_escape =
        uri[at] == '%' && at + 2 < uri.size() &&
        std::from_chars(&uri[at + 1], &uri[at + 1] + 2, code, 16).ptr == &uri[at + 1] + 2;
    name += is_escape ? static_cast<char>(code) : uri[at];
    at += is_escape ? 2 : 0;
  }
  return name;
}

}  // namespace

std::size_t size_member(Json owner, std::string_view key) {
  const auto value = member(owner, key);
  const std::int64_t size = value ? as_whole(*value, key) : 0;
  if (size < 0 || size > UINT32_MAX)
    fail("{} must be from 0 to the limit of {}, found {}", key, UINT32_MAX, size);
  return size;
}

GltfFile::GltfFile(Source& source) : source_{source}, file_{source.bytes()} {
  if (file_.starts_with("glTF") || source.extension() == ".glb") {
    constexpr std::size_t header = 12;
    std::string_view rest = std::string_view{file_}.substr(std::min(header, file_.size()));
    const std::string_view description = take_chunk(rest, "JSON");
    if (description.empty()) fail("it is not valid glTF of version 2: it has no JSON chunk");
    document_.emplace(description.substr(0, description.find('\0')));
    own_buffer_ = take_chunk(rest, "BIN");
  } else {
    document_.emplace(decode_text(std::move(file_)));
  }
  const auto asset = member(root(), "asset");
  const auto version = asset ? member(*asset, "version") : std::nullopt;
  if (version && version->is_string() && !as_text(*version, "").starts_with('2')) {
    fail("glTF {} cannot be read; export the model as glTF 2.0", in_quotes(as_text(*version, "")));
  }
  for (const Json required : list("extensionsRequired")) {
    const std::string_view name = as_text(required, "an extension");
    if (name.ends_with("compression")) {
      fail("{} cannot be read; export the model without it", printable(name));
    }
  }
}

const std::vector<Json>& GltfFile::list(const std::string& name) {
  const auto [entry, is_new] = lists_.try_emplace(name);
  if (const auto items = is_new ? member(root(), name) : std::nullopt) {
    for (const Json one : as_array(*items, name)) entry->second.push_back(one);
  }
  return entry->second;
}

Json GltfFile::item(const std::string& name, Json index, std::string_view what) {
  const std::int64_t number = as_whole(index, what);
  if (number < 0 || number >= std::ssize(list(name))) fail("there is no {} {}", what, number);
  std::ignore = as_object(list(name)[number], what);
  return list(name)[number];
}

std::string GltfFile::bytes_at(std::string_view uri) const {
  if (uri.starts_with("data:")) {
    const auto bytes = decode_base64(uri.substr(uri.find(',') + 1));
    return {bytes.begin(), bytes.end()};
  }
  const auto file = source_.file().parent_path() / without_percent_escapes(uri);
  return within("buffer " + printable(file.string()), [&] {
    if (!source_.has_companion(file)) fail("there is no such file");
    return source_.companion(file).bytes();
  });
}

std::string_view GltfFile::buffer(Json index) {
  const auto uri = member(item("buffers", index, "buffer"), "uri");
  if (!uri) return own_buffer_;
  const auto [entry, is_new] = buffers_.try_emplace(as_whole(index, ""));
  if (is_new) entry->second = bytes_at(as_text(*uri, "a buffer's uri"));
  return entry->second;
}

std::vector<double> GltfFile::numbers_in(Json holder, Json format, std::size_t count,
                                         std::size_t width) {
  const std::size_t code = size_member(format, "componentType");
  const auto* type = std::ranges::find(component_types, code, &ComponentType::code);
  if (type == component_types.end()) fail("{} is no component type", code);
  const Json view = item("bufferViews", required_member(holder, "bufferView"), "buffer view");
  std::string_view bytes = buffer(required_member(view, "buffer"));
  bytes = bytes.substr(std::min(size_member(view, "byteOffset"), bytes.size()),
                       size_member(view, "byteLength"));
  bytes.remove_prefix(std::min(size_member(holder, "byteOffset"), bytes.size()));
  const std::size_t stride = std::max(size_member(view, "byteStride"), type->size * width);
  if (count > 0 && (count - 1) * stride + type->size * width > bytes.size()) {
    fail("its data runs past the end of buffer view {}", size_member(holder, "bufferView"));
  }
  const auto flag = member(format, "normalized");
  const bool normalized = flag && flag->is_bool() && flag->get_bool().value_unsafe();
  std::vector<double> numbers;
  numbers.reserve(count * width);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t part = 0; part < width; ++part) {
      numbers.push_back(type->read(&bytes[i * stride + part * type->size], normalized));
    }
  }
  return numbers;
}

std::size_t GltfFile::count_of(Json accessor_index) {
  return size_member(item("accessors", accessor_index, "accessor"), "count");
}

std::vector<double> GltfFile::numbers_of(Json accessor_index, std::size_t width) {
  const Json accessor = item("accessors", accessor_index, "accessor");
  if (as_text(required_member(accessor, "type"), "a type") != (width == 3 ? "VEC3" : "SCALAR")) {
    fail("accessor {} must hold {} numbers to an item", as_whole(accessor_index, ""), width);
  }
  const std::size_t count = count_of(accessor_index);
  const auto sparse = member(accessor, "sparse");
  // Without a view the items are zeros, which a few bytes could ask for by the gigabyte.
  constexpr std::size_t max_unstored_items = 100'000;
  const bool is_stored = member(accessor, "bufferView") || !sparse;
  if (!is_stored && count > max_unstored_items) {
    fail("an accessor without a buffer view has more than the limit of {} items",
         max_unstored_items);
  }
  auto numbers =
      is_stored ? numbers_in(accessor, accessor, count, width) : std::vector<double>(count * width);
  if (!sparse) return numbers;
  const std::size_t changes = size_member(*sparse, "count");
  const Json indices = required_member(*sparse, "indices");
  const auto places = numbers_in(indices, indices, changes, 1);
  const auto values = numbers_in(required_member(*sparse, "values"), accessor, changes, width);
  for (std::size_t i = 0; i < changes; ++i) {
    if (!(places[i] >= 0 && places[i] < static_cast<double>(count))) {
      fail("there is no item {}, of {}", places[i], count);
    }
    std::copy_n(&values[i * width], width, &numbers[static_cast<std::size_t>(places[i]) * width]);
  }
  return numbers;
}

}  // namespace beeway
