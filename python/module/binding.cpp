#include "python/module/binding.hpp"

#include <chrono>
#include <exception>
#include <future>
#include <thread>

#include <unistd.h>

#include "engine/base/error.hpp"

namespace plyscale::python {

PyObject* refuse_new(PyTypeObject* type, PyObject* /*arguments*/, PyObject* /*keywords*/) {
  return PyErr_Format(PyExc_TypeError, "%s cannot be made directly; see plyscale.Game",
                      type->tp_name);
}

void seal(const py::object& type) {
  reinterpret_cast<PyTypeObject*>(type.ptr())->tp_flags |= Py_TPFLAGS_IMMUTABLETYPE;
}

void without_gil(const std::function<void()>& work) {
  std::exception_ptr error;
  PyThreadState* const thread = PyEval_SaveThread();
  try {
    work();
  } catch (...) {
    error = std::current_exception();
  }
  try {
    PyEval_RestoreThread(thread);
  } catch (...) {
    // Python is exiting, and unwinds this daemon thread, whose objects it has already freed.
    for (;;) ::pause();
  }
  if (error) std::rethrow_exception(error);
}

void interruptibly(const std::function<void(const std::stop_token&)>& work) {
  constexpr std::chrono::milliseconds between_looks(50);
  std::packaged_task<void(const std::stop_token&)> task(std::cref(work));
  std::future<void> outcome = task.get_future();
  std::jthread thread(std::move(task));
  for (bool is_done = false; !is_done;) {
    if (PyErr_CheckSignals() != 0) {
      thread.request_stop();
      without_gil([&] { thread.join(); });
      throw py::error_already_set();
    }
    without_gil([&] { is_done = outcome.wait_for(between_looks) == std::future_status::ready; });
  }
  outcome.get();
}

py::str to_str(std::string_view text) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
  PyObject* const made = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
  if (made == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(made);
}

void set_python_error(const std::exception& error) {
  const char* const name =
      dynamic_cast<const BadInput*>(&error) != nullptr ? "BadInput" : "Failure";
  PyErr_SetObject(py::module_::import("plyscale.errors").attr(name).ptr(),
                  to_str(error.what()).ptr());
}

void warn(std::string_view text) {
  constexpr int callers_level = 2;
  py::module_::import("warnings").attr("warn")(to_str(text), py::arg("stacklevel") = callers_level);
}

}  // namespace plyscale::python
