plyscale_test(slurm_test SOURCES script_test.cpp LIBRARIES plyscale::slurm)
