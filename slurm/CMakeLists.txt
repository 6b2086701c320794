plyscale_library(slurm command.cpp quoting.cpp script.cpp site.cpp)
plyscale_group_sources(plyscale_slurm)
