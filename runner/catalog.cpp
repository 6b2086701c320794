#include "runner/catalog.hpp"

#include "runner/remote/external_agent.hpp"
#include "runner/remote/ggp/agent.hpp"

namespace plyscale {

Catalog standard_catalog() {
  Catalog catalog = built_in_catalog();
  add_external_agent(catalog);
  ggp::add_agent(catalog);
  return catalog;
}

}  // namespace plyscale
