#include "runner/job/site.hpp"

namespace plyscale {

slurm::Site site_of(const Node& table) {
  slurm::Site site;
  for (const Node& entry : table.entries(slurm::Site::keys())) {
    const bool is_list = entry.key == "modules" || entry.key == "options";
    for (const Node& value : is_list ? entry.items() : std::span(&entry, 1)) {
      try {
        site.set(entry.key, value.text());
      } catch (const slurm::BadSetting& error) {
        value.refuse(error.what());
      }
    }
  }
  return site;
}

}  // namespace plyscale
