#include "slurm/sbatch.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace plyscale::slurm {
namespace {

/// Returns 0, or the cause of failure as an errno value.
int spawn(std::vector<std::string> command, int output, pid_t& process) {
  std::vector<char*> pointers;
  pointers.reserve(command.size() + 1);
  for (std::string& word : command) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  const int error =
      posix_spawnp(&process, pointers.front(), &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

/// `--parsable` prints `ID` or `ID;CLUSTER`. A site's wrapper may print other lines first.
std::string read_job_id(int input) {
  std::string line;
  for (char c = 0; ::read(input, &c, 1) == 1;) {
    if (c != '\n') {
      line += c;
      continue;
    }
    std::string id = line.substr(0, line.find(';'));
    if (!id.empty() && id.find_first_not_of("0123456789") == std::string::npos) return id;
    line.clear();
  }
  return "";
}

}  // namespace

Sbatch::Sbatch(const std::filesystem::path& script, std::vector<std::string> options) {
  options.insert(options.begin(), {"sbatch", "--parsable"});
  options.push_back(script);
  std::array<int, 2> pipe{};
  if (::pipe2(pipe.data(), O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category(), "pipe");
  const int error = spawn(std::move(options), pipe[1], process_);
  ::close(pipe[1]);
  job_id_ = read_job_id(pipe[0]);
  ::close(pipe[0]);
  if (error != 0) {
    throw std::runtime_error(
        fmt::format("cannot start sbatch: {}; submit from a login node of a Slurm "
                    "cluster",
                    std::strerror(error)));
  }
  if (job_id_.empty()) {
    throw std::runtime_error(
        fmt::format("sbatch did not queue {} (exit code {})", script.string(), wait()));
  }
}

int Sbatch::wait() {
  int status = 0;
  if (process_ > 0 && ::waitpid(std::exchange(process_, 0), &status, 0) > 0) {
    exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 1;
  }
  return exit_code_;
}

}  // namespace plyscale::slurm
