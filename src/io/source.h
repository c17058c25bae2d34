// A file that is being recognised and read.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "io/csv.h"

namespace beeway {

class JsonDocument;

/// Reads and parses at most once, however many formats look at it.
class Source {
 public:
  explicit Source(std::filesystem::path file, std::string encoding = "UTF-8",
                  Decimal decimal = Decimal::detect);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] std::string extension() const;
  [[nodiscard]] Decimal decimal() const { return decimal_; }
  [[nodiscard]] const std::string& text();
  [[nodiscard]] const JsonDocument& json();

  /// Another file that is written the same way, such as a tileset.
  [[nodiscard]] Source companion(std::filesystem::path file) const {
    return Source{std::move(file), encoding_, decimal_};
  }

 private:
  std::filesystem::path file_;
  std::string encoding_;
  Decimal decimal_;
  std::optional<std::string> text_;
  std::shared_ptr<const JsonDocument> json_;
};

}  // namespace beeway
