#include "runner/cluster/model_courier.hpp"

#include "engine/learn/library.hpp"

namespace plyscale {

void ModelCourier::deliver_for(const Batch& batch, int rank) {
  const learning::ModelLibrary& library = plan_.catalog().models();
  for (const Piece& piece : batch.pieces) {
    const PlanRow pairing = piece.row();
    const std::string& game = plan_.tables().games[pairing.game].spec;
    for (const Spec& evaluation : plan_.learned_evaluations(pairing)) {
      const Name name(game, evaluation.text());
      if (!delivered_[rank].insert(name).second) continue;
      // Thousands of ranks may be waiting for one model.
      std::shared_ptr<std::string> bytes = in_flight_[name].lock();
      if (!bytes) {
        const auto model = library.find(library.hash_of(game, evaluation));
        in_flight_[name] = bytes =
            std::make_shared<std::string>(pack(Delivery{evaluation.text(), *model}));
      }
      network_.send_packed(rank, std::move(bytes));
    }
  }
}

}  // namespace plyscale
