plyscale_library(slurm quoting.cpp sbatch.cpp script.cpp site.cpp)
plyscale_group_sources(plyscale_slurm)
