// The rules are those of Nav2's map server, in nav2_map_server/src/map_io.cpp.
#include "io/robots/ros_map.h"

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <array>
#include <cmath>

#include "convert/robots/floor_plan.h"
#include "io/cells/grey_image.h"
#include "io/text.h"

namespace beeway {
namespace {

struct RosDescription {
  std::string image;
  double resolution = 0;
  Pose origin;
  std::string mode = "trinary";
  bool negate = false;
  float free_threshold = 0;
  float occupied_threshold = 0;
};

template <class Read>
auto read_ros_field(const YAML::Node& document, const char* name, Read read) {
  const YAML::Node field = document[name];
  if (!field.IsDefined() || field.IsNull()) fail("a ROS map needs \"{}\"", name);
  return within("line", field.Mark().line + 1, [&] { return read(field); });
}

double ros_number(const YAML::Node& document, const char* name) {
  return read_ros_field(
      document, name, [&](const YAML::Node& field) { return finite_number(field.Scalar(), name); });
}

Pose read_ros_origin(const YAML::Node& field) {
  if (!field.IsSequence() || field.size() != 3) fail("the origin must be [x, y, yaw]");
  const auto part = [&](std::size_t i) { return finite_number(field[i].Scalar(), "the origin"); };
  return {{part(0), part(1)}, part(2)};
}

bool read_ros_negate(const YAML::Node& field) {
  if (const auto number = parse_whole(field.Scalar())) return *number != 0;
  if (bool flag = false; YAML::convert<bool>::decode(field, flag)) return flag;
  fail("negate must be 0 or 1, found {}", in_quotes(field.Scalar()));
}

std::string read_ros_mode(const YAML::Node& field) {
  std::string mode = lower_case(field.Scalar());
  if (mode != "trinary" && mode != "scale" && mode != "raw") {
    fail("the mode must be trinary, scale or raw, found {}", in_quotes(field.Scalar()));
  }
  return mode;
}

YAML::Node parsed_yaml(const std::string& text) {
  // A description is some 200 bytes. An alias shares its node, so none can make it grow.
  constexpr std::size_t max_bytes = 64 << 10;
  if (text.size() > max_bytes) fail("is larger than the limit of {} KiB", max_bytes >> 10);
  try {
    return YAML::Load(text);
  } catch (const YAML::DeepRecursion& error) {
    fail("the YAML is nested deeper than the limit of {}", error.depth() - 1);
  } catch (const YAML::Exception& error) {
    fail("line {}: it is not valid YAML: {}", error.mark.line + 1, printable(error.msg));
  }
}

RosDescription read_description(const std::string& text) {
  const YAML::Node document = parsed_yaml(text);
  if (!document.IsMap()) fail("a ROS map needs an image, a resolution and other fields");
  RosDescription description{
      .image =
          read_ros_field(document, "image", [](const YAML::Node& field) { return field.Scalar(); }),
      .resolution = ros_number(document, "resolution"),
      .origin = read_ros_field(document, "origin", read_ros_origin),
      .negate = read_ros_field(document, "negate", read_ros_negate),
      .free_threshold =
          static_cast<float>(std::clamp(ros_number(document, "free_thresh"), -1.0, 2.0)),
      .occupied_threshold =
          static_cast<float>(std::clamp(ros_number(document, "occupied_thresh"), -1.0, 2.0))};
  if (document["mode"].IsDefined() && !document["mode"].IsNull())
    description.mode = read_ros_field(document, "mode", read_ros_mode);
  // Nav2 accepts these, and then takes walls for free space or sees none.
  if (description.mode != "raw" && (description.free_threshold >= description.occupied_threshold ||
                                    description.occupied_threshold > 1)) {
    fail("free_thresh must be below occupied_thresh, and that at most 1");
  }
  std::ignore = MapFrame{description.resolution, description.origin};
  return description;
}

// In single precision, as Nav2 works, which decides the levels that lie on a threshold.
std::int8_t occupancy_of(int level, const RosDescription& map) {
  if (map.mode == "raw")
    return level <= 100 ? static_cast<std::int8_t>(level) : OccupancyMap::unknown;
  const float lightness = static_cast<float>(level) / 255;
  const float darkness = map.negate ? lightness : 1 - lightness;
  if (darkness <= map.free_threshold) return 0;
  if (darkness >= map.occupied_threshold) return OccupancyMap::occupied;
  if (map.mode == "trinary") return OccupancyMap::unknown;
  const float share =
      (darkness - map.free_threshold) / (map.occupied_threshold - map.free_threshold);
  return static_cast<std::int8_t>(std::round(share * 100));
}

}  // namespace

OccupancyMap read_ros_map(Source& source) {
  const RosDescription description = read_description(source.text());
  std::filesystem::path file = source.file().parent_path() / description.image;
  // ROS 1 saved the whole path, which is wrong once the map has been copied to another machine.
  if (const auto beside = source.file().parent_path() / file.filename();
      !source.has_companion(file) && source.has_companion(beside)) {
    source.note(fmt::format("there is no {}, so {} is used", file.string(), beside.string()));
    file = beside;
  }
  const GreyImage image = within("image " + printable(file.string()), [&] {
    if (!source.has_companion(file)) fail("there is no such file");
    return decode_image(source.companion(file).bytes());
  });
  std::array<std::int8_t, 256> values{};
  for (int level = 0; level < 256; ++level) values[level] = occupancy_of(level, description);
  const bool heeds_opacity = description.mode != "raw";

  OccupancyMap map{image.width, image.height, description.resolution, description.origin};
  const auto width = static_cast<std::size_t>(image.width);
  map.cells.resize(width * image.height);
  auto cell = map.cells.begin();
  for (std::size_t row = image.height; row-- > 0;) {
    for (std::size_t x = 0; x < width; ++x) {
      const auto [grey, opacity] = image.pixel(row * width + x);
      const bool is_clear = heeds_opacity && GreyImage::rescaled(opacity, 255) < 255;
      *cell++ = is_clear ? OccupancyMap::unknown : values[GreyImage::rescaled(grey, 255)];
    }
  }
  return map;
}

OccupancyMap load_occupancy_map(const std::filesystem::path& file) {
  Source source{file};
  return within(printable(file.string()), [&] { return read_ros_map(source); });
}

}  // namespace beeway
