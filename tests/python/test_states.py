import copy
import pickle
from pathlib import Path
from random import Random

import numpy as np
import pytest
from playing import BOARDS, SHEETS, python, random_game, sheet
from support import ROOT, export, run, write_job

from plyscale import BadInput, Game


def count(state, depth):
    if depth == 0:
        return 1
    return sum(count(state.after(move), depth - 1) for move in state.legal)


@pytest.mark.parametrize(
    ("spec", "depth", "published"),
    [("chess", 3, 8902), ("othello", 5, 1396), ("breakthrough", 3, 11132)],
)
def test_published_counts_of_move_sequences(spec, depth, published):
    assert count(Game(spec).start(), depth) == published


@pytest.mark.parametrize("spec", ["tictactoe", sheet("tictactoe.kif")])
def test_a_set_of_states_has_the_5478_positions_of_tictactoe(spec):
    seen = layer = {Game(spec).start()}
    while layer:
        layer = {state.after(move) for state in layer for move in state.legal}
        seen = seen | layer
    assert (len(seen), sum(state.over for state in seen)) == (5478, 958)


@pytest.mark.parametrize("spec", BOARDS + SHEETS)
def test_actions_features_and_pickles_in_random_games(spec):
    game, random = Game(spec), Random(1)
    assert len(set(game.actions)) == len(game.actions)
    for _ in range(4):
        states = list(random_game(game, random))
        for state in states:
            for seat in range(game.seats):
                actions = state.legal_actions(seat)
                assert [game.actions[action] for action in actions] == state.legal_for(seat)
                assert np.flatnonzero(state.legal_mask(seat)).tolist() == sorted(actions)
            assert (state.features() < game.feature_sizes).all()
            assert state.over == (not state.legal) == (state.mover is None) == bool(state.scores)
        for state in (random.choice(states), states[-1]):
            again = pickle.loads(pickle.dumps(state))
            assert (again, hash(again), again.moves) == (state, hash(state), state.moves)
            assert (again.legal, again.fields, again.game) == (state.legal, state.fields, game)
        assert states[0] == game.start() != states[-1]


def test_the_numbering_is_fixed():
    assert Game("connect4").actions == tuple("1234567")
    assert Game("othello(size=4)").actions[::4] == ("a1", "a2", "a3", "a4", "pass")
    chess = Game("chess").actions
    assert (len(chess), chess[0], chess[-1]) == (1968, "a1b1", "h8g8")
    assert [move for move in chess if move.startswith("a7a8")] == [
        "a7a8",
        "a7a8n",
        "a7a8b",
        "a7a8r",
        "a7a8q",
    ]
    # 30 drops, and 98 slides that take nothing or a piece on one of the 28 other cells.
    assert len(Game("dara").actions) == 30 + 98 * 29


def test_the_features_are_from_the_movers_side():
    game = Game("connect4")
    board = game.state("4 4 3").features().reshape(game.board_shape)
    assert board[:3].tolist() == [
        [3, 3, 2, 2, 3, 3, 3],
        [0, 0, 3, 1, 0, 0, 0],
        [0, 0, 0, 3, 0, 0, 0],
    ]


def test_a_state_never_changes():
    state = Game("connect4").state("443")
    state.legal.clear(), state.moves.clear(), state.features().fill(9), state.after("1")
    assert (state.moves, len(state.legal), state.features().max()) == (["4", "4", "3"], 7, 3)
    assert copy.deepcopy(state) is state and copy.copy(state) == state
    with pytest.raises(AttributeError):
        state.over = True


def test_stored_matches_replay_to_their_scores():
    specs = ["kalah", "chess", *SHEETS]
    for nth, spec in enumerate(specs):
        job = f'games = "{spec}"\nagents = "random"\npairing = "self-play"\nmatches = 5'
        run("run", write_job(job), "-o", f"{nth}.h5")
        for row in export(f"{nth}.h5"):
            state = Game(spec).start()
            for ply in Game(spec).replay(row["moves"]).moves:
                state = state.after(ply)
            assert state.record == row["moves"]
            assert state.scores == pytest.approx(
                [float(row[f"score_{seat}"]) for seat in range(len(state.scores))]
            )


def test_a_position_from_a_fen_keeps_it():
    state = Game("chess").state("6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1").after("Ra8#")
    assert pickle.loads(pickle.dumps(state)).scores == [1, 0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_sheet_from_windows_is_the_same_game_and_its_pickle_needs_no_file(encoding):
    text = (ROOT / "jobs/gdl/tictactoe.kif").read_text()
    Path("a.kif").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    state = Game("gdl(file=a.kif)").start().after("(mark a 1)")
    assert state.game == Game(sheet("tictactoe.kif")) == Game.from_rules(text)
    Path("a.kif").unlink()
    found = python(
        "import pickle, sys; print(pickle.loads(bytes.fromhex(input())).moves)",
        input=pickle.dumps(state).hex(),
    )
    assert found.stdout == "['((mark a 1) noop)']\n"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Game("conect4"), 'did you mean "connect4"'),
        (lambda: Game("hex(size=5..7)"), "is a sweep"),
        (lambda: Game("gdl(file=none.kif)"), "cannot read none.kif"),
        (lambda: Game.from_rules("(role a", "mine"), "mine:1"),
        (lambda: Game("connect4").start().after("8"), "legal moves of seat 0 are 1 2 3 4 5 6 7"),
        (lambda: Game("connect4").start().after("4 4"), "is illegal"),
        (lambda: Game("connect4").start().after("4", chance="1"), "has no chance"),
        (lambda: Game("connect4").state("1212121").after("1"), "the game is over"),
        (lambda: Game("connect4").start().legal_mask(2), "there is no seat 2"),
        (lambda: (s := Game(sheet("goofspiel.kif")).start()).after(s.legal[0]), "a move for each"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(BadInput, match=message):
        mistake()


def test_a_number_is_not_taken_for_a_move():
    with pytest.raises(TypeError, match=r"game.actions\[n\]"):
        Game("connect4").start().after(4)


def test_games_and_agents_load_neither_mpi_nor_hdf5_nor_pandas():
    found = python("""
        plyscale.Agent("greedy").decide(plyscale.Game("connect4").start())
        print(open("/proc/self/maps").read())
    """)
    assert "_engine" in found.stdout
    assert not any(name in found.stdout for name in ("libmpi", "hdf5", "pandas"))
