/// How long work reports how far it has come.
///
///     beeway::Progress show = [](std::string_view task, double fraction) {
///       if (cancelled) throw Cancelled{};
///       draw_bar(task, fraction);
///     };
///
/// It is called on the thread that began the work. Throwing from it stops the work.
#pragma once

#include <functional>
#include <string_view>

namespace beeway {

using Progress = std::function<void(std::string_view task, double fraction)>;

}  // namespace beeway
