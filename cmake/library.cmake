add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
                    $<$<BOOL:${PLYSCALE_WERROR}>:-Werror>)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # It sees an overlap in the plainest std::string code.
  add_compile_options(-Wno-restrict)
endif()

# plyscale_sources(VARIABLE PATTERN...) finds source files, and puts those of one folder in a group.
function(plyscale_sources variable)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH folder)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# Compiles a target's small files in groups, since their headers cost more than they do.
function(plyscale_group_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PLYSCALE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# plyscale_library(NAME SOURCE...) makes and installs the target plyscale::NAME. Whatever it links
# must be in dependencies.cmake, but for headers that are wrapped in $<BUILD_INTERFACE:...>.
function(plyscale_library name)
  add_library(plyscale_${name} STATIC ${ARGN})
  add_library(plyscale::${name} ALIAS plyscale_${name})
  target_include_directories(plyscale_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_features(plyscale_${name} PUBLIC cxx_std_20)
  # A fused multiply-add rounds differently, and only some CPUs have one.
  target_compile_options(plyscale_${name} PUBLIC -ffp-contract=off)
  # Eigen would otherwise order the sums of a product by the size of the CPU's caches.
  target_compile_definitions(plyscale_${name} PRIVATE EIGEN_NO_CPUID)
  target_link_libraries(plyscale_${name} PUBLIC fmt::fmt)
  set_target_properties(plyscale_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS plyscale_${name} EXPORT plyscale-targets
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

# plyscale_cold_sources(NAME SOURCE...) adds to that library code whose speed no user could notice,
# and which full optimisation would take twice as long to build. It follows the library's links.
function(plyscale_cold_sources name)
  set(cold plyscale_${name}_cold)
  add_library(${cold} OBJECT ${ARGN})
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_LIBRARIES)
    get_property(value TARGET plyscale_${name} PROPERTY ${property})
    set_target_properties(${cold} PROPERTIES ${property} "${value}")
  endforeach()
  target_compile_options(${cold} PRIVATE -Og)
  plyscale_group_sources(${cold})
  target_sources(plyscale_${name} PRIVATE $<TARGET_OBJECTS:${cold}>)
endfunction()
