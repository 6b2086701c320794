"""The Python package's figures in docs/python.md. `./dev bench python` runs this on one core."""

import random
import resource
import sys
import time

import plyscale


def single_states():
    start, moves = plyscale.Game("connect4").start(), 0
    for _ in range(50_000):
        state = start
        while not state.over:
            state = state.after(random.choice(state.legal))
        moves += state.plies
    return moves


def batch_loop(*also):
    batch = plyscale.Batch("connect4", 4096, threads=1)
    for _ in range(5000):
        for method in also:
            method(batch)
        batch.step(batch.random_actions())
        batch.restart()
    return 5000 * len(batch)


def show_rate(name, work):
    rates = []
    for _ in range(3):
        start = time.perf_counter()
        rates.append(work() / (time.perf_counter() - start))
    print(f"{name}: {sorted(rates)[1]:,.0f} moves/s", flush=True)


if len(sys.argv) > 1:
    began = time.perf_counter()
    frame = plyscale.load(sys.argv[1]).read_matches(moves=False)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"a frame of {frame.shape}: {time.perf_counter() - began:.1f} s, {peak / 1024:.0f} MiB")
else:
    show_rate("single states", single_states)
    show_rate("batch", batch_loop)
    show_rate("batch, with masks", lambda: batch_loop(plyscale.Batch.legal_mask))
    show_rate(
        "batch, with masks and features",
        lambda: batch_loop(plyscale.Batch.legal_mask, plyscale.Batch.features),
    )
