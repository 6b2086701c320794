# `cpack` in the build folder makes a Debian package of all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The plyscale authors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_PACKAGE_DESCRIPTION "\
Plays the matches that a short job file names, on one machine or under MPI
and Slurm, into one HDF5 file. Its report tells which agent is stronger, by
how much, and what each further ply or doubling of time buys.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_policy.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# `run --ranks` starts mpirun, and figures are set in Liberation Sans.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openmpi-bin, fonts-liberation")
# The example agent is a Python program.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3)
# For `submit`, and then for find_package(plyscale).
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client
       cmake g++ make pkg-config libfmt-dev libhdf5-dev libhwy-dev libisal-dev libopenmpi-dev
       libpango1.0-dev libtbb-dev libtomlplusplus-dev libutf8proc-dev)
include(CPack)
