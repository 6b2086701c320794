#pragma once

namespace plyscale {

/// A human has no player: an Exhibition takes the moves from outside, and all else refuses one.
void add_human(class Catalog& catalog);

}  // namespace plyscale
