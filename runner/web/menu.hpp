#pragma once

#include <string>
#include <vector>

#include "engine/core/setting.hpp"
#include "runner/web/fields.hpp"

namespace plyscale::web {

/// A series of matches that has been asked for, and is within the limits.
struct SeriesOrder {
  Setting setting;
  std::vector<Spec> agents;  ///< By seat, in the first match.
  int matches = 1;
  /// The ways of sitting that the agents go through, each a seat further on, at every index.
  int seatings = 1;
  double bytes = 0;  ///< A guess at the agents' memory.

  int seat_of(int agent, int match) const {
    return (agent + match % seatings) % static_cast<int>(agents.size());
  }
  std::vector<Spec> seated(int match) const;
};

/// What requests may have played. This is where their text becomes specs, and none of those reads a
/// file or reaches outside the process.
class Menu {
 public:
  Menu(const Catalog& catalog, std::vector<Setting> sheets, double move_seconds);

  /// The games, agents and evaluations with their parameters, each game's terms, and the limits.
  Json to_json() const;

  // These throw BadInput.
  Setting game(const std::string& text) const;
  SeriesOrder order(const Json& fields) const;

  /// What was typed in a field of the form, as a spec writes it. `group` is `games`, `agents`,
  /// `evaluations` or `series`, and `kind` names a declaration in it.
  std::string value(const std::string& group, const std::string& kind, const std::string& name,
                    const std::string& typed) const;

 private:
  /// With the page's limits as their parameters' bounds.
  std::vector<Declaration> offered(const std::string& group) const;
  std::vector<Declaration> offered_evaluations() const;
  bool is_withheld(const std::string& evaluation) const;
  Spec agent(const std::string& text) const;
  double bytes_of(const Spec& agent, GameSize size) const;

  const Catalog& catalog_;
  std::vector<Setting> sheets_;
  double move_seconds_;
};

}  // namespace plyscale::web
