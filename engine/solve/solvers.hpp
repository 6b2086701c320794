// The solvers that come with plyscale. Each also lets `perfect` play its game.
#pragma once

namespace plyscale {

class Catalog;

void add_tictactoe_solver(Catalog& catalog);
void add_connect4_solvers(Catalog& catalog);
void add_sowing_solvers(Catalog& catalog);

}  // namespace plyscale
