#include "io/base64.h"

#include <yaml-cpp/binary.h>

#include "io/text.h"

namespace beeway {

std::vector<unsigned char> decode_base64(std::string_view text) {
  // yaml-cpp reads outside its table for a byte above 127, and drops an unpadded last group.
  const bool is_ascii = std::ranges::none_of(text, [](unsigned char c) { return c > 127; });
  std::string padded{trim(text)};
  padded.append((4 - (padded.size() - std::ranges::count_if(padded, is_space)) % 4) % 4, '=');
  const bool is_plausible = is_ascii && !padded.starts_with('=');
  auto bytes = is_plausible ? YAML::DecodeBase64(padded) : std::vector<unsigned char>{};
  if (bytes.empty()) fail("its data is not base64");
  return bytes;
}

std::string encode_base64(std::string_view bytes) {
  return YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

}  // namespace beeway
