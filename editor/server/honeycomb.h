// The questions about the spiral honeycomb, which is no file and has no bounds. Numbers travel as
// text, since they outgrow JavaScript's.
#pragma once

#include "server/request.h"

namespace beeway::editor {

/// The cells between the points "low" and "high", or those in the middle if they are too many.
[[nodiscard]] std::string honeycomb_cells(const Request& request);
/// In the form of `LoadedMap::route`, with points for places.
[[nodiscard]] std::string honeycomb_route(const Request& request);

}  // namespace beeway::editor
