// The map that a command works on, with what every such command does with it.
#pragma once

#include <memory>

#include "app/kinds.h"
#include "commands.h"
#include "delivery.h"
#include "io/text.h"

namespace beeway {

class OpenedMap {
 public:
  explicit OpenedMap(const Invocation& invocation);

  [[nodiscard]] AnyMap& operator*() const { return *map_; }
  [[nodiscard]] AnyMap* operator->() const { return map_.get(); }

  /// The places given to a repeatable option.
  [[nodiscard]] std::vector<AnyPlace> places(std::string_view option) const;

  /// `read(source, map)` of the file that an option names, with that name in its errors.
  template <class Read>
  [[nodiscard]] auto read_file(std::string_view option, Read read) const {
    const auto file = options_.text(option);
    if (!file) fail("--{} is required", option);
    Source source = open_source(*file, options_);
    return within(*file, [&] { return read(source, *map_); });
  }

  /// `--threads`, or 0 for every core.
  [[nodiscard]] unsigned threads() const;
  void draw(Delivery& delivery, const Overlay& overlay, std::string caption) const;
  /// Call it once every option that applies has been read, and before printing.
  void refuse_unread_options() const;
  /// Prints any notes, and `--stats` if it was asked for.
  void report(double query_seconds, std::size_t queries, unsigned threads,
              std::string_view algorithm) const;

 private:
  std::string_view command_;
  const Options& options_;
  std::unique_ptr<AnyMap> map_;
  double load_seconds_ = 0;
  bool wants_stats_;
};

}  // namespace beeway
