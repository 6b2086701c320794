find_package(Eigen3 REQUIRED NO_MODULE)

plyscale_sources(sources *.cpp)
plyscale_library(engine ${sources})
plyscale_group_sources(plyscale_engine)
# These include themselves again for each of Highway's targets.
file(GLOB_RECURSE apart games/*playouts.cpp gdl/*lanes.cpp learn/*kernels.cpp)
set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(plyscale_engine PRIVATE hwy::hwy Iconv::Iconv TBB::tbb
                      "$<BUILD_INTERFACE:Boost::headers;Eigen3::Eigen>")
# Python's module links it too. Without the option, g++ would then inline no exported function.
set_target_properties(plyscale_engine PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(plyscale_engine PRIVATE -fno-semantic-interposition)
# Eigen is slow to compile, and only this file has it.
set_source_files_properties(learn/net/backpropagation.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Otherwise g++ copies the table of Highway 1.0's Compress to the stack at each call.
set_source_files_properties(games/sowing/kalah_playouts.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fmerge-all-constants>)
# With errno, every sqrt has a branch.
target_compile_options(plyscale_engine PUBLIC -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  # Every x86-64 CPU since 2008 has it, and bitboards live on it.
  target_compile_options(plyscale_engine PUBLIC -mpopcnt)
endif()
# Its vectors may be wider than a target's own, but no call passes one between targets.
set_source_files_properties(gdl/ground/lanes.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)
