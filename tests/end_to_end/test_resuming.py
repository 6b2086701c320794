"""A run plays only what is missing, and files join."""

import os
import signal
import threading
import time
from pathlib import Path

import h5py
import pytest
from support import (
    MIXED_JOB,
    TESTBED,
    Background,
    export,
    games_in,
    random_job,
    reference,
    run,
    segments,
    stored,
    wait_until,
    write_job,
)

TIMED = 'games = "connect4"\nagents = ["random", "uct(ms=0.2)"]\nmatches = {}'


def test_running_again_touches_nothing(tmp_path):
    run("run", random_job(100))
    before = Path("job.h5").read_bytes()
    assert "already holds every match" in run("run", "job.toml").stderr
    assert Path("job.h5").read_bytes() == before
    assert sorted(os.listdir(tmp_path)) == ["job.h5", "job.toml"]
    assert "done" in run("status", "job.h5").stdout


def test_extending_keeps_every_stored_row():
    run("run", write_job('games = "kalah"\nagents = ["greedy", "random"]\nmatches = 10'))
    before = export("job.h5")
    job = write_job(
        'games = ["dara", "kalah"]\nagents = ["minimax(depth=2)", "random", "greedy"]\nmatches = 16'
    )
    assert "played 86 matches" in run("run", job).stderr
    assert [row for row in export("job.h5") if row["run"] == "0"] == before
    assert games_in("job.h5") == reference(job)
    run("run", write_job('games = "kalah"\nagents = ["random", "greedy"]\nmatches = 2'))
    assert stored("job.h5") == 96


def test_a_run_under_nohup_ignores_a_lost_terminal():
    job = write_job('games = "connect4"\nagents = ["random", "minimax(depth=30)"]\nmatches = 2')
    running = Background("run", job, launcher=["nohup"]).wait_until_playing("job.h5")
    status = Path(f"/proc/{running.process.pid}/status").read_text()
    assert int(status.split("SigIgn:")[1].split()[0], 16) >> (signal.SIGHUP - 1) & 1
    running.process.terminate()
    assert running.wait() == 75


def test_a_corrected_job_replaces_its_plan():
    agents = 'games = "connect4"\nagents = ["random", "greedy"{}]\nmatches = {}'
    running = Background("run", write_job(agents.format(', "minimax(depth=30)"', 10**9)))
    running.wait_until_playing("job.h5").process.send_signal(signal.SIGHUP)
    assert running.wait() == 75
    report = run("run", write_job(agents.format("", 20))).stdout
    assert "missing" not in report and "minimax" not in report
    assert "done" in run("status", "job.h5").stdout


def test_a_label_that_moves_to_another_agent_leaves_both_apart():
    job = 'games = "kalah"\nagents = ["random", {{ spec = "minimax(depth={})", label = "Best" }}]\nmatches = 2'
    for depth in (1, 2):
        run("run", write_job(job.format(depth)))
    labels = {row["label_0"] for row in export("job.h5")}
    assert labels == {"random", "Best", "Best [minimax(depth=1)]"}


def test_a_large_book_is_committed_once():
    Path("book.txt").write_text("1 2 3 4 5 6 7 1 2\n" * 50_000)
    job = write_job(Path(random_job(10)).read_text() + 'opening_book = "book.txt"')
    run("run", job, "--shard", "0/1", "--shared")
    assert [path.stat().st_size > 500_000 for path in segments("job.h5")] == [True, False]
    run("merge", "job.h5", "-o", "job.h5")
    run("verify", "job.h5")


def test_a_link_to_the_results_stays_a_link():
    Path("scratch").mkdir()
    os.symlink("scratch/real.h5", "job.h5")
    for matches in (10, 20):
        run("run", random_job(matches))
    assert Path("job.h5").is_symlink() and stored("scratch/real.h5") == 20


def test_shards_are_disjoint_and_merge_into_the_whole():
    job = write_job(MIXED_JOB)
    expected = reference(job)
    files = [f"{k}.h5" for k in range(3)]
    for k, file in enumerate(files):
        run("run", job, "-o", file, "--shard", f"{k}/3")
    assert sum(map(stored, files)) == len(expected)
    assert "done" in run("status", files[0]).stdout
    run("merge", *files[:2], "-o", "all.h5")
    assert "stopped" in run("status", "all.h5").stdout
    run("merge", *files[1:], "reference.h5", "-o", "all.h5")
    assert games_in("all.h5") == expected


def test_shards_can_share_a_file_but_not_with_a_whole_run():
    job = random_job(10**12)
    shards = [
        Background("run", job, "--shard", f"{k}/2", "--shared", "--threads", 1) for k in (0, 1)
    ]
    for shard in shards:
        shard.wait_until_playing("job.h5")
    for rival in (
        ["run", job],
        ["run", job, "--shard", "1/2", "--shared"],
        ["run", job, "--shard", "2/3", "--shared"],
        ["merge", "job.h5", "-o", "job.h5"],
    ):
        assert "another run is writing" in run(*rival, code=2).stderr


def test_two_games_under_one_key_need_a_choice():
    for file in ("a.h5", "b.h5"):
        run("run", write_job(TIMED.format(40)), "-o", file)
    assert "hold different games" in run("merge", "a.h5", "b.h5", "-o", "c.h5", code=2).stderr
    assert not Path("c.h5").exists()
    for keep, kept in [("first", "a.h5"), ("last", "b.h5")]:
        run("merge", "a.h5", "b.h5", "-o", f"{keep}.h5", "--keep", keep)
        assert games_in(f"{keep}.h5") == games_in(kept)


def test_revisions_do_not_mix():
    job = write_job('games = "race(seats=2)"\nagents = ["random", "greedy"]\nmatches = 4')
    newer = dict(program=TESTBED, env={"RACE_REVISION": "2"})
    run("run", job, program=TESTBED)
    assert "revisions 1 and 2 of race" in run("run", job, code=2, **newer).stderr
    run("run", job, "-o", "newer.h5", **newer)
    assert "write to a new file" in run("merge", "job.h5", "newer.h5", "-o", "c.h5", code=2).stderr


def test_timed_pairings_keep_to_one_cpu_model():
    job = write_job(TIMED.format(4))
    for k in (0, 1):
        run("run", job, "-o", f"{k}.h5", "--shard", f"{k}/2")
    with h5py.File("0.h5", "r+") as file:
        file["runs/cpu"][0] = "Z80"
    for command in (["merge", "0.h5", "1.h5", "-o", "c.h5"], ["run", job, "-o", "0.h5"]):
        assert "Z80" in run(*command, code=2).stderr
        run(*command, "--mix-hardware")
    run("run", random_job(4), "-o", "0.h5")


def test_a_second_run_is_refused_and_a_dead_one_does_not_block():
    job = write_job(
        'games = "connect4"\nagents = ["random", "uct(simulations=2000)"]\nmatches = 1e9'
    )
    first = Background("run", job, "--threads", 1).wait_until_playing("job.h5")
    assert f"process {first.process.pid}" in run("run", job, code=2).stderr
    wait_until(lambda: stored("job.h5") > 0)
    status = run("status", "job.h5").stdout
    assert all(word in status for word in ("running", "of 1,000,000,000", "matches/s", "time left"))
    assert "uct" in run("report", "job.h5").stdout
    first.kill_all()
    assert "stopped" in run("status", "job.h5").stdout
    run("run", random_job(10))
    assert not Path("job.h5.parts").exists()


def test_a_lock_from_another_host_counts_only_while_it_beats():
    lock = Path("job.h5.parts/run.lock")
    lock.parent.mkdir()
    lock.write_text("far 1 0\n")
    alive = threading.Event()
    alive.set()

    def beat():
        with lock.open("r+") as file:
            while alive.is_set():
                file.seek(0)
                print("far 1", time.monotonic_ns(), file=file, flush=True)
                time.sleep(0.2)

    heart = threading.Thread(target=beat)
    heart.start()
    try:
        assert "process 1 on far" in run("run", random_job(10), code=2).stderr
    finally:
        alive.clear()
        heart.join()
    run("run", "job.toml")


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-50], lambda data: data[:900] + b"x" * 8 + data[908:]]
)
def test_a_damaged_segment_is_set_aside_and_played_again(damage):
    job = random_job(1000)
    for k in (0, 1):
        run("run", job, "--shard", f"{k}/2", "--shared")
    victim = segments("job.h5")[-1]
    victim.write_bytes(damage(victim.read_bytes()))
    assert victim.name in run("status", "job.h5").stderr
    assert victim.name in run("verify", "job.h5", code=1).stdout
    lost = 1000 - stored("job.h5")
    result = run("run", job)
    assert lost > 0 and victim.name in result.stderr and f"played {lost} match" in result.stderr
    assert os.listdir("job.h5.damaged") == [victim.name]
    assert games_in("job.h5") == reference(job)


def test_a_reader_never_sees_fewer_matches_than_before():
    running = Background("run", random_job(10**12), "--threads", 1).wait_until_playing("job.h5")
    seen = [0]
    while len(set(seen)) < 5:
        seen.append(stored("job.h5"))
    running.process.send_signal(signal.SIGTERM)
    assert running.wait() == 75
    seen.append(stored("job.h5"))
    assert seen == sorted(seen)
