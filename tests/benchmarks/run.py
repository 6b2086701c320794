"""The benchmarks behind docs/performance.md: `./dev bench [NAME...]`, on an idle machine."""

import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "end_to_end"))

from footprint import promised, with_peak  # noqa: E402
from support import (  # noqa: E402
    BIN,
    PLYSCALE,
    ROOT,
    TESTBED,
    Background,
    export,
    run,
    send,
    stored,
    wait_until,
    write_job,
)

ONE_CORE = ["taskset", "-c", min(os.sched_getaffinity(0))]
RANDOM = 'games = "connect4"\nagents = "random"\npairing = "self-play"\nmatches = {}'


def measure(*arguments, launcher=()):
    """Wall seconds and peak MiB of one command."""
    start = time.perf_counter()
    command = [str(word) for word in (*launcher, PLYSCALE, *arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def cpu_of_children():
    times = os.times()
    return times.children_user + times.children_system


def speedup():
    """The whole command on the quickstart job, start-up and report included: three rounds."""
    job = ROOT / "jobs/quickstart.toml"
    for unit, options in [("threads", ["--threads"]), ("ranks", ["--threads", 1, "--ranks"])]:
        rounds = [
            [
                measure("run", job, "-o", f"{unit}-{n}-{count}.h5", *options, count)[0]
                for count in (1, 2)
            ]
            for n in range(3)
        ]
        print(
            f"two {unit}:",
            ", ".join(f"{one:.1f} s to {two:.1f} s, {one / two:.2f}x" for one, two in rounds),
            flush=True,
        )


def threads():
    """Nodes a second inside `run`, over the last quarter of a long run of timed matches."""
    for name in ("uct(", "puct(eval=playouts,", "montecarlo(", "alphabeta("):
        agents = [f"{name}ms=40,threads=2)", f"{name}ms=40)"]
        job = f'games = "connect4"\nagents = {labelled(agents)}\nmatches = 32\nopening_plies = 2'
        measure("run", write_job(job), "-o", f"{name}.h5", "--threads", 2)
        late = [row for row in export(f"{name}.h5", "--cpu-seconds") if int(row["index"]) >= 12]
        two, one = (
            {column: total(late, agent, column) for column in ("nodes", "seconds", "cpu_seconds")}
            for agent in agents
        )
        rates = [each["nodes"] / each["seconds"] for each in (one, two)]
        print(
            f"{agents[1]}: {rates[0]:,.0f} to {rates[1]:,.0f} nodes/s, {rates[1] / rates[0]:.2f}x,",
            f"on {two['cpu_seconds'] / two['seconds']:.2f} cores",
            flush=True,
        )


def labelled(specs):
    return "[" + ", ".join(f'{{ spec = "{spec}", label = "{spec}" }}' for spec in specs) + "]"


def total(rows, agent, column):
    seats = [(row, seat) for row in rows for seat in (0, 1) if row[f"label_{seat}"] == agent]
    return sum(float(row[f"{column}_{seat}"]) for row, seat in seats)


def duel(game, agent, rival, matches):
    """Prints the agent's gain over its rival, and both of their rates inside `run`."""
    job = f'games = "{game}"\nagents = {labelled([agent, rival])}\nopening_plies = 2\n'
    Path("job.h5").unlink(missing_ok=True)
    measure("run", write_job(f"{job}matches = {matches}"), "--threads", 2)
    report = json.loads(run("report", "job.h5", "--format", "json").stdout)
    (pairing,) = report["games"][0]["pairings"]
    score = [pairing["score"][part] for part in ("value", "low", "high")]
    if pairing["labels"][0] != agent:
        score = [1 - score[0], 1 - score[2], 1 - score[1]]
    rows = export("job.h5")
    rates = [total(rows, one, "nodes") / total(rows, one, "seconds") for one in (agent, rival)]
    print(
        f"{Path(game).name}: {agent} scores",
        "{:.0%} [{:.0%}, {:.0%}]".format(*score),
        f"at {rates[0]:,.0f} simulations/s, against {rates[1]:,.0f}",
        flush=True,
    )


def sheet_specs():
    sheets = os.environ.get("PLYSCALE_SHEETS", str(ROOT / "jobs/gdl/connect4.kif"))
    return [f"gdl(file={sheet})" for sheet in sheets.split(":")]


def batches():
    """UCT with a batch against UCT without, at equal time."""
    for game in ("connect4", "kalah", "othello", "breakthrough", "hex"):
        for batch in (16, 64):
            duel(game, f"uct(ms=5,batch={batch})", "uct(ms=5)", 100)
    for game, matches in [("tictactoe", 200), ("mancala", 200), ("dara", 200), ("go(size=5)", 800)]:
        duel(game, "uct(ms=5,batch=64)", "uct(ms=5)", matches)
    for game in sheet_specs():
        duel(game, "uct(ms=100,batch=256)", "uct(ms=100)", 300)


def shared_tree():
    """One tree for two threads against a tree for each, at equal time."""
    for game, matches in [("connect4", 400), ("othello", 1500)]:
        duel(game, "uct(ms=5,threads=2,tree=shared)", "uct(ms=5,threads=2)", matches)


def searches():
    """Simulations a second from the start of a game, on one core, each search in a new process."""
    usual = ["uct(simulations=10000)", "uct(simulations=10000,batch=64)"]
    agents = dict.fromkeys(["connect4", "kalah", "othello", "breakthrough", "hex"], usual)
    agents["connect4"] = [*usual, "uct(simulations=1000000)", "uct(simulations=1000000,batch=256)"]
    agents |= dict.fromkeys(sheet_specs(), ["uct(simulations=10240,batch=256)"])
    for game, own in (agents | {"go": []}).items():
        for agent in (*own, "montecarlo(simulations=100000)"):
            found = [
                json.loads(run("search", game, agent, launcher=ONE_CORE).stdout) for _ in range(3)
            ]
            rate = statistics.median(each["nodes"] / each["seconds"] for each in found)
            print(f"{Path(game).name}, {agent}: {rate:,.0f} simulations/s", flush=True)


def throughput():
    """Random Connect Four matches, played, stored, folded and reported on, all on one core."""
    matches = 4_000_000
    job = write_job(RANDOM.format(matches))
    seconds = statistics.median(
        measure("run", job, "-o", f"{n}.h5", launcher=ONE_CORE)[0] for n in range(3)
    )
    size = os.path.getsize("0.h5") / matches
    print(f"{matches / seconds:,.0f} stored matches/s, {size:.1f} bytes each")


def large(matches):
    """Random Connect Four matches on two ranks. Resuming the finished job prints its report."""
    job = write_job(RANDOM.format(matches))
    for name, command in [
        ("run", ["run", job, "--ranks", 2]),
        ("resume", ["run", job]),
        ("report", ["report", "job.h5"]),
        ("merge", ["merge", "job.h5", "small.h5", "-o", "merged.h5"]),
    ]:
        if name == "merge":
            measure("run", write_job("seed = 1\n" + RANDOM.format(1000), "small.toml"))
        print("{:8} {:7.1f} s {:6.0f} MiB".format(name, *measure(*command)), flush=True)


def ten_million():
    large(10**7)


def hundred_million():
    large(10**8)


def hundred_agents():
    """Ten million matches in 4,950 pairings, from the file to each format of the report."""
    agents = 'agents = "alphabeta(depth=1,table_mb=1..100)"'
    measure("run", write_job(f'games = "tictactoe"\n{agents}\nmatches = 2022\nopening_plies = 2'))
    for form in ("text", "json", "html"):
        print(
            "{:8} {:7.1f} s {:6.0f} MiB".format(
                form, *measure("report", "job.h5", "--format", form)
            )
        )


def footprint():
    """A dry run's memory and disk against a run's on two threads, for studies of several shapes."""
    games = 'games = "tictactoe"\nopening_plies = 2\n'
    field = 'agents = "alphabeta(depth=1,table_mb=1..{})"\nmatches = {}\n'
    book = ROOT / "jobs/scaling/books/connect4.txt"
    for name, text in {
        "10,000 settings": games + field.format(5, 2) + 'seed = "1..10000"',
        "1,000 books": f'games = "connect4"\nopening_book = "{book}"\nseed = "1..1000"\n'
        + field.format(2, 20),
        "447 agents": games + field.format(447, 10),
        "10,000 agents": games + field.format(10000, 10) + 'pairing = "ladder"',
        "5 million matches": RANDOM.format(5_000_000),
    }.items():
        job = write_job(text, f"{name}.toml")
        memory, disk, _ = promised(job, cores=2)
        printed, peak = with_peak("run", job, "--threads", 2)
        print(
            f"{name}: {peak / 2**20:.0f} of {memory / 2**20:.0f} MiB of memory,",
            f"{os.path.getsize(f'{name}.h5') / 2**20:.1f} of {disk / 2**20:.1f} MiB of disk,",
            f"{len(printed):,} bytes printed",
            flush=True,
        )


def stopping():
    """From a signal to the exit, and from a match's end to its commit."""
    deep = 'games = "connect4"\nagents = ["minimax(depth=40)", "alphabeta(depth=42,threads=2)"]\nmatches = 9'
    for name, job in [("deep searches", deep), ("random matches", RANDOM.format(10**12))]:
        for ranks in ([], ["--ranks", 2]):
            file = f"{name}{len(ranks)}.h5"
            running = Background("run", write_job(job), "-o", file, *ranks).wait_until_playing(file)
            time.sleep(2)
            start = time.perf_counter()
            send(running.process.pid, signal.SIGTERM)
            assert running.wait() == 75
            print(
                f"stop in {name}, {2 if ranks else 1} rank(s): {time.perf_counter() - start:.2f} s"
            )
    job = write_job(
        'games = "tictactoe"\nagents = "faulty(fault=stall,after=1)"\npairing = "self-play"\nmatches = 1e6'
    )
    running = Background("run", job, "--ranks", 2, program=TESTBED).wait_until_playing("job.h5")
    start = time.perf_counter()
    wait_until(lambda: stored("job.h5") == 2)
    print(f"commit of a match whose batch never ends: {time.perf_counter() - start:.2f} s")
    running.kill_all()


def external():
    """A C program that plays its first legal move, against `random`, on one core and on all."""
    source = Path(__file__).with_name("first_move.c")
    subprocess.run(["cc", "-O2", "-o", "bot", source], check=True)
    agents = """agents = ["external(command='./bot')", "random"]"""
    job = write_job(f'games = "connect4"\n{agents}\nmatches = 5000')
    for name, launcher in [("one core", ONE_CORE), ("any core", [])]:
        rounds = []
        for n in range(3):
            file = f"{name}{n}.h5"
            before = cpu_of_children()
            seconds = measure("run", job, "-o", file, "--threads", 1, launcher=launcher)[0]
            cpu = cpu_of_children() - before
            moves = sum(
                int(row[f"moves_made_{seat}"])
                for row in export(file)
                for seat in (0, 1)
                if row[f"agent_{seat}"] != "random"
            )
            rounds.append(f"{1e6 * seconds / moves:.1f} ({1e6 * cpu / moves:.1f} of CPU)")
        print(f"{name}: {', '.join(rounds)} µs a move, over {moves:,} moves", flush=True)


def classics():
    """Perft on one core in a new process, and Stockfish's games inside `run`."""
    seconds = measure("perft", "chess", 6, launcher=ONE_CORE)[0]
    print(f"chess, perft 6: {119_060_324 / seconds:,.0f} sequences/s", flush=True)
    agent = "uci(command='/usr/games/stockfish',nodes=1000)"
    job = f'games = "chess"\nagents = "{agent}"\npairing = "self-play"\nopening_plies = 8\n'
    seconds = measure("run", write_job(job + "matches = 60"), launcher=ONE_CORE)[0]
    plies = sum(int(row["plies"]) - 8 for row in export("job.h5"))
    print(f"Stockfish: {60 / seconds:.2f} games/s, {plies / seconds:,.0f} moves/s", flush=True)


def python():
    """States and batches in Connect Four, and ten million matches of five agents as a frame."""
    job = 'games = "connect4"\nagents = ["random", "epsilon-greedy(epsilon=[0.7,0.8,0.9,1])"]\n'
    measure("run", write_job(job + "matches = 1_000_000"))
    script = Path(__file__).with_name("python_speed.py")
    for arguments in ([], ["job.h5"]):
        command = [*map(str, ONE_CORE), sys.executable, "-B", script, *arguments]
        subprocess.run(
            command, env={**os.environ, "PYTHONPATH": str(BIN.parent / "python")}, check=True
        )


def main(names):
    functions = (
        speedup,
        threads,
        searches,
        batches,
        shared_tree,
        throughput,
        ten_million,
        hundred_million,
        hundred_agents,
        footprint,
        stopping,
        external,
        classics,
        python,
    )
    scripts = {function.__name__: function for function in functions}
    programs = {
        path.name.removesuffix("_benchmark"): path for path in sorted(BIN.glob("*_benchmark"))
    }
    known = [*programs, *scripts]
    if unknown := set(names) - set(known):
        sys.exit(f"no benchmark {', '.join(unknown)}; choose from {', '.join(known)}")
    for name in names or known:
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            if name in scripts:
                scripts[name]()
            else:
                subprocess.run([programs[name]], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
