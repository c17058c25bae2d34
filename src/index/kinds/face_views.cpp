#include "index/kinds/face_views.h"

namespace beeway::indexing {

void FaceViews::arrange(std::size_t faces, std::span<const Loose> views) {
  std::vector<std::uint32_t> first(rows_a_face * faces + 1);
  for (const Loose& view : views) first[view.row] += 1 + view.row % rows_a_face;
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<std::uint32_t> words(first.back());
  for (const Loose& view : views) {
    const std::uint32_t size = 1 + view.row % rows_a_face;
    std::copy_n(view.words.begin(), size, words.begin() + (first[view.row] -= size));
  }
  first_ = std::move(first);
  words_ = PackedWords{words};
}

// The words are checked as they are used.
void FaceViews::archive(Archive& archive) {
  archive("first", first_);
  archive("words", words_);
  if (!exists()) return;
  archive.require_offsets(first_, first_.size() - 1, first_.back(), "first");
  archive.require(words_.holds(first_.back()), "words");
}

bool FaceViews::fits(const Mesh& mesh) const {
  return !exists() || first_.size() == rows_a_face * mesh.face_count() + 1;
}

}  // namespace beeway::indexing
