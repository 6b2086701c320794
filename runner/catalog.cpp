#include "runner/catalog.hpp"

namespace plyscale {

Catalog standard_catalog() {
  Catalog catalog = built_in_catalog();
  return catalog;
}

}  // namespace plyscale
