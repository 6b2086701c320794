#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "engine/learn/learner.hpp"

namespace plyscale::learning {

/// The models that a process has at hand, each loaded once. Threads may share it.
class ModelLibrary {
 public:
  /// Gives its hash, by which `model(hash=...)` now finds it.
  std::string add(std::shared_ptr<const Model> model);

  /// From now on `learner`, which is a spec with `games`, stands for that model in `game`.
  void assign(const std::string& game, const std::string& learner, const std::string& hash);

  /// Both of those, for a model that its own learner stands for.
  std::string add_checkpoint(std::shared_ptr<const Model> model);

  /// Of the model that a learner or `model(hash=...)` stands for. Empty if there is none yet.
  std::string hash_of(const std::string& game, const Spec& evaluation) const;

  /// Null if it has none with that hash.
  std::shared_ptr<const Model> find(const std::string& hash) const;
  std::vector<std::string> hashes() const;

  /// It must have the model. Throws as `load_model` does.
  LoadedModel loaded(const std::string& hash, const Rules& rules);

 private:
  struct Entry {
    std::shared_ptr<const Model> model;
    LoadedModel loaded;  ///< From its first use on.
  };

  mutable std::mutex mutex_;
  std::map<std::string, Entry> by_hash_;
  std::map<std::pair<std::string, std::string>, std::string> assigned_;  ///< By game and learner.
};

}  // namespace plyscale::learning
