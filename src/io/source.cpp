#include "io/source.h"

#include "io/files.h"
#include "io/json.h"

namespace beeway {

std::string Storage::read(const std::filesystem::path& file) const { return read_bytes(file); }

bool Storage::holds(const std::filesystem::path& file) const {
  std::error_code absent;
  return std::filesystem::exists(file, absent);
}

const Storage& Storage::disk() {
  static const Storage storage;
  return storage;
}

Source::Source(std::filesystem::path file, std::string encoding, Decimal decimal,
               const Storage& storage)
    : file_{std::move(file)},
      encoding_{std::move(encoding)},
      decimal_{decimal},
      storage_{&storage} {}

std::string Source::extension() const { return extension_of(file_); }

const std::string& Source::text() {
  if (!text_) text_ = decode_text(bytes(), encoding_);
  return *text_;
}

const JsonDocument& Source::json() {
  if (!json_) json_ = std::make_shared<JsonDocument>(text());
  return *json_;
}

}  // namespace beeway
