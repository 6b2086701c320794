file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
plyscale_test(learn_test SOURCES ${sources} LIBRARIES plyscale::engine hwy::hwy)
target_compile_definitions(learn_test PRIVATE PLYSCALE_SOURCE="${PROJECT_SOURCE_DIR}")
