"""A Connect Four agent. With probability `care` it extends or blocks the longest line."""

import json
import random
import sys


def longest_line(board: list[list[int]], col: int, seat: int) -> int:
    row = sum(cells[col] >= 0 for cells in board)
    own = {(r, c) for r, cells in enumerate(board) for c, who in enumerate(cells) if who == seat}

    def reach(up: int, right: int) -> int:
        return next(n for n in range(1, 10) if (row + n * up, col + n * right) not in own)

    return max(reach(u, r) + reach(-u, -r) - 1 for u, r in [(0, 1), (1, 0), (1, 1), (1, -1)])


for line in sys.stdin:
    turn = json.loads(line)
    board, me = turn["state"]["board"], turn["seat"]
    random.seed(turn["seed"])
    is_careful = random.random() < turn["options"].get("care", 1)
    worth = {}
    for move in turn["legal"]:
        mine, theirs = (longest_line(board, int(move) - 1, seat) for seat in (me, 1 - me))
        worth[move] = is_careful * max(2 * min(mine, 4), 2 * min(theirs, 4) - 1) + random.random()
    print(max(worth, key=worth.__getitem__), flush=True)
