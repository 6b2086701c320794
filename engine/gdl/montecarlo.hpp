#pragma once

namespace plyscale {
class Catalog;
}

namespace plyscale::gdl {

/// Lets `montecarlo` play every rule sheet.
void add_montecarlo(Catalog& catalog);

}  // namespace plyscale::gdl
