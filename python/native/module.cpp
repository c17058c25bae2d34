#include "app/kinds.h"
#include "beeway/error.h"
#include "bindings.h"

namespace beeway::python {
namespace {

// Messages name options as the command spells them: "--from-column" becomes "from_column=".
std::string with_keywords(std::string message) {
  for (std::size_t at = 0; (at = message.find("--", at)) != std::string::npos; ++at) {
    if (at > 0 && message[at - 1] != ' ') continue;
    const std::size_t end =
        std::min(message.find_first_not_of("abcdefghijklmnopqrstuvwxyz-", at), message.size());
    std::string name = message.substr(at + 2, end - at - 2);
    std::replace(name.begin(), name.end(), '-', '_');
    if (!name.empty()) message.replace(at, end - at, name == "as" ? "`as_`" : '`' + name + '`');
  }
  return message;
}

void translate_errors() {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Error& error) {
      const std::string message = with_keywords(error.what());
      const auto size = static_cast<Py_ssize_t>(message.size());
      const auto text = nb::steal(PyUnicode_DecodeUTF8(message.data(), size, "replace"));
      PyErr_SetObject(PyExc_ValueError, text.ptr());
    } catch (const nb::cast_error&) {
      PyErr_SetString(PyExc_TypeError, "a value has the wrong type");
    }
  });
}

nb::list option_table() {
  nb::list rows;
  for (const Kind& kind : kinds()) {
    for (const Option& option : kind.options) {
      const bool for_queries = (option.use & for_searches) != 0 && (option.use & for_loading) == 0;
      rows.append(
          nb::make_tuple(option.name, option.value, option.help, option.repeats, for_queries));
    }
  }
  return rows;
}

}  // namespace
}  // namespace beeway::python

NB_MODULE(_native, module) {
  using namespace beeway::python;
  translate_errors();
  module.attr("version") = BEEWAY_VERSION;
  module.def("option_table", option_table);
  MapClass map{module, "Map"};
  bind_queries(module, map);
  bind_batches(map);
  bind_files(module, map);
  bind_pictures(map);
  bind_grids(module, map);
  bind_graphs(module, map);
  bind_surfaces(module);
  bind_spiral(module);
}
