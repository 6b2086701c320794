add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
                    $<$<BOOL:${PLYSCALE_WERROR}>:-Werror>)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # It sees an overlap in the plainest std::string code.
  add_compile_options(-Wno-restrict)
endif()

# Compiles a target's small files in groups, since their headers cost more than they do.
function(plyscale_group_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PLYSCALE_UNITY} UNITY_BUILD_BATCH_SIZE 8)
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
  target_link_libraries(plyscale_${name} PUBLIC fmt::fmt)
  set_target_properties(plyscale_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS plyscale_${name} EXPORT plyscale-targets
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()
