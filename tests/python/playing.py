import subprocess
import sys
import textwrap

from support import ROOT


def sheet(name):
    return f"gdl(file='{ROOT}/jobs/gdl/{name}')"


BOARDS = ["tictactoe", "connect4", "connect4(rows=9,cols=9)", "kalah", "mancala(pits=4)", "dara",
          "dara(rows=9,cols=8)", "othello", "othello(size=10)", "hex(size=5,swap=true)", "hex(size=13,swap=false)",
          "breakthrough", "breakthrough(rows=9,cols=9)", "go(size=5)", "go(size=11)", "chess"]  # fmt: skip
SHEETS = [sheet(name) for name in ("tictactoe.kif", "goofspiel.kif", "knights-tour.kif", "pig.hrf")]


def random_game(game, random):
    """Every state of one game."""
    state = game.start()
    yield state
    while not state.over:
        moves = [random.choice(state.legal_for(seat) or [None]) for seat in range(game.seats)]
        state = state.after(moves, random.choice(state.chance or [None]))
        yield state


def python(code, **options):
    """Runs code in an interpreter of its own."""
    command = [sys.executable, "-c", "import plyscale\n" + textwrap.dedent(code)]
    return subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
