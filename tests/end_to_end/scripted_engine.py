"""An engine for tests: `scripted_engine.py chess|go|hex|othello [QUIRK...]`.

It speaks UCI or GTP, and appends each command to the file `heard`, after its process id.
"""

import os
import signal
import subprocess
import sys
import time

GAME, *QUIRKS = sys.argv[1:]
OPTIONS = """\
option name Threads type spin default 4 min 1 max 8
option name Skill Level type spin default 20 min -5 max 20
option name Play Style type combo default Normal var Normal var Very Risky
option name OwnBook type check default false
option name Book File type string default <empty>
option name Clear Hash type button
option name UCI_Chess960 type check default false
option name UCI_LimitStrength type check default false
option name UCI_Elo type spin default 1500 min 1000 max 2000"""
GTP_COMMANDS = "protocol_version list_commands boardsize clear_board komi play genmove level quit"


def say(text):
    sys.stdout.write((text + "\n").replace("\n", "\r\n" if "crlf" in QUIRKS else "\n"))
    sys.stdout.flush()


def note(text):
    with open("heard", "a") as file:
        file.write(f"{os.getpid()} {text}\n")


def commands():
    for line in sys.stdin:
        note(line.strip())
        if line.strip() == "quit" and "stubborn" not in QUIRKS:
            sys.exit()
        yield line.split()
    if "stubborn" in QUIRKS:
        time.sleep(1000)


def misbehave():
    """Comes in each search."""
    print("last words", file=sys.stderr, flush=True)
    if "slow" in QUIRKS:
        time.sleep(0.3)
    if "tidy" in QUIRKS:
        time.sleep(3)
    if "hang" in QUIRKS:
        time.sleep(1000)
    if "exit" in QUIRKS:
        sys.exit(3)
    if "segfault" in QUIRKS:
        os.kill(os.getpid(), signal.SIGSEGV)
    while "babble" in QUIRKS:
        say("info nodes 1")
    while "flood" in QUIRKS:
        sys.stdout.write("x" * 65536)
    if "verbose" in QUIRKS:
        say("info string " + "x" * 3_000_000 + "\ninfo currmove e2e4" * 20_000)


def speak_uci():
    plies = 0
    for command, *arguments in commands():
        if command == "uci":
            say(("" if "bare" in QUIRKS else OPTIONS) + "\nuciok")
            if "unregistered" in QUIRKS:
                say("registration checking\nregistration error")
        elif command == "isready":
            say("readyok")
        elif command == "position":
            plies = len(arguments) - arguments.index("moves") - 1 if "moves" in arguments else 0
        elif command == "go":
            misbehave()
            move = "0000" if "illegal" in QUIRKS else ["g1f3", "g8f6", "f3g1", "f6g8"][plies % 4]
            say(f"info depth 3 score cp 17 nodes 40 pv {move}\nbestmove {move} ponder a2a3")


class Board:
    """Plays the first legal cell. In Go it only passes, and in Othello it takes no pass."""

    def __init__(self, size):
        self.cells = [(col, row) for row in range(size) for col in range(size)]
        low, high = size // 2 - 1, size // 2
        centre = {(low, high): "b", (high, low): "b", (low, low): "w", (high, high): "w"}
        self.stones = centre if GAME == "othello" else {}

    def flips(self, colour, cell):
        for right, up in ((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y):
            run, at = [], (cell[0] + right, cell[1] + up)
            while self.stones.get(at, colour) != colour:
                run, at = [*run, at], (at[0] + right, at[1] + up)
            yield from run if at in self.stones else []

    def place(self, colour, cell):
        flipped = list(self.flips(colour, cell)) if GAME == "othello" else []
        if cell in self.stones or (GAME == "othello" and not flipped):
            return False
        self.stones |= dict.fromkeys([cell, *flipped], colour)
        return True

    def play(self, colour, move):
        if GAME == "go" or move == "pass":
            return GAME == "go"
        return self.place(colour, (ord(move[0]) - ord("a"), int(move[1:]) - 1))

    def generate(self, colour):
        if GAME == "go":
            return "PASS"
        if "swap" in QUIRKS and colour == "w" and list(self.stones.values()) == ["b"]:
            return "swap-pieces"
        col, row = next(cell for cell in self.cells if self.place(colour, cell))
        return f"{chr(ord('A') + col)}{row + 1}"


def speak_gtp():
    size, board = 0, Board(0)
    extras = [] if "timeless" in QUIRKS else ["time_settings", "time_left"]
    extras += ["set_random_seed"] * ("seeded" in QUIRKS)
    extras += ["kgs-genmove_cleanup"] * ("tidy" in QUIRKS)
    for command, *arguments in commands():
        answer = "="
        if command == "protocol_version":
            answer = "= 2"
        elif command == "list_commands" and "bare" not in QUIRKS:
            answer = "= " + "\n".join(GTP_COMMANDS.split() + extras)
        elif command == "boardsize":
            size = int(arguments[0])
        elif command == "clear_board":
            board = Board(size)
        elif command == "play":
            is_legal = board.play(arguments[0][0], arguments[1]) and "refuse" not in QUIRKS
            answer = "=" if is_legal else "? illegal move"
        elif command == "genmove":
            misbehave()
            scripted = [move for move in ("resign", "z99") if move in QUIRKS]
            answer = "= " + (scripted[0] if scripted else board.generate(arguments[0][0]))
        elif command == "kgs-genmove_cleanup":
            answer = "= a1"
        elif command not in ("komi", "level", *extras):
            answer = "? unknown command"
        say(answer + "\n")


if "banner" in QUIRKS:
    say("==========\n= Welcome =\n\nloading the option of your choice\n")
if "stubborn" in QUIRKS:
    note(f"child {subprocess.Popen(['sleep', '1000'], start_new_session=True).pid}")
if GAME == "chess":
    speak_uci()
else:
    speak_gtp()
