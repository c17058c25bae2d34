// Small files that promise too much. Each must be refused for its limit, and not for lack of
// memory.
#include <fmt/core.h>
#include <zlib.h>

#include "checks.h"
#include "io/base64.h"

namespace beeway::test {
namespace {

using testing::HasSubstr;

// The address sanitizer reserves terabytes.
#ifdef __has_feature
constexpr std::string_view cap = __has_feature(address_sanitizer) ? "" : "ulimit -v 2000000; ";
#else
constexpr std::string_view cap = "ulimit -v 2000000; ";
#endif

void expect_refusal(const std::string& name, std::string_view content, std::string_view limit,
                    const std::string& arguments = "info {}") {
  write_scratch(name, content);
  const Outcome outcome =
      shell(fmt::format("{}beeway {}", cap, fmt::format(fmt::runtime(arguments), name)));
  EXPECT_EQ(outcome.status, 2) << name;
  EXPECT_EQ(outcome.out, "") << name;
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(name), HasSubstr(limit)));
}

// A header for `window_bits`, and so many megabytes of one byte. The stream never ends.
std::string deflated(char filler, std::size_t megabytes, int window_bits) {
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, window_bits, 8, Z_RLE);
  const auto next_megabyte = [&] {
    std::string plain(1 << 20, filler);
    std::string packed(1 << 14, '\0');
    stream.next_in = reinterpret_cast<Bytef*>(plain.data());
    stream.avail_in = plain.size();
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = packed.size();
    deflate(&stream, Z_FULL_FLUSH);
    return packed.substr(0, packed.size() - stream.avail_out);
  };
  std::string all = next_megabyte();
  all += repeated(next_megabyte(), megabytes - 1);
  deflateEnd(&stream);
  return all;
}

std::string png_of(std::uint32_t side, std::string_view data) {
  const auto word = [](std::size_t value) {
    return bytes_of(std::array{__builtin_bswap32(value)});
  };
  const auto chunk = [&](const char* type, std::string_view bytes) {
    return word(bytes.size()) + type + std::string{bytes} + word(0);
  };
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR", word(side) + word(side) + '\x08' + word(0)) +
         chunk("IDAT", data) + chunk("IEND", "");
}

std::string tiled_map(std::int64_t side, std::string_view content) {
  return fmt::format(R"(<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="8"
    tileheight="8">{1}</map>)",
                     side, content);
}

std::string packed_layer(std::string_view compression, std::string_view bytes) {
  return fmt::format(
      R"(<layer name="a"><data encoding="base64" compression="{}">{}</data></layer>)", compression,
      encode_base64(bytes));
}

TEST(Limits, HoldForHeaders) {
  const std::string_view cells = "the limit is about 16380 by 16380";
  expect_refusal("a.map", "type octile\nheight 2000000000\nwidth 2000000000\nmap\n.\n", cells);
  expect_refusal("a.pgm", "P5 100000 100000 255\n", cells);
  expect_refusal("a.png", png_of(2'000'000'000, ""), cells);
  expect_refusal("b.png", png_of(16'000, ""), "cut short");
  expect_refusal("a.tmx", tiled_map(90'000, "<layer/>"), "more than the limit");
  expect_refusal("a.gr", "p sp 4000000000 1\n", "the limit of 200000000");
  expect_refusal("b.gr", "p sp 2 4000000000\n", "the limit of 1000000000");
  expect_refusal("c.gr", "p sp 190000000 0\n", "for a file of this size");
  expect_refusal("a.mesh", "mesh 2 4000000000 4000000000\n", "the limit of 100000000");
  expect_refusal("b.mesh", "mesh 2 90000000 90000000\n0 0 0\n", "the file ends");
  expect_refusal("a.obj", "v 0 0 0\nf 1 4000000000 1\n", "there is no vertex");
  expect_refusal("a.glb", "glTF" + bytes_of(std::array{2U, ~0U, ~0U}) + "JSON{}", "cut short");
}

TEST(Limits, HoldForNesting) {
  constexpr std::size_t levels = 60'000;
  const std::string lists = repeated("[", levels) + repeated("]", levels);
  const std::string_view deeper = "deeper than the limit of";
  for (const char* name : {"a.json", "a.geojson", "a.gltf"}) expect_refusal(name, lists, deeper);
  expect_refusal("b.json", repeated(R"({"a]": [)", levels), deeper);
  expect_refusal("a.tmj", "{\"layers\": " + lists + '}', deeper);
  expect_refusal("a.glb",
                 "glTF" + bytes_of(std::array<std::uint32_t, 3>{2, 0, 2 * levels}) + "JSON" + lists,
                 deeper);
  expect_refusal("a.wkt", repeated("GEOMETRYCOLLECTION (", levels), deeper);
  expect_refusal("a.tmx", tiled_map(1, repeated("<group>", levels) + repeated("</group>", levels)),
                 deeper);
  expect_refusal("a.yaml", repeated("[", levels), deeper);
  expect_refusal("b.yaml", repeated("- ", levels), "the limit of 64 KiB");
}

TEST(Limits, HoldForWhatUnpacks) {
  constexpr int gzip = MAX_WBITS + 16;
  expect_refusal("a.csv.gz", deflated('0', 8000, gzip), "the limit of 128 MiB");
  expect_refusal("a.png", png_of(8, deflated('\0', 4000, MAX_WBITS)), "more than the limit");
  expect_refusal("a.tmx", tiled_map(8, packed_layer("zlib", deflated('\0', 400, MAX_WBITS))),
                 "the limit of 64 tiles");
  // Each block of this zstd frame is four bytes, and 128 KiB of ones.
  const std::string zstd =
      std::string{"\x28\xB5\x2F\xFD\x00\x58", 6} + repeated({"\x02\x00\x10\x01", 4}, 100'000);
  expect_refusal("b.tmx", tiled_map(8, packed_layer("zstd", zstd)), "the limit of 64 tiles");
  expect_refusal("d.tmx", tiled_map(16'000, packed_layer("zstd", zstd)), "the limit of 256 MiB");
  expect_refusal("c.tmx", tiled_map(16'000, repeated(packed_layer("zstd", "x"), 1000)),
                 "the limit of 1000000000", "info {} --layer a");
}

TEST(Limits, HoldForWhatIsRepeatedByReference) {
  std::string aliases = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 60; ++i) aliases += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  const std::string rest = "resolution: 1\nnegate: 0\nfree_thresh: 0.2\noccupied_thresh: 0.6\n";
  expect_refusal("a.yaml", aliases + rest + "image: a.png\norigin: *a59\n", "the origin must be");
  expect_refusal("b.yaml", rest + "image: /dev/zero\norigin: [0, 0, 0]\n", "no such file");
  expect_refusal("a.gltf",
                 R"({"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"count": 90000}], "nodes": [)" +
                     repeated(R"({"mesh": 0},)", 9000) + "{}]}",
                 "the limit of 50000000 triangles");
  const std::string rounds = repeated(R"(<object width="1" height="1"><ellipse/></object>)", 100);
  expect_refusal("a.tmx",
                 tiled_map(100, R"(<tileset tilewidth="8" tileheight="8"><tile id="0">
    <objectgroup>)" + rounds + R"(</objectgroup></tile></tileset><layer><data encoding="csv">)" +
                                    repeated("1,", 10'000) + "</data></layer>"),
                 "the limit of 5000000 points", "info {} --as polygons");
}

TEST(Limits, HoldForSizesOfFilesAndOfOutput) {
  EXPECT_THAT(shell("truncate -s 5G huge.csv && beeway info huge.csv; rm huge.csv").err,
              HasSubstr("huge.csv: is larger than the limit of 4 GiB"));
  expect_refusal("many.csv", "node\n" + repeated("hut\n", 100'001), "the limit of",
                 "matrix examples/maps/trails.csv --origins {0} --destinations {0} -o /dev/full");
}

}  // namespace
}  // namespace beeway::test
