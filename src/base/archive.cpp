#include "base/archive.h"

#include <stdexcept>

namespace beeway {

bool Archive::has(std::string_view name) const {
  if (!opening_) return true;
  const std::string whole = prefix_ + std::string(name);
  const auto nested = fields_.lower_bound(whole + '.');
  return fields_.contains(whole) ||
         (nested != fields_.end() && nested->first.starts_with(whole + '.'));
}

void Archive::operator()(std::string_view name, bool& flag) {
  std::uint8_t byte = !opening_ && flag ? 1 : 0;
  (*this)(name, byte);
  if (opening_) flag = byte != 0;
}

void Archive::operator()(std::string_view name, std::string& text) {
  std::vector<char> letters(text.begin(), text.end());
  (*this)(name, letters);
  if (opening_) text.assign(letters.begin(), letters.end());
}

void Archive::operator()(std::string_view name, std::vector<std::string>& texts) {
  std::string joined;
  std::vector<std::uint64_t> offsets{0};
  for (const std::string& text : texts) offsets.push_back(joined.append(text).size());
  (*this)(std::string(name) + ".text", joined);
  (*this)(std::string(name) + ".offsets", offsets);
  if (!opening_) return;
  require_offsets(offsets, offsets.size() - 1, joined.size(), name);
  texts.clear();
  for (std::size_t i = 1; i < offsets.size(); ++i) {
    texts.push_back(joined.substr(offsets[i - 1], offsets[i] - offsets[i - 1]));
  }
}

void Archive::require(bool holds, std::string_view name) const {
  if (!holds) throw Error("the file is damaged: '" + prefix_ + std::string(name) + "' is invalid");
}

void Archive::put(std::string_view name, Field field) {
  if (!fields_.emplace(prefix_ + std::string(name), std::move(field)).second) {
    throw std::logic_error("the field '" + prefix_ + std::string(name) + "' is listed twice");
  }
}

void Archive::put_copy(std::string_view name, std::uint32_t item_bytes,
                       std::span<const std::byte> bytes) {
  const auto copy = std::make_shared<std::vector<std::byte>>(bytes.begin(), bytes.end());
  put(name, {item_bytes, *copy, copy});
}

const Archive::Field& Archive::get(std::string_view name, std::size_t item_bytes) const {
  const auto found = fields_.find(prefix_ + std::string(name));
  if (found == fields_.end() || found->second.item_bytes != item_bytes) {
    throw MissingField("the file is damaged: '" + prefix_ + std::string(name) + "' is missing");
  }
  require(found->second.bytes.size() % item_bytes == 0, name);
  return found->second;
}

}  // namespace beeway
