# The libraries that plyscale links. The build reads this file, and so does the installed package.
# Each defines plyscale_find, which takes the arguments of find_package.
set(MPI_CXX_SKIP_MPICXX ON)
plyscale_find(MPI COMPONENTS CXX)
plyscale_find(HDF5 1.10.7 COMPONENTS C)
plyscale_find(fmt)
plyscale_find(hwy)
plyscale_find(Iconv)
plyscale_find(TBB)
plyscale_find(tomlplusplus)
plyscale_find(PkgConfig)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(pangocairo REQUIRED IMPORTED_TARGET pangocairo)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
