#include "delivery.h"

#include <unistd.h>

#include <array>
#include <cstring>

#include "io/picture/scene.h"
#include "io/spelling.h"
#include "io/text.h"

namespace beeway {
namespace {

OutputFormat format_for(const std::string& file, OutputFormat usual) {
  constexpr std::array<std::string_view, 4> extensions{".txt", ".json", ".csv", ".geojson"};
  const std::string extension = last_extension(file);
  if (extension.empty()) return usual;
  const auto* found = std::find(extensions.begin(), extensions.end(), extension);
  if (found == extensions.end()) {
    fail("{}: an answer is a .txt, .json, .csv or .geojson file, unless --format says which{}",
         file, extension == ".svg" || extension == ".png" ? "; for a picture use --draw" : "");
  }
  return static_cast<OutputFormat>(found - extensions.begin());
}

std::filesystem::path full_path(const std::string& file) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(file));
}

void write_standard_output(std::string_view text) {
  // CSV and JSON keep a name's control characters for programs, and a terminal would obey them.
  static const bool is_terminal = isatty(STDOUT_FILENO) != 0;
  const std::string shown = is_terminal ? printable(text, "\n\t") : "";
  if (is_terminal) text = shown;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail("the answer cannot be written: {}", std::strerror(errno));
  }
}

}  // namespace

void print_stats(const Stats& stats) {
  const Facts facts{{"load_seconds", stats.load_seconds},
                    {"query_seconds", stats.query_seconds},
                    {"queries", stats.queries},
                    {"threads", stats.threads},
                    {"algorithm", stats.algorithm}};
  std::string line;
  put_json(line, Value{facts}, Gazetteer{});
  fmt::print(stderr, "{}\n", line);
}

void refuse_overwriting_inputs(const Invocation& invocation) {
  const CommandFiles files{invocation.options};
  for (const std::string& operand : invocation.operands) files.require_not_output(operand);
  invocation.options.for_each_value([&](std::string_view name, const std::string& value) {
    if (name != "output" && name != "draw") files.require_not_output(value);
  });
}

CommandFiles::CommandFiles(const Options& options) {
  options.for_each_value([&](std::string_view name, const std::string& value) {
    if ((name == "output" || name == "draw") && disk().holds(value))
      older_outputs_.push_back(value);
  });
}

std::string CommandFiles::read(const std::filesystem::path& file) const {
  require_not_output(file);
  return Storage::read(file);
}

void CommandFiles::require_not_output(const std::filesystem::path& input) const {
  for (const std::string& output : older_outputs_) {
    if (std::error_code absent; std::filesystem::equivalent(input, output, absent)) {
      fail("{}: is an input of this command; write to another file", output);
    }
  }
}

Delivery::Delivery(const Invocation& invocation, OutputFormat usual) : format_{usual} {
  const Options& options = invocation.options;
  refuse_overwriting_inputs(invocation);
  const auto format = options.choice("format", {"text", "json", "csv", "geojson"});
  if (format) format_ = static_cast<OutputFormat>(*format);
  if (const auto file = options.text("output"); file && *file != "-") {
    if (!format) format_ = format_for(*file, usual);
    answer_.emplace(*file);
  }
  if (const auto file = options.text("draw")) {
    picture_extension_ = last_extension(*file);
    if (picture_extension_ != ".svg" && picture_extension_ != ".png" && !wants_model()) {
      fail("{}: a picture is a .svg or a .png file, or for a surface .glb, .gltf or .obj", *file);
    }
    if (answer_ && full_path(*file) == full_path(options.text("output").value_or("")))
      fail("{}: cannot be both the answer and the picture", *file);
    picture_.emplace(*file);
  }
}

Printer Delivery::printer(const Gazetteer& map) {
  return {map, format_, [this](std::string_view text) {
            if (answer_) return answer_->write(text);
            held_ ? void(held_->append(text)) : write_standard_output(text);
          }};
}

void Delivery::draw(const Scene& scene) {
  if (picture_) picture_->write(render(scene, picture_extension_));
}

bool Delivery::wants_model() const {
  return picture_extension_ == ".glb" || picture_extension_ == ".gltf" ||
         picture_extension_ == ".obj";
}

void Delivery::draw_model(const AnyMap& map, const Overlay& overlay) {
  if (picture_) picture_->write(map.model(picture_extension_, overlay));
}

void Delivery::finish(Printer& printer) {
  // Neither file replaces an older one unless both are whole.
  if (picture_) picture_->flush();
  printer.flush();
  if (held_) write_standard_output(*held_);
  if (answer_) answer_->commit();
  if (picture_) picture_->commit();
}

}  // namespace beeway
