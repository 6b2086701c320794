"""Runs the built programs as a user does."""

import contextlib
import csv
import hashlib
import io
import os
import signal
import subprocess
import time
import zlib
from pathlib import Path

import h5py
import numpy as np

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("PLYSCALE_BIN", ROOT / "build/bin")).resolve()
PLYSCALE = BIN / "plyscale"
TESTBED = BIN / "plyscale_testbed"
# The first mpirun on the PATH must be of the library that the programs were built with.
IS_MPICH = "HYDRA" in subprocess.getoutput("mpirun --version")
MPIRUN = ["mpirun"] if IS_MPICH else ["mpirun", "--oversubscribe", "--bind-to", "none"]

# Every kind of game and reproducible agent, threaded ones among them.
MIXED_JOB = """
seed = 7
games = ["connect4", "kalah(stones=3)"]
agents = ["random", "alphabeta(depth=[2,5])", "alphabeta(depth=7,threads=2)",
          "uct(simulations=64,threads=2)", "montecarlo(simulations=32)"]
pairing = "ladder"
opening_plies = 2
matches = 40

[[experiment]]

[[experiment]]
games = ["tictactoe", "mancala", "dara"]
agents = ["greedy", "minimax(depth=2,threads=2)", "alphabeta(nodes=200)"]
matches = 12
"""

started = []


def write_job(text, name="job.toml"):
    Path(name).write_text(text)
    return name


def random_job(matches, name="job.toml"):
    text = f'games = "connect4"\nagents = ["random", "greedy"]\nmatches = {matches}\n'
    return write_job(text, name)


def cheap_job(matches):
    """The text of one whose matches come fast enough for writer ranks, from a million on."""
    return f'games = "connect4"\nagents = "random"\npairing = "self-play"\nmatches = {matches}\n'


def run(*arguments, code=0, program=PLYSCALE, launcher=(), env=None, **options):
    command = [str(word) for word in (*launcher, program, *arguments)]
    environment = {**os.environ, **(env or {})}
    result = subprocess.run(
        command, capture_output=True, text=True, timeout=600, env=environment, **options
    )
    assert code is None or result.returncode == code, result.stdout + result.stderr
    return result


def export(file, *arguments):
    return list(csv.DictReader(io.StringIO(run("export", file, *arguments).stdout)))


def games_in(file):
    """The export, less what is a measurement or says which run played a match."""
    rows = export(file)
    for row in rows:
        del row["run"]
        for seat in (key.removeprefix("agent_") for key in list(row) if key.startswith("agent_")):
            del row[f"seconds_{seat}"], row[f"slowest_{seat}"]
            if row[f"agent_{seat}"].startswith("alphabeta") and "threads" in row[f"agent_{seat}"]:
                del row[f"nodes_{seat}"]
    return rows


def digest_of(file):
    """A hash of the keys, results, moves and models, as h5py reads them. It suits large files."""
    digest = hashlib.sha256()
    with h5py.File(file) as results:
        for table, column in [("games", "game"), ("agents", "agent")]:
            hashes = np.array([zlib.crc32(spec) for spec in results[f"{table}/spec"]])
            digest.update(hashes[results[f"matches/{column}"][:]].tobytes())
        for column in ("index", "plies", "trace", "score", "moves_made"):
            digest.update(results[f"matches/{column}"][:].tobytes())
        digest.update(results["moves/offset"][:].tobytes() + results["moves/data"][:].tobytes())
        return digest.hexdigest(), sorted(results.get("models", []))


def reference(job, **options):
    """The games of an undisturbed run on one thread."""
    run("run", job, "-o", "reference.h5", "--threads", 1, **options)
    return games_in("reference.h5")


def stored(file):
    """The number of matches that `status` finds; 0 before there is a file."""
    result = run("status", file, code=None)
    if result.returncode != 0:
        assert "there are no results" in result.stderr
        return 0
    return int(result.stdout.split("matches")[1].split()[0].replace(",", ""))


def segments(file):
    return sorted(Path(f"{file}.parts").glob("*.h5"))


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)


def descendants(pid):
    found = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            for child in map(int, listing.read_text().split()):
                found += [child, *descendants(child)]
    return found


def is_alive(pid):
    """A dead process's first thread is a zombie before its others have let go of their files."""
    try:
        states = [
            stat.read_text().rsplit(") ", 1)[1][0]
            for stat in Path(f"/proc/{pid}/task").glob("*/stat")
        ]
    except OSError:
        return Path(f"/proc/{pid}").exists()
    return any(state != "Z" for state in states)


def send(pid, number):
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, number)


class Background:
    """A command that a test disturbs. Only it and its descendants are ever signalled."""

    def __init__(self, *arguments, program=PLYSCALE, launcher=()):
        self.log = Path(f"background-{len(started)}.log").resolve()
        command = [str(word) for word in (*launcher, program, *arguments)]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=log
            )
        started.append(self)

    def stderr(self):
        return self.log.read_text()

    def wait_until_playing(self, file):
        wait_until(lambda: segments(file) and "playing" in self.stderr())
        return self

    def ranks(self):
        """Process ids by rank."""
        found = {}
        for pid in descendants(self.process.pid):
            with contextlib.suppress(OSError):
                for entry in Path(f"/proc/{pid}/environ").read_bytes().split(b"\0"):
                    if entry.startswith((b"OMPI_COMM_WORLD_RANK=", b"PMI_RANK=")):
                        found[int(entry.split(b"=")[1])] = pid
        return found

    def wait(self):
        return self.process.wait(timeout=120)

    def kill_all(self):
        if self.process.poll() is not None:
            return
        send(self.process.pid, signal.SIGSTOP)
        family = descendants(self.process.pid)
        for pid in (*family, self.process.pid):
            send(pid, signal.SIGKILL)
        self.process.wait()
        wait_until(lambda: not any(map(is_alive, family)))
