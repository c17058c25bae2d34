#include "server/session.h"

#include "app/kinds.h"
#include "base/stopwatch.h"
#include "io/text.h"
#include "server/honeycomb.h"
#include "server/loaded_map.h"

namespace beeway::editor {
namespace {

// Enough for a few tabs. A page whose map has gone sends it again.
constexpr std::size_t most_loaded_maps = 8;

Value option_table() {
  std::vector<Value> rows;
  for (const Kind& kind : kinds()) {
    for (const Option& option : kind.options) {
      if ((option.use & option_uses) == 0) continue;
      rows.emplace_back(Facts{{"group", kind.title},
                              {"name", option.name},
                              {"value", option.value},
                              {"help", option.help},
                              {"repeats", option.repeats},
                              {"namesFile", names_file(option)}});
    }
  }
  return rows;
}

}  // namespace

Session::Session(const Settings& settings) : options_{settings.options} {
  if (settings.file) file_.emplace(*settings.file);
}

std::string Session::answer(std::string_view verb, const Request& request) {
  if (verb == "session") return describe();
  if (verb == "load") return load(request);
  if (verb == "read") return read(request);
  if (verb == "stamp") return reply({{"stamp", file().stamp()}});
  if (verb == "save")
    return reply({{"stamp", file().save(request.bytes(), request.text("stamp"))}});
  if (verb == "honeycomb") return honeycomb_cells(request);
  if (verb == "spiral") return honeycomb_route(request);

  static const std::map<std::string_view, std::string (LoadedMap::*)(const Request&)> questions{
      {"route", &LoadedMap::route},     {"explore", &LoadedMap::explore},
      {"reach", &LoadedMap::reach},     {"locate", &LoadedMap::locate},
      {"scene", &LoadedMap::scene},     {"mesh", &LoadedMap::mesh},
      {"picture", &LoadedMap::picture}, {"convert", &LoadedMap::convert}};
  const auto question = questions.find(verb);
  if (question == questions.end()) throw Refusal{404, "there is no such request"};
  return std::invoke(question->second, loaded(request), request);
}

std::string Session::describe() const {
  std::vector<Value> given;
  options_.for_each_value([&](std::string_view name, std::string_view value) {
    given.push_back(list_of(std::array{name, value}));
  });
  Facts facts{
      {"options", given}, {"table", option_table()}, {"extensions", list_of(map_extensions())}};
  if (file_) {
    facts.push_back({"file", Facts{{"name", file_->path().filename().string()},
                                   {"typed", file_->path().string()},
                                   {"path", std::filesystem::absolute(file_->path()).string()}}});
  }
  return reply(std::move(facts));
}

std::string Session::read(const Request& request) {
  const auto check_size = [&](std::uintmax_t size) {
    if (static_cast<double>(size) > request.number("most")) fail("it is too large");
  };
  check_size(std::filesystem::file_size(file().path()));
  std::string bytes = file().read(file().path());
  check_size(bytes.size());
  return bytes;
}

std::string Session::load(const Request& request) {
  const Options options = request.options(options_);
  const Stopwatch stopwatch;
  std::unique_ptr<AnyMap> map;
  if (request.find("files")) {
    const Uploads uploads{request, request.flag("given") ? &file() : nullptr};
    map = load_map(uploads.map_path(), options, uploads);
  } else {
    map = load_map(file().path(), options, file());
  }
  const auto entry = std::make_shared<LoadedMap>(std::move(map), options);
  Facts facts{{"seconds", stopwatch.seconds()},
              {"info", entry->map().info()},
              {"notes", list_of(entry->notes())},
              {"dimensions", entry->map().dimensions()},
              {"crs", entry->map().crs()}};

  const std::scoped_lock lock{mutex_};
  if (request.find("replaces")) maps_.erase(as_whole(request.json("replaces"), "replaces"));
  if (maps_.size() == most_loaded_maps) maps_.erase(maps_.begin());
  maps_[++loads_] = entry;
  facts.push_back({"map", loads_});
  return reply(std::move(facts), entry->map());
}

std::shared_ptr<LoadedMap> Session::loaded(const Request& request) {
  const std::scoped_lock lock{mutex_};
  const auto found = maps_.find(as_whole(request.json("map"), "map"));
  if (found == maps_.end()) throw Refusal{410, "that map is no longer loaded"};
  return found->second;
}

GivenFile& Session::file() {
  if (!file_) fail("the editor was started without a file");
  return *file_;
}

}  // namespace beeway::editor
