// Where a command's answer and picture go.
#pragma once

#include <optional>

#include "app/any_map.h"
#include "commands.h"
#include "io/files.h"
#include "io/printing.h"
#include "io/source.h"

namespace beeway {

struct Scene;

struct Stats {
  double load_seconds = 0;
  double query_seconds = 0;
  std::size_t queries = 1;
  unsigned threads = 1;
  std::string_view algorithm;
};
/// As one line of JSON on standard error.
void print_stats(const Stats& stats);

/// Refuses an output that is one of the inputs on the command line.
void refuse_overwriting_inputs(const Invocation& invocation);

/// The disk, but for the command's own outputs. A map names more inputs, such as its image.
class CommandFiles : public Storage {
 public:
  explicit CommandFiles(const Options& options);

  [[nodiscard]] std::string read(const std::filesystem::path& file) const override;
  void require_not_output(const std::filesystem::path& input) const;

 private:
  std::vector<std::string> older_outputs_;
};

/// Opens its files at once, so that a bad path is reported before any long work, and replaces
/// older ones only in `finish`.
class Delivery {
 public:
  Delivery(const Invocation& invocation, OutputFormat usual);

  [[nodiscard]] OutputFormat format() const { return format_; }
  [[nodiscard]] Printer printer(const Gazetteer& map);
  /// Keeps standard output back until `finish`, so that a late error leaves none.
  void hold() { held_.emplace(); }
  [[nodiscard]] bool wants_picture() const { return picture_.has_value(); }
  void draw(const Scene& scene);
  /// Whether the picture is a 3D model, which the map writes itself.
  [[nodiscard]] bool wants_model() const;
  void draw_model(const AnyMap& map, const Overlay& overlay);
  void finish(Printer& printer);

 private:
  OutputFormat format_;
  std::optional<OutputFile> answer_;
  std::optional<OutputFile> picture_;
  std::string picture_extension_;
  std::optional<std::string> held_;
};

}  // namespace beeway
