// What one run of the editor holds, and the table of its requests.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "server/editor.h"
#include "server/request.h"
#include "server/storages.h"

namespace beeway::editor {

class LoadedMap;

/// The page owns the document, and sends the whole of it after each edit. So the engine answers
/// from exactly the bytes that saving would write. Threads may share a session.
class Session {
 public:
  explicit Session(const Settings& settings);

  /// Throws Error for bad input, and Refusal for the rest.
  [[nodiscard]] std::string answer(std::string_view verb, const Request& request);

 private:
  [[nodiscard]] std::string describe() const;
  /// The given file, unpacked, if it has at most "most" bytes.
  [[nodiscard]] std::string read(const Request& request);
  [[nodiscard]] std::string load(const Request& request);
  [[nodiscard]] std::shared_ptr<LoadedMap> loaded(const Request& request);
  [[nodiscard]] GivenFile& file();

  const Options options_;
  std::optional<GivenFile> file_;
  std::mutex mutex_;
  std::map<std::int64_t, std::shared_ptr<LoadedMap>> maps_;  // The newest few, by number.
  std::int64_t loads_ = 0;
};

}  // namespace beeway::editor
