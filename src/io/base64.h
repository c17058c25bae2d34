// Bytes as text, inside XML and JSON.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace beeway {

/// Spaces and line ends do not count. Throws Error for anything else that is not base64.
[[nodiscard]] std::vector<unsigned char> decode_base64(std::string_view text);
[[nodiscard]] std::string encode_base64(std::string_view bytes);

}  // namespace beeway
