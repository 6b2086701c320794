// This machine and this program.
#pragma once

#include <string>
#include <string_view>

#include "runner/system/files.hpp"

namespace plyscale {

std::string host_name();

double peak_resident_bytes();

/// Seconds since 1970, UTC.
double unix_time();

/// Empty if the variable is not set.
std::string environment(const char* name);

fs::path own_program();

/// Lifts the soft limit on open files to the hard one.
void allow_many_open_files();

// Written by the build.
extern const std::string_view program_version;
extern const std::string_view program_commit;
extern const std::string_view program_compiler;

}  // namespace plyscale
