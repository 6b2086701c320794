// What keeps the interpreter safe, whatever Python does with our objects.
#pragma once

#include <exception>
#include <functional>
#include <stop_token>
#include <string_view>

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace plyscale::python {

namespace py = pybind11;

PyObject* refuse_new(PyTypeObject* type, PyObject* arguments, PyObject* keywords);

/// A class whose objects only our functions make. Python could otherwise allocate one without
/// constructing it, or give it another class. Call `seal` once its members are defined.
///
/// Bind lambdas that take a reference, since a pointer to a member would be called on None too.
template <class Class>
py::class_<Class> closed_class(py::module_& module, const char* name, const char* doc) {
  const auto close = [](PyHeapTypeObject* type) { type->ht_type.tp_new = refuse_new; };
  return py::class_<Class>(module, name, doc, py::is_final(), py::custom_type_setup(close));
}

void seal(const py::object& type);

/// Lets other Python threads run during `work`, which must touch no Python object.
void without_gil(const std::function<void()>& work);

/// The same for long work, which Ctrl-C asks to stop.
void interruptibly(const std::function<void(const std::stop_token&)>& work);

/// With U+FFFD for whatever is not UTF-8.
py::str to_str(std::string_view text);

/// Raises the exception of the package that goes with it.
void set_python_error(const std::exception& error);

void warn(std::string_view text);

void bind_games(py::module_& module);
void bind_states(py::module_& module);
void bind_agents(py::module_& module);
void bind_batches(py::module_& module);

}  // namespace plyscale::python
