#pragma once

namespace plyscale {
class Catalog;
}

namespace plyscale::gdl {

/// Lets the searches for two seats play sheets of two roles, of which at most one has a choice in
/// any state.
void add_turn_taking_agents(Catalog& catalog);

}  // namespace plyscale::gdl
