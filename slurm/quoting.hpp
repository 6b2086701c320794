// Users' text, kept as text.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace plyscale::slurm {

/// Throws BadSetting, about `what`, if `text` has a newline or another control character.
void check_one_line(std::string_view what, std::string_view text);

/// One word for a shell.
std::string for_shell(std::string_view text);
std::string for_shell(std::span<const std::string> command);

/// One word for an #SBATCH line, which no shell reads.
std::string for_directive(std::string_view text);

}  // namespace plyscale::slurm
