#include "io/source.h"

#include "io/files.h"
#include "io/json.h"

namespace beeway {

Source::Source(std::filesystem::path file, std::string encoding, Decimal decimal)
    : file_{std::move(file)}, encoding_{std::move(encoding)}, decimal_{decimal} {}

std::string Source::extension() const { return extension_of(file_); }

const std::string& Source::text() {
  if (!text_) text_ = read_text(file_, encoding_);
  return *text_;
}

const JsonDocument& Source::json() {
  if (!json_) json_ = std::make_shared<JsonDocument>(text());
  return *json_;
}

}  // namespace beeway
