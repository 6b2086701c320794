#include "runner/catalog.hpp"
#include "runner/cli/cli.hpp"

int main(int argc, char** argv) {
  return plyscale::run_command_line(argc, argv, plyscale::standard_catalog());
}
