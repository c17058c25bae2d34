#include "query_spool.h"

#include <cerrno>
#include <cstring>

#include "base/fail.h"

namespace beeway {
namespace {

void require_spooled(bool succeeded) {
  if (!succeeded) fail("the queries cannot be kept in a temporary file: {}", std::strerror(errno));
}

template <class Plain>
void pack(char*& at, const Plain& value) {
  std::memcpy(at, &value, sizeof value);
  at += sizeof value;
}

template <class Plain>
Plain unpack(const char*& at) {
  Plain value;
  std::memcpy(&value, at, sizeof value);
  at += sizeof value;
  return value;
}

void pack_place(char*& at, const AnyPlace& place) {
  pack(at, static_cast<std::uint8_t>(place.index()));
  std::visit([&](auto held) { pack(at, held); }, place);
}

template <std::size_t index = 0>
void unpack_place(const char*& at, AnyPlace& place) {
  if constexpr (index < std::variant_size_v<AnyPlace>) {
    if (*at != index) return unpack_place<index + 1>(at, place);
    place = unpack<std::variant_alternative_t<index, AnyPlace>>(++at);
  }
}

}  // namespace

QuerySpool::QuerySpool(Source& source, const Gazetteer& map) {
  read_query_pieces(source, map, [this](QueryList& piece) {
    if (!last_.ends.empty()) put_aside(last_);
    if (!first_ && !piece.ends.empty()) first_ = piece.ends[0].first;
    size_ += piece.ends.size();
    last_ = piece;
  });
}

void QuerySpool::replay(const std::function<void(const QueryList&)>& take) {
  if (file_) require_spooled(std::fseek(file_.get(), 0, SEEK_SET) == 0);
  QueryList piece;
  for (std::size_t i = 0; i < pieces_aside_; ++i) {
    take_back(piece);
    take(piece);
  }
  take(last_);
}

void QuerySpool::put_aside(const QueryList& piece) {
  if (!file_) file_.reset(std::tmpfile());
  require_spooled(file_ != nullptr);
  bytes_.resize(sizeof(std::size_t) + piece.ends.size() * sizeof piece.ends[0]);
  char* at = bytes_.data();
  pack(at, piece.ends.size());
  for (const auto& [from, to] : piece.ends) {
    pack_place(at, from);
    pack_place(at, to);
  }
  bytes_.resize(at - bytes_.data());
  // No text that is read holds a null character.
  for (std::size_t i = 0; piece.ids && i < piece.ids->size(); ++i)
    (bytes_ += (*piece.ids)[i]) += '\0';
  const std::size_t size = bytes_.size();
  require_spooled(std::fwrite(&size, sizeof size, 1, file_.get()) == 1 &&
                  std::fwrite(bytes_.data(), size, 1, file_.get()) == 1 &&
                  std::fflush(file_.get()) == 0);
  ++pieces_aside_;
}

void QuerySpool::take_back(QueryList& piece) {
  std::size_t size = 0;
  require_spooled(std::fread(&size, sizeof size, 1, file_.get()) == 1);
  bytes_.resize(size);
  require_spooled(std::fread(bytes_.data(), size, 1, file_.get()) == 1);
  const char* at = bytes_.data();
  piece.ends.resize(unpack<std::size_t>(at));
  for (auto& [from, to] : piece.ends) {
    unpack_place(at, from);
    unpack_place(at, to);
  }
  if (!last_.ids) return;
  for (std::string& id : piece.ids.emplace(piece.ends.size())) at += id.assign(at).size() + 1;
}

}  // namespace beeway
