plyscale_library(slurm quoting.cpp sbatch.cpp script.cpp site.cpp)
