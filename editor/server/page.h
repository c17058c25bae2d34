// The files of the page, which the build bundles and embeds.
#pragma once

#include <string_view>

namespace beeway::editor {

extern const std::string_view index_html;
extern const std::string_view main_js;
extern const std::string_view style_css;

}  // namespace beeway::editor
