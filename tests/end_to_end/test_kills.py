"""SIGKILL at random moments. PLYSCALE_KILLS sets how many; the moments are seeded, the timing is not."""

import collections
import os
import random
import shutil
import signal
import time
from pathlib import Path

import pytest
from support import (
    IS_MPICH,
    MPIRUN,
    Background,
    cheap_job,
    digest_of,
    run,
    segments,
    send,
    stored,
    write_job,
)

KILLS = int(os.environ.get("PLYSCALE_KILLS", "12"))
SEED = int(os.environ.get("PLYSCALE_SEED", "1"))
JOB = """
games = ["connect4", "kalah"]
agents = ["random", "greedy", "alphabeta(depth=3,threads=2)"]
pairing = "ladder"
opening_plies = 2
matches = {}
"""
LEARNERS = """
games = "connect4(rows=5,cols=5)"
agents = ["greedy(eval=ntuple(games={}))", "greedy(eval=net(games={},width=8))"]
opponents = "random"
pairing = "gauntlet"
matches = 4
"""


def plain_job(size):
    return JOB.format(1000 * size)


def learning_job(size):
    return LEARNERS.format(*([step * n for n in range(1, size + 1)] for step in (500, 20)))


def writers_job(size):
    return cheap_job(1_100_000 * size)


def is_writing():
    return any(Path("job.h5.parts").glob("*.tmp"))


def wait_for(moment, running, chance):
    arrived = {
        "start": lambda: True,
        "play": lambda: "playing" in running.stderr(),
        "commit": is_writing,
        "fold": lambda: "played" in running.stderr() and is_writing(),
    }[moment]
    while running.process.poll() is None and not arrived():
        time.sleep(0.0005)
    time.sleep(
        chance.uniform(0, {"start": 0.3, "play": 0.1, "commit": 0.004, "fold": 0.02}[moment])
    )


def kill_once(job, least_ranks, chance):
    """Returns the moment of the kill, or None if the run was over first."""
    ranks = chance.randint(least_ranks, 3)
    at_once = [] if IS_MPICH else ["--mca", "odls_base_sigkill_timeout", 0]
    launcher = [*MPIRUN, "-n", ranks, *at_once] if ranks else []
    running = Background("run", job, "--threads", chance.randint(1, 2), launcher=launcher)
    moment = chance.choice(["start", "play", "commit", "fold"])
    wait_for(moment, running, chance)
    victims = running.ranks()
    if running.process.poll() is not None:
        return None
    if len(victims) > 1 and chance.random() < 0.5:
        send(chance.choice(sorted(victims.values())), signal.SIGKILL)
        running.wait()
        return f"one rank in {moment}"
    running.kill_all()
    return f"whole run in {moment}"


@pytest.mark.parametrize(
    ("job_of", "share", "sizes", "least_ranks"),
    [(plain_job, 0.7, 10, 0), (learning_job, 0.24, 6, 0), (writers_job, 0.06, 2, 2)],
)
def test_no_kill_loses_or_repeats_a_match(job_of, share, sizes, least_ranks):
    chance = random.Random(SEED)
    wanted = max(round(share * KILLS), 2)
    job = write_job(job_of(sizes))
    run("run", job, "-o", "reference.h5", "--threads", 1)
    total, expected = stored("reference.h5"), digest_of("reference.h5")
    kills = collections.Counter()
    while kills.total() < wanted:
        held = 0
        # The job grows, so that every run has something to play and to fold.
        for size in range(1, sizes + 1):
            write_job(job_of(size))
            if kills.total() < wanted and (moment := kill_once(job, least_ranks, chance)):
                kills[moment] += 1
                before, held = held, stored("job.h5")
                assert held >= before
        held = stored("job.h5")
        resumed = run("run", job, "--threads", 2).stderr
        assert held == total or f"played {total - held:,} match" in resumed
        assert digest_of("job.h5") == expected and not segments("job.h5")
        os.remove("job.h5")
        shutil.rmtree("job.h5.parts", ignore_errors=True)
    print(sorted(kills.items()))
    assert wanted < 8 or any("fold" in moment for moment in kills)
