#include "opened_map.h"

#include <set>

#include "base/stopwatch.h"
#include "io/picture/scene.h"

namespace beeway {

OpenedMap::OpenedMap(const Invocation& invocation)
    : command_{invocation.command},
      options_{invocation.options},
      wants_stats_{options_.flag("stats")} {
  std::ignore = threads();
  const Stopwatch stopwatch;
  map_ = load_map(invocation.operands.at(0), options_, CommandFiles{options_});
  load_seconds_ = stopwatch.seconds();
}

std::vector<AnyPlace> OpenedMap::places(std::string_view option) const {
  std::vector<AnyPlace> given;
  for (const std::string& text : options_.texts(option)) {
    given.push_back(within(fmt::format("--{}", option), [&] { return map_->place(text); }));
  }
  return given;
}

unsigned OpenedMap::threads() const {
  return static_cast<unsigned>(options_.whole("threads", 1, 1024).value_or(0));
}

void OpenedMap::draw(Delivery& delivery, const Overlay& overlay, std::string caption) const {
  if (!delivery.wants_picture()) return;
  if (delivery.wants_model()) return delivery.draw_model(*map_, overlay);
  Scene scene = map_->draw(overlay, options_);
  if (scene.caption.empty()) scene.caption = std::move(caption);
  delivery.draw(scene);
}

void OpenedMap::refuse_unread_options() const {
  options_.refuse_unread(fmt::format("this {} command on {}", command_, map_->description()));
}

void OpenedMap::report(double query_seconds, std::size_t queries, unsigned threads,
                       std::string_view algorithm) const {
  const std::set<std::string> notes(options_.notes().begin(), options_.notes().end());
  for (const std::string& note : notes) fmt::print(stderr, "beeway: {}\n", printable(note));
  if (wants_stats_) print_stats({load_seconds_, query_seconds, queries, threads, algorithm});
}

}  // namespace beeway
