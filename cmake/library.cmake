add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
                    $<$<BOOL:${PLYSCALE_WERROR}>:-Werror>)

# plyscale_library(NAME SOURCE...) makes the target plyscale::NAME.
function(plyscale_library name)
  add_library(plyscale_${name} STATIC ${ARGN})
  add_library(plyscale::${name} ALIAS plyscale_${name})
  target_include_directories(plyscale_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_features(plyscale_${name} PUBLIC cxx_std_20)
  # A fused multiply-add rounds differently, and only some CPUs have one.
  target_compile_options(plyscale_${name} PUBLIC -ffp-contract=off)
  target_link_libraries(plyscale_${name} PUBLIC fmt::fmt)
endfunction()
