// The queries of a batch, between reading and answering them.
#pragma once

#include <cstdio>
#include <memory>

#include "io/query_files.h"

namespace beeway {

/// A file is read to its end before the first answer, so that a bad row leaves nothing printed. All
/// but its last piece wait in a temporary file, so that its length costs no memory.
class QuerySpool {
 public:
  QuerySpool(Source& source, const Gazetteer& map);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool has_ids() const { return last_.ids.has_value(); }
  /// The start of the first query.
  [[nodiscard]] const std::optional<AnyPlace>& first() const { return first_; }
  /// Calls `take(piece)` for each in order.
  void replay(const std::function<void(const QueryList&)>& take);

 private:
  void put_aside(const QueryList& piece);
  void take_back(QueryList& piece);

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  std::string bytes_;
  std::size_t pieces_aside_ = 0;
  std::size_t size_ = 0;
  std::optional<AnyPlace> first_;
  QueryList last_;
};

}  // namespace beeway
