# Writes the bundled page as the constants that server/page.h declares.
set(code "#include \"server/page.h\"\nusing namespace std::literals;\n")
foreach(file IN ITEMS index.html main.js style.css)
  file(READ "${bundle}/${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(MAKE_C_IDENTIFIER "${file}" name)
  string(APPEND code "constinit const std::string_view beeway::editor::${name} = \"${bytes}\"sv;\n")
endforeach()
file(WRITE "${bundle}/files.cpp" "${code}")
