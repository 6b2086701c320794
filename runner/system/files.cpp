#include "runner/system/files.hpp"

#include <array>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <thread>

#include <fcntl.h>
#include <unistd.h>

#include "engine/base/encoding.hpp"
#include "engine/base/error.hpp"

namespace plyscale {

void fail_on(std::string_view verb, const fs::path& path) {
  const int cause = errno;
  throw Failure("cannot {} {}: {}{}", verb, path.string(), std::strerror(cause),
                cause == EMFILE ? "; raise the limit with `ulimit -n`" : "");
}

bool retry_if_stale(const std::function<bool()>& attempt) {
  constexpr int most_retries = 6;
  for (int retry = 0; !attempt(); ++retry) {
    if (errno != ESTALE || retry == most_retries) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1 << 2 * retry));
  }
  return true;
}

Descriptor::Descriptor(const fs::path& path, int flags)
    : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}

Descriptor::~Descriptor() {
  const int earlier_error = errno;
  if (number_ >= 0) ::close(number_);
  errno = earlier_error;
}

std::int64_t Descriptor::read_at(std::uint64_t offset, std::span<std::byte> bytes) const {
  std::int64_t done = 0;
  for (ssize_t got = 1; got > 0 && done < std::ssize(bytes); done += got) {
    got = ::pread(number_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (got < 0) return -1;
  }
  return done;
}

bool Descriptor::write_at(std::uint64_t offset, std::span<const std::byte> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t written =
        ::pwrite(number_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (written < 0) return false;
    done += written;
  }
  return true;
}

bool is_plain_file(const fs::path& path) {
  std::error_code unreachable;
  return fs::is_regular_file(path, unreachable);
}

fs::path link_target(fs::path path) {
  constexpr int most_links = 40;  // As in Linux.
  for (int link = 0; link < most_links && fs::is_symlink(path); ++link)
    path = fs::weakly_canonical(path.parent_path() / fs::read_symlink(path));
  return path;
}

bool is_hdf5(const fs::path& path) {
  std::string start(hdf5_signature.size(), '\0');
  const bool is_read = retry_if_stale([&] {
    const Descriptor file(path, O_RDONLY);
    return file && file.read_at(0, std::as_writable_bytes(std::span(start))) >= 0;
  });
  if (!is_read && errno != ENOENT) fail_on("read", path);
  return start == hdf5_signature;
}

std::string read_text(const fs::path& path, std::size_t most_bytes) {
  const Descriptor file(path, O_RDONLY);
  std::string text;
  std::array<char, 1 << 16> buffer{};
  for (ssize_t got = 1; got != 0; text.append(buffer.data(), got)) {
    got = file ? ::read(file.number(), buffer.data(), buffer.size()) : -1;
    if (got < 0) {
      const char* const cause = std::strerror(errno);
      throw BadInput("cannot read {}: {}", path.string(), cause);
    }
    if (text.size() + got > most_bytes) {
      throw BadInput("{} is larger than {} MiB, which is the limit", path.string(),
                     most_bytes >> 20);
    }
  }
  return as_text(std::move(text), path);
}

void write_text(const fs::path& path, std::string_view text) {
  Draft draft(draft_beside(path));
  const Descriptor file(draft.path(), O_WRONLY | O_CREAT | O_TRUNC);
  if (!file || !file.write_at(0, std::as_bytes(std::span(text)))) fail_on("write", path);
  draft.publish(path);
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw Failure("cannot create {}: {}", path.string(), error.message());
}

fs::path draft_beside(const fs::path& target) {
  return fmt::format("{}.{}.tmp", target.string(), ::getpid());
}

Draft::~Draft() {
  std::error_code ignored;
  fs::remove(path_, ignored);
}

void Draft::publish(const fs::path& target) {
  const Descriptor file(path_, O_RDONLY);
  if (!file || ::fsync(file.number()) != 0) fail_on("write", path_);
  std::error_code absent;
  if (const auto old = fs::status(target, absent); !absent) {
    fs::permissions(path_, old.permissions(), absent);
  }
  if (::rename(path_.c_str(), target.c_str()) != 0) fail_on("write", target);
  // Some file systems cannot sync a folder, and there is nothing more to do on those.
  if (const Descriptor folder{fs::absolute(target).parent_path(), O_RDONLY})
    ::fsync(folder.number());
}

}  // namespace plyscale
