// `route --queries`: a route for each row of a file.
#pragma once

#include "commands.h"

namespace beeway {

/// Returns the exit status.
[[nodiscard]] int route_batch(const Invocation& invocation);

}  // namespace beeway
