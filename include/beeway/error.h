/// The one error that beeway throws for bad input. Having no route is a status, never an error.
///
///     try {
///       const auto map = beeway::load_graph("roads.csv");
///     } catch (const beeway::Error& error) {
///       std::puts(error.what());  // roads.csv: line 7: the weight -2 is negative
///     }
#pragma once

#include <stdexcept>

namespace beeway {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace beeway
