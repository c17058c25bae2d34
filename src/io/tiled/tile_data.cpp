#include "io/tiled/tile_data.h"

#include <yaml-cpp/binary.h>
#include <zlib.h>
#include <zstd.h>

#include <string>
#include <vector>

#include "io/text.h"
#include "maps/cells/lattice.h"

namespace beeway::tiled {
namespace {

using TileIds = std::vector<std::uint32_t>;

std::string decode_base64(const std::string& text) {
  const std::vector<unsigned char> bytes = YAML::DecodeBase64(text);
  if (bytes.empty()) fail("its data is not base64");
  return {bytes.begin(), bytes.end()};
}

// Unpacks no more than `size` bytes, whatever the data claims.
std::string unpacked(std::string packed, std::string_view compression, std::size_t size) {
  if (compression.empty()) return packed;
  const auto bytes = std::make_unique_for_overwrite<char[]>(size);  // NOLINT(*-avoid-c-arrays)
  bool whole = false;
  if (compression == "zstd") {
    size = ZSTD_decompress(bytes.get(), size, packed.data(), packed.size());
    whole = ZSTD_isError(size) == 0;
  } else if (compression == "zlib" || compression == "gzip") {
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(bytes.get()),
                    .avail_out = static_cast<uInt>(size)};
    constexpr int either_header = MAX_WBITS + 32;
    whole =
        inflateInit2(&stream, either_header) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    size = stream.total_out;
    inflateEnd(&stream);
  } else {
    fail("the compression must be zlib, gzip or zstd, found {}", in_quotes(compression));
  }
  if (!whole) fail("its {} data is damaged, or holds too many tiles", compression);
  return {bytes.get(), size};
}

TileIds ids_from_bytes(std::string_view bytes) {
  if (bytes.size() % 4 != 0) fail("its data ends within a tile");
  TileIds ids(bytes.size() / 4);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    ids[i / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (i % 4 * 8);
  }
  return ids;
}

TileIds ids_from_csv(std::string text) {
  std::replace(text.begin(), text.end(), ',', ' ');
  TileIds ids;
  std::string_view rest = text;
  for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
    const std::int64_t id = whole_number(word, "a tile's id");
    if (id < 0 || id > UINT32_MAX) fail("{} is not a tile's id", id);
    ids.push_back(static_cast<std::uint32_t>(id));
  }
  return ids;
}

// `holder` is the <data> itself, or one of its chunks.
TileIds read_ids(Element data, Element holder, std::size_t count) {
  const std::string_view encoding = text_of(data, "encoding");
  if (encoding == "csv") return ids_from_csv(holder.child_value());
  if (encoding == "base64") {
    return ids_from_bytes(
        unpacked(decode_base64(holder.child_value()), text_of(data, "compression"), 4 * count));
  }
  if (!encoding.empty()) fail("the encoding must be csv or base64, found {}", in_quotes(encoding));
  TileIds ids;
  for (const Element tile : holder.children("tile")) {
    ids.push_back(static_cast<std::uint32_t>(whole_of(tile, "gid", 0, UINT32_MAX, 0)));
  }
  return ids;
}

void visit_block(Element data, Element holder, Element sized, Cell corner,
                 const std::function<void(Cell, PlacedTile)>& visit) {
  const std::int64_t width = whole_of(sized, "width", 1, INT32_MAX);
  const std::int64_t height = whole_of(sized, "height", 1, INT32_MAX);
  cells::check_grid_size(width, height);
  const TileIds ids = read_ids(data, holder, width * height);
  if (std::ssize(ids) != width * height) {
    fail("it has {} tiles, but {} by {} needs {}", ids.size(), width, height, width * height);
  }
  auto id = ids.begin();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (const PlacedTile tile{*id++}; tile.id() != 0) visit({corner.x + x, corner.y + y}, tile);
    }
  }
}

}  // namespace

void for_each_tile(Element layer, const std::function<void(Cell, PlacedTile)>& visit) {
  within("layer " + in_quotes(text_of(layer, "name")), [&] {
    const Element map = layer.root().child("map");
    const Element data = layer.child("data");
    if (!map.attribute("infinite").as_bool() && data.child("chunk").empty()) {
      return visit_block(data, data, layer.attribute("width").empty() ? map : layer, {0, 0}, visit);
    }
    constexpr int farthest = 1 << 30;
    for (const Element chunk : data.children("chunk")) {
      const Cell corner{static_cast<int>(whole_of(chunk, "x", -farthest, farthest)),
                        static_cast<int>(whole_of(chunk, "y", -farthest, farthest))};
      within(fmt::format("chunk {},{}", corner.x, corner.y),
             [&] { visit_block(data, chunk, chunk, corner, visit); });
    }
  });
}

}  // namespace beeway::tiled
