#include "runner/store/model_file.hpp"

#include <algorithm>
#include <set>

#include "engine/learn/evaluations.hpp"
#include "runner/store/segments.hpp"
#include "runner/system/wording.hpp"

namespace plyscale {
namespace {

/// Without its segments, so that a copy of the file means the same.
Results open_models(const fs::path& file) {
  Results results;
  if (fs::exists(file)) results.add(FileReader(StableFile(file)));
  if (!results.model_hashes().empty()) return results;
  if (!segments_of(file).empty()) {
    throw BadInput(
        "{0} has no model yet; let its training finish, and start it again if it was stopped",
        file.string());
  }
  throw BadInput("{} {}; `plyscale train` makes one", file.string(),
                 fs::exists(file) ? "holds no model" : "is not there, so it holds no model");
}

std::string listing_of(const Results& results) {
  constexpr std::size_t most_listed = 20;
  std::string text;
  std::size_t listed = 0;
  for (const std::string& hash : results.model_hashes()) {
    if (listed++ == most_listed) return text + "\n  and more, which /checkpoints lists";
    const auto& rows = results.tables().checkpoints;
    const auto row = std::ranges::find(rows, hash, &CheckpointRow::model);
    text += "\n  " + printable(row == rows.end()
                                   ? hash
                                   : fmt::format("{}  {} in {}", hash, row->learner, row->game));
  }
  return text;
}

/// The only model, or the furthest checkpoint of the only training. Else empty.
std::string usual_model(const Results& results) {
  const std::vector<std::string> hashes = results.model_hashes();
  if (hashes.size() == 1) return hashes.front();
  std::vector<CheckpointRow> trained = results.tables().checkpoints;
  std::erase_if(trained, [](const CheckpointRow& row) { return row.model.empty(); });
  std::set<std::pair<std::string, std::string>> trainings;
  for (const CheckpointRow& row : trained) trainings.emplace(row.game, training_of(row.learner));
  if (trainings.size() != 1 || trained.size() != hashes.size()) return "";
  return std::ranges::max(trained, {}, [](const auto& row) { return games_of(row.learner); }).model;
}

/// The hash that is `wanted`, or else the usual one. A spec has named the file as `written`.
std::string chosen_model(const Results& results, const fs::path& file, const std::string& written,
                         const std::string& wanted) {
  std::string hash = wanted.empty() ? usual_model(results) : wanted;
  if (hash.empty()) {
    throw BadInput("{} holds several models; choose one, as in model(file={},hash=...):{}",
                   file.string(), spell_value(written), listing_of(results));
  }
  if (!results.has_model(hash))
    throw BadInput("{} has no model {}; it holds:{}", file.string(), hash, listing_of(results));
  return hash;
}

}  // namespace

std::shared_ptr<const learning::Model> read_model_file(const fs::path& file,
                                                       const std::string& hash) {
  const Results results = open_models(file);
  return results.read_model(chosen_model(results, file, file.string(), hash));
}

Spec with_model_loaded(const Spec& agent, const Catalog& catalog, const LocateFile& locate) {
  const Spec* const model = learning::stored_model_of(agent);
  if (model == nullptr || !model->has("file")) return agent;
  const std::string& written = model->word("file");
  const fs::path file = locate ? locate(written) : fs::path(written);
  const Results results = open_models(file);
  const std::string hash =
      chosen_model(results, file, written, model->has("hash") ? model->word("hash") : "");
  if (!catalog.models().find(hash)) catalog.models().add(results.read_model(hash));
  return learning::with_model(agent, hash, catalog);
}

std::string spec_of_stored_model(const fs::path& file, const CheckpointRow& checkpoint) {
  const Results results = open_models(file);
  const std::string hash = results.model_of(checkpoint.game, checkpoint.learner);
  results.read_model(hash);  // Which refuses a damaged one.
  return fmt::format("model(file={}{})", spell_value(file.string()),
                     hash == usual_model(results) ? "" : ",hash=" + hash);
}

void load_models(const fs::path& file, const Catalog& catalog) {
  const Results results = open_models(file);
  for (const std::string& hash : results.model_hashes())
    catalog.models().add(results.read_model(hash));
}

void load_stored_model(const Spec& evaluation, const std::string& game, const Results& stored,
                       const Catalog& catalog) {
  const std::string hash =
      evaluation.has("hash") ? evaluation.word("hash") : stored.model_of(game, evaluation.text());
  if (!stored.has_model(hash)) return;
  if (!catalog.models().find(hash)) catalog.models().add(stored.read_model(hash));
  catalog.models().assign(game, evaluation.text(), hash);
}

}  // namespace plyscale
