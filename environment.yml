# All that builds, runs and tests plyscale, without root. See docs/installing.md.
name: plyscale
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binutils
  - c-compiler
  - cxx-compiler
  - ccache
  - cmake
  - ninja
  - pkg-config
  - openmpi=5
  - hdf5=2.*=nompi*
  - fmt=12
  - eigen=5
  - cli11
  - isa-l
  - libboost-devel
  - libhwy
  - libiconv
  - libutf8proc
  - nlohmann_json
  - pango
  - tbb-devel
  - tomlplusplus
  # pkg-config looks for these three on behalf of Pango, whose package leaves them out.
  - expat
  - glib
  - zlib
  # For the Python package.
  - numpy
  - pandas
  - pip
  - pybind11
  - tomli-w
  # For the tests.
  - benchmark
  - gmock
  - groff
  - gtest
  - rapidcheck
  - h5py
  - ipython
  - matplotlib-base
  - pillow
  - pytest
  - scipy
  - shellcheck
  # For `./dev lint`.
  - clang-22
  - clang-tools=22
  - git
  - mypy
  - ruff
