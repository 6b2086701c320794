#include "engine/learn/library.hpp"

namespace plyscale::learning {

std::string ModelLibrary::add(std::shared_ptr<const Model> model) {
  std::string hash = model->hash();
  const std::scoped_lock lock(mutex_);
  by_hash_.try_emplace(hash, Entry{std::move(model)});
  return hash;
}

void ModelLibrary::assign(const std::string& game, const std::string& learner,
                          const std::string& hash) {
  const std::scoped_lock lock(mutex_);
  assigned_[{game, learner}] = hash;
}

std::string ModelLibrary::add_checkpoint(std::shared_ptr<const Model> model) {
  const std::pair name(model->game, model->learner);
  std::string hash = add(std::move(model));
  assign(name.first, name.second, hash);
  return hash;
}

std::string ModelLibrary::hash_of(const std::string& game, const Spec& evaluation) const {
  const std::scoped_lock lock(mutex_);
  if (evaluation.has("hash"))
    return by_hash_.contains(evaluation.word("hash")) ? evaluation.word("hash") : "";
  const auto found = assigned_.find({game, evaluation.text()});
  return found == assigned_.end() ? "" : found->second;
}

std::shared_ptr<const Model> ModelLibrary::find(const std::string& hash) const {
  const std::scoped_lock lock(mutex_);
  const auto found = by_hash_.find(hash);
  return found == by_hash_.end() ? nullptr : found->second.model;
}

std::vector<std::string> ModelLibrary::hashes() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> all;
  all.reserve(by_hash_.size());
  for (const auto& [hash, entry] : by_hash_) all.push_back(hash);
  return all;
}

LoadedModel ModelLibrary::loaded(const std::string& hash, const Rules& rules) {
  const std::scoped_lock lock(mutex_);
  Entry& entry = by_hash_.at(hash);
  if (!entry.loaded || entry.model->game != rules.spec().text())
    entry.loaded = load_model(entry.model, rules);
  return entry.loaded;
}

}  // namespace plyscale::learning
