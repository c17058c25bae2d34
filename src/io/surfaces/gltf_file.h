// A glTF file's description, and the numbers in its buffers.
#pragma once

#include <map>
#include <vector>

#include "io/json.h"
#include "io/source.h"

namespace beeway {

/// Reads only the buffers that are asked for, and no image.
class GltfFile {
 public:
  explicit GltfFile(Source& source);

  [[nodiscard]] Json root() const { return document_->root(); }
  /// A list at the top, such as "nodes". It is empty if the file lacks it.
  [[nodiscard]] const std::vector<Json>& list(const std::string& name);
  /// The item of such a list that `index` names. Errors call it `what`.
  [[nodiscard]] Json item(const std::string& name, Json index, std::string_view what);
  /// How many items an accessor has.
  [[nodiscard]] std::size_t count_of(Json accessor_index);
  /// An accessor's items, each of `width` numbers.
  [[nodiscard]] std::vector<double> numbers_of(Json accessor_index, std::size_t width);

 private:
  /// `holder` names a buffer view, and `format` says how numbers are stored there.
  [[nodiscard]] std::vector<double> numbers_in(Json holder, Json format, std::size_t count,
                                               std::size_t width);
  [[nodiscard]] std::string_view buffer(Json index);
  [[nodiscard]] std::string bytes_at(std::string_view uri) const;

  Source& source_;
  std::string file_;
  std::string_view own_buffer_;  // The second chunk of a .glb file.
  std::optional<JsonDocument> document_;
  std::map<std::string, std::vector<Json>> lists_;
  std::map<std::int64_t, std::string> buffers_;
};

/// A count, an offset or an index, which is 0 if the member is absent.
[[nodiscard]] std::size_t size_member(Json owner, std::string_view key);

}  // namespace beeway
