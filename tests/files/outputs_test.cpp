// What is written harms neither older files nor the programs that show it.
#include <fmt/core.h>

#include <pugixml.hpp>

#include "checks.h"
#include "io/json.h"
#include "io/spelling.h"
#include "io/text.h"

namespace beeway::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::array<std::string_view, 9> awkward_names{"=cmd|' /C calc'!A0",
                                                        "@SUM(1)",
                                                        "-inf",
                                                        "＝1",
                                                        "</text><script>&amp;]]>",
                                                        "\x1B]0;x\a\xC2\x9B"
                                                        "2J",
                                                        "a\"b\\,;c",
                                                        "\xEF\xBF\xBF",
                                                        "'=quoted"};

// The names in a row, each a step from the last.
void write_awkward_graph() {
  std::string text = R"({"start": [)";
  for (const std::string_view name : awkward_names) {
    put_json_text(text, name);
    put_json_text(text += "], ", name);
    text += ": [";
  }
  write_scratch("n.json", text + R"("goal"]})");
}

TEST(Names, ReadBackFromJsonAndFromCsvWhereNoneIsAFormula) {
  write_awkward_graph();
  const std::string csv = shell("beeway convert n.json --directed -o n.csv && cat n.csv").out;
  for (const char* start : {"\n=", ",=", "\"=", "\n@", "\n-", "\n＝"})
    EXPECT_THAT(csv, Not(HasSubstr(start)));
  const JsonDocument route{shell("beeway route n.csv --from start --to goal --format json").out};
  for (std::size_t i = 0; i < awkward_names.size(); ++i) {
    EXPECT_EQ(as_text(route.root()["path"].at(i + 1), ""), awkward_names.at(i));
  }
}

TEST(Names, AreOnlyTextInPictures) {
  write_awkward_graph();
  // Fontconfig never frees its configuration.
  ASSERT_EQ(shell("ASAN_OPTIONS=detect_leaks=0 beeway info n.json --draw n.png").status, 0);
  ASSERT_EQ(shell("beeway info n.json --draw n.svg").status, 0);
  pugi::xml_document picture;
  ASSERT_TRUE(picture.load_file(scratch_file("n.svg").c_str()));
  EXPECT_TRUE(picture.select_nodes("//script").empty());
  std::vector<std::string> labels;
  for (const auto& label : picture.select_nodes("//text"))
    labels.emplace_back(label.node().child_value());
  EXPECT_THAT(labels, testing::IsSupersetOf({"</text><script>&amp;]]>", R"(\xef\xbf\xbf)",
                                             R"(\x1b]0;x\x07\xc2\x9b2J)"}));
}

TEST(Names, DoNotActOnATerminal) {
  write_awkward_graph();
  for (const std::string_view format : {"text", "csv", "json"}) {
    const std::string_view line =
        "script -qec 'beeway reach n.json --from start --format {}' /dev/null";
    EXPECT_THAT(
        shell(fmt::format(fmt::runtime(line), format)).out,
        testing::AllOf(HasSubstr("0;x"), Not(HasSubstr("\x1B]")), Not(HasSubstr("\xC2\x9B"))));
  }
  EXPECT_THAT(shell("beeway info \"$(printf 'a\\033\\233.csv')\"").err,
              HasSubstr(R"(a\x1b\x9b.csv)"));
  EXPECT_EQ(printable("é東😀\u00A0\xE6\x9D"), "é東😀\u00A0\\xe6\\x9d");
}

TEST(Outputs, NeverReplaceAnInput) {
  ASSERT_EQ(shell("mkdir own && cd own && cp ../examples/maps/* . && ln -s trails.csv soft.csv && "
                  "ln trails.csv hard.csv && printf 'from,to\\nhut,lake\\n' >q.csv && "
                  "printf 'p sp 1 0\\n' >r.gr && printf 'p aux sp co 1\\nv 1 0 0\\n' >r.co && "
                  "cksum * >../sums")
                .status,
            0);
  for (const std::string line : {
           "info trails.csv -o soft.csv",
           "convert soft.csv -o ../own/hard.csv",
           "route trails.csv --queries q.csv -o q.csv",
           "route trails.csv --queries /dev/stdin -o q.csv <q.csv",
           "convert fort.txt --terrain fort-terrain.csv -o fort-terrain.csv",
           "info workshop.yaml --draw workshop.png",
           "info r.gr --format text -o r.co",
           "info valley.tmx --layer Ground --cost-property foot --format json -o valley.tsx",
       }) {
    EXPECT_THAT(shell("cd own && beeway " + line).err, HasSubstr("is an input")) << line;
  }
  EXPECT_THAT(shell("cd own && beeway info r.gr --format text -o a.svg --draw ./a.svg").err,
              HasSubstr("both the answer and the picture"));
  EXPECT_EQ(shell("cd own && cksum $(ls -A) | diff - ../sums").status, 0);
}

class OlderFiles : public testing::Test {
 protected:
  OlderFiles() {
    shell("rm -rf old; mkdir old && echo kept >old/a.csv && echo kept >old/a.svg");
    write_scratch("q.csv", "from,to\n" + repeated("hut,peak\n", 20'000));
  }
  void TearDown() override {
    EXPECT_EQ(shell("cd old && ls -A && cat a.csv a.svg").out, "a.csv\na.svg\nkept\nkept\n");
  }

  const std::string batch = "beeway route examples/maps/trails.csv --draw old/a.svg --queries ";
};

TEST_F(OlderFiles, SurviveAFullDisk) {
  const auto full = shell("trap '' XFSZ; ulimit -f 20; " + batch + "q.csv -o old/a.csv");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, HasSubstr("old/a.csv: cannot be written"));
  EXPECT_THAT(shell("beeway info examples/maps/trails.csv --draw old/a.svg >/dev/full").err,
              HasSubstr("No space"));
}

TEST_F(OlderFiles, SurviveAClosedPipe) { EXPECT_EQ(shell(batch + "q.csv | head -c4").out, "from"); }

TEST_F(OlderFiles, SurviveAnInterruption) {
  // The command waits on the pipe with both of its drafts open.
  const auto ended = shell("mkfifo wait.csv; env --default-signal=INT " + batch +
                           "wait.csv -o old/a.csv & exec 3>wait.csv; ls -A old | grep -c part; "
                           "kill -INT $!; wait $!; echo $?; rm wait.csv");
  EXPECT_EQ(ended.out, "2\n130\n");
}

TEST(Outputs, AddToTheStreamThatTheyAreGiven) {
  EXPECT_EQ(shell("echo first >log; beeway route examples/maps/trails.csv --from hut --to lake "
                  "--cost-only -o /dev/stdout >>log; cat log")
                .out,
            "first\n3.2\n");
}

}  // namespace
}  // namespace beeway::test
