#include <array>

#include "beeway/index_options.h"

namespace beeway {

std::string_view to_string(IndexMethod method) {
  constexpr std::array<std::string_view, 4> names{"automatic", "hierarchy", "landmarks", "none"};
  return names.at(static_cast<std::size_t>(method));
}

}  // namespace beeway
