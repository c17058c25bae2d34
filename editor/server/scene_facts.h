// A scene in the form that the page paints.
#pragma once

#include "io/answer.h"
#include "io/picture/scene.h"

namespace beeway::editor {

[[nodiscard]] Facts scene_facts(const Scene& scene);

}  // namespace beeway::editor
