#include "io/source.h"

#include "io/files.h"
#include "io/json.h"
#include "io/text.h"

namespace beeway {

std::string Storage::read(const std::filesystem::path& file) const { return read_bytes(file); }

bool Storage::holds(const std::filesystem::path& file) const {
  std::error_code absent;
  return std::filesystem::is_regular_file(file, absent);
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
  if (!text_) text_ = decode_text(bytes(), own_encoding());
  return *text_;
}

std::string Source::own_encoding() const {
  std::string_view otherwise = "UTF-8";
  for (const std::string_view choice : split(encoding_, ',')) {
    const std::size_t equals = choice.rfind('=');
    if (equals == std::string_view::npos) {
      otherwise = choice;
    } else if (std::filesystem::path{choice.substr(0, equals)}.filename() == file_.filename()) {
      return std::string{choice.substr(equals + 1)};
    }
  }
  return std::string{otherwise};
}

void Source::for_each_piece(const std::function<void(std::string_view, bool)>& take) {
  if (text_ || !is_on_disk() || own_encoding() != "UTF-8") return for_each_piece_of(text(), take);
  std::string held;
  std::size_t lines = 0;
  const auto hand_over = [&](std::size_t size, bool is_last) {
    const std::string piece = decode_text(held.substr(0, size), "UTF-8", lines);
    held.erase(0, size);
    lines += line_at(piece, piece.size()) - 1;
    take(piece, is_last);
  };
  read_pieces(file_, [&](std::string_view bytes) {
    const std::size_t end = held.size() < piece_bytes ? std::string_view::npos : bytes.find('\n');
    const std::size_t size = held.size() + end + 1;
    held += bytes;
    if (end != std::string_view::npos && size < held.size()) hand_over(size, false);
  });
  hand_over(held.size(), true);
}

const JsonDocument& Source::json() {
  const std::string& whole = text();
  if (!json_) json_ = std::make_shared<JsonDocument>(whole, whole.capacity() - whole.size());
  return *json_;
}

}  // namespace beeway
