import json
import sys
from pathlib import Path

import pytest
from playing import sheet
from support import run

import plyscale

NOISY = """
import ctypes, os, subprocess, sys
print("a banner", flush=True)
import plyscale
print("4")
os.write(1, b"half a line")

def play(state, turn):
    print("thinking", flush=True)
    print("more", file=sys.__stdout__, flush=True)
    ctypes.CDLL(None).puts(b"from C")
    subprocess.run(["echo", "from a child"])
    assert state.legal_for(turn.seat) == turn.legal and turn.options == {"care": 2}
    return turn.legal[turn.seed % len(turn.legal)]

plyscale.serve(play)
"""


def bot(code, options=""):
    Path("bot.py").write_text(code)
    return f"external(command='{sys.executable} bot.py',startup=60000{options})"


def test_a_noisy_agent_gets_the_real_state_of_any_game():
    Path("book.epd").write_text("6k1/5ppp/8/8/8/8/8/R3K3 b Q -\n4k3/8/8/8/8/8/4P3/4K3 w - -\n")
    agents = [bot(NOISY, ",care=2"), "random"]
    job = {"agents": agents, "matches": 4, "experiment": [
        {"games": ["connect4", *map(sheet, ["tictactoe.kif", "goofspiel.kif", "pig.hrf"])], "opening_plies": 1},
        {"games": "chess", "opening_book": "book.epd", "adjudicate": {"max_plies": 12}},
    ]}  # fmt: skip
    matches = plyscale.run(job, "a.h5").matches
    assert len(matches) == 20 and matches[["faults_0", "faults_1"]].sum().sum() == 0


def test_a_search_in_the_state_finds_the_win_and_reports_on_itself():
    code = """
import math, plyscale
def play(state, turn):
    move = next(move for move in state.legal if state.after(move).over)
    return plyscale.Decision(move, value=math.inf, depth=1, nodes=7)
plyscale.serve(play)
"""
    found = json.loads(run("search", "connect4", bot(code), "--moves", "525252").stdout)
    assert (found["move"], found["value"], found["depth"], found["nodes"]) == ("5", 1e300, 1, 7)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("3", "must return a move as text"),
        ('"9"', "legal moves were"),
    ],
)
def test_the_agents_mistakes_are_shown(body, message):
    agent = bot(f"import plyscale\nplyscale.serve(lambda state, turn: {body})")
    assert message in run("search", "connect4", agent, code=1).stderr


def test_a_banner_without_the_ready_line_is_still_a_fault():
    agent = bot("import time\nprint('hello', flush=True)\ntime.sleep(2)\ninput()\nprint(4)")
    assert '"hello" before it had read' in run("search", "connect4", agent, code=1).stderr
