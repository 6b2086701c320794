#pragma once

namespace plyscale {
class Catalog;
}

namespace plyscale::gdl {

/// Lets `uct`, in every variant, play every rule sheet.
void add_uct(Catalog& catalog);

}  // namespace plyscale::gdl
