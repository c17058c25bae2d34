// The commands that take no place: info, convert and index.
#include "base/parallel.h"
#include "opened_map.h"
#include "progress_bar.h"

namespace beeway {
namespace {

std::string required_output(const Invocation& invocation) {
  const auto file = invocation.options.text("output");
  if (!file) fail("name the file to write with -o");
  refuse_overwriting_inputs(invocation);
  const OutputFile trial{*file};  // A bad path is reported before the long work.
  return *file;
}

int run_info(const Invocation& invocation) {
  Delivery delivery{invocation, OutputFormat::text};
  const OpenedMap map{invocation};
  map.draw(delivery, {}, "");
  map.refuse_unread_options();
  Printer printer = delivery.printer(*map);
  print_facts(printer, full_info(*map));
  delivery.finish(printer);
  map.report(0, 0, 1, "none");
  return exit_answered;
}

int run_convert(const Invocation& invocation) {
  const std::string file = required_output(invocation);
  const OpenedMap map{invocation};
  write_map(*map, file, invocation.options);
  map.report(0, 0, 1, "none");
  return exit_answered;
}

int run_index(const Invocation& invocation) {
  const std::string file = required_output(invocation);
  if (!lower_case(file).ends_with(".bwy")) fail("{}: an index is written to a .bwy file", file);
  const OpenedMap map{invocation};
  const Stopwatch stopwatch;
  ProgressBar bar;
  map->build_index(invocation.options, map.threads(), bar.callback());
  bar.erase();
  map.refuse_unread_options();
  map->save(file);
  map.report(stopwatch.seconds(), 0, thread_count(map.threads()), "index");
  return exit_answered;
}

}  // namespace

Command info_command() {
  return {.name = "info",
          .summary = "A map's kind, size, units, connected parts and repairs",
          .operand = "MAP",
          .operand_help = "A map file",
          .uses = for_loading | for_pictures,
          .options = {option::format, option::output, option::draw, option::stats},
          .examples = "  beeway info roads.gr\n  beeway info room.wkt --draw room.svg",
          .run = run_info};
}

Command convert_command() {
  return {.name = "convert",
          .summary = "Write a map in another format",
          .operand = "MAP",
          .operand_help = "A map file",
          .uses = for_loading | for_converting,
          .options = {{"output", "FILE", "The file to write, in the format of its extension"},
                      option::stats},
          .examples =
              "  beeway convert maze.png -o maze.geojson\n"
              "  beeway convert trails.csv -o trails.json",
          .run = run_convert};
}

Command index_command() {
  return {.name = "index",
          .summary = "Prepare a map once, so that every later query is far faster",
          .operand = "MAP",
          .operand_help = "A map file",
          .uses = for_loading | for_indexing,
          .options = {{"output", "FILE.bwy", "The file to write, which is a map for every command"},
                      option::threads,
                      option::stats},
          .examples =
              "  beeway index roads.gr -o roads.bwy\n"
              "  beeway route roads.bwy --from 1 --to 9000",
          .run = run_index};
}

}  // namespace beeway
