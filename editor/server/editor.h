// The editor's server.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "app/options.h"

namespace beeway::editor {

/// Which of the maps' options the editor offers.
inline constexpr unsigned option_uses = for_loading | for_routes;

struct Settings {
  std::optional<std::filesystem::path> file;  ///< It need not exist yet.
  Options options;
  int port = 0;  ///< 0 takes any free one.
};

/// Serves the page on 127.0.0.1 until the program ends. `ready` gets the page's address, which
/// holds the token, before any map is read.
void serve(const Settings& settings, const std::function<void(const std::string&)>& ready);

}  // namespace beeway::editor
