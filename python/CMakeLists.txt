find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED CONFIG)

plyscale_sources(sources module/*.cpp)
Python_add_library(plyscale_module MODULE WITH_SOABI ${sources})
plyscale_group_sources(plyscale_module)
set(package ${CMAKE_CURRENT_BINARY_DIR}/plyscale)
set_target_properties(plyscale_module PROPERTIES OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY ${package}
                      CXX_VISIBILITY_PRESET hidden INSTALL_RPATH_USE_LINK_PATH ON)
target_compile_definitions(plyscale_module PRIVATE PLYSCALE_VERSION="${PROJECT_VERSION}")
target_link_libraries(plyscale_module PRIVATE plyscale::engine pybind11::headers)
target_link_options(plyscale_module PRIVATE LINKER:--exclude-libs,ALL)

# In the build folder, the package is made of links, so that an edit needs no build.
file(GLOB files CONFIGURE_DEPENDS plyscale/*.py plyscale/*.pyi plyscale/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(file IN LISTS files ITEMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/plyscale)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()
add_custom_target(python_package ALL DEPENDS plyscale_module plyscale)

# What a wheel holds.
install(TARGETS plyscale_module plyscale DESTINATION plyscale COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${files} DESTINATION plyscale COMPONENT python EXCLUDE_FROM_ALL)
