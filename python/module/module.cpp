// `plyscale._engine`, which binds the engine alone. The package's classes are built on it.
#include "engine/base/error.hpp"
#include "engine/base/thread_stacks.hpp"
#include "python/module/binding.hpp"

namespace plyscale::python {
namespace {

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const BadInput& error) {
    set_python_error(error);
  } catch (const Failure& error) {
    set_python_error(error);
  }
}

}  // namespace
}  // namespace plyscale::python

PYBIND11_MODULE(_engine, module) {  // NOLINT: the macro's own code.
  using namespace plyscale::python;
  plyscale::give_threads_large_stacks();
  py::register_local_exception_translator(translate);
  module.attr("version") = PLYSCALE_VERSION;
  bind_states(module);
  bind_games(module);
  bind_agents(module);
  bind_batches(module);
}
