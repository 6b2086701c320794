"""Ranks that write segments of their own, when matches come too fast for rank 0."""

import os
import signal
from pathlib import Path

import pytest
from support import (
    MPIRUN,
    PLYSCALE,
    Background,
    cheap_job,
    digest_of,
    run,
    segments,
    send,
    stored,
    wait_until,
    write_job,
)


def writers_of(file):
    return {segment.name.split(".")[1] for segment in segments(file)}


@pytest.fixture
def job():
    run("run", write_job(cheap_job(1_200_000)), "-o", "reference.h5")
    return "job.toml"


def test_writers_store_for_their_groups_and_change_no_match(job):
    assert "played 1,200,000" in run("run", job, "--ranks", 8, "--threads", 1, "--shared").stderr
    assert writers_of("job.h5") == {"shard-0-of-1", "rank-4-of-shard-0-of-1"}
    assert not list(Path("job.h5.parts").glob("*.lock"))
    run("merge", "job.h5", "-o", "job.h5")
    assert digest_of("job.h5") == digest_of("reference.h5")


def test_rank_zero_stores_for_a_rank_that_does_not_see_the_folder(job):
    os.mkdir("near")
    hide = 'mount -t tmpfs none near && exec "$@"'
    if os.system("unshare --mount mount -t tmpfs none near") != 0:
        pytest.skip("mount namespaces need root")
    words = ["run", job, "-o", "near/job.h5", "--threads", 1, "--shared"]
    far = [":", "-n", 1, "unshare", "--mount", "sh", "-c", hide, "sh"]
    run(*words, launcher=[*MPIRUN, "-n", 1, PLYSCALE, *words, *far])
    assert writers_of("near/job.h5") == {"shard-0-of-1"} and stored("near/job.h5") == 1_200_000


def test_a_stop_keeps_every_match_that_it_counts():
    running = Background("run", write_job(cheap_job(10**12)), "--ranks", 3, "--threads", 1)
    wait_until(lambda: "rank-2-of-run" in writers_of("job.h5"))
    send(running.process.pid, signal.SIGTERM)
    assert running.wait() == 75
    assert f"stopped after {stored('job.h5'):,} matches" in running.stderr()


def test_a_writer_that_cannot_commit_ends_the_run_and_is_named():
    running = Background("run", write_job(cheap_job(10**12)), "--ranks", 2, "--threads", 1)
    lock = Path("job.h5.parts/rank-1-of-run.lock")
    wait_until(lock.exists)
    lock.unlink()
    assert running.wait() == 1
    assert "rank 1 on" in running.stderr() and lock.name in running.stderr()


def test_a_merge_copies_the_front_of_a_file_that_any_reader_then_reads(job):
    later = write_job("seed = 1\n" + cheap_job(1000), "later.toml")
    run("run", later)
    run("merge", "reference.h5", "later.h5", "-o", "copied.h5")
    run("run", job, "-o", "later.h5")
    assert digest_of("copied.h5") == digest_of("later.h5")
    run("verify", "copied.h5", "--sample", 100)
