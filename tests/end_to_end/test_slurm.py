"""`submit` against a real, private Slurm cluster."""

import os
import pty
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import h5py
import pytest
from bots import assert_nothing_leaked, bot, bot_job, survivors, traces
from engines import DEPTH_STUDY, needs_stockfish
from support import (
    BIN,
    IS_MPICH,
    MIXED_JOB,
    PLYSCALE,
    ROOT,
    TESTBED,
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

CLUSTER = ROOT / "slurm/private-cluster"
PLUGIN = "pmi2" if IS_MPICH else "pmix"
# With its memory given, `submit` plays no sample for a few nodes.
ONE_CORE = ("--cores", 1, "--mem", "1G")


@pytest.fixture(scope="module", autouse=True)
def cluster():
    path = os.environ["PATH"] + ":/usr/sbin"
    if not all(
        shutil.which(name, path=path) for name in ("slurmctld", "slurmd", "sbatch", "munged")
    ):
        pytest.skip("Slurm is not installed; `./dev slurm` installs it")
    # Sockets go in here, so its path must be short.
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        try:
            printed = subprocess.check_output([CLUSTER, "start", folder], text=True)
            for setting in printed.splitlines()[-1].split()[1:]:
                patch.setenv(*setting.split("=", 1))
            yield Path(folder)
        finally:
            subprocess.run([CLUSTER, "stop", folder], check=True)


def slurm(*command):
    return subprocess.check_output(command, text=True)


def submit(*arguments, **options):
    return re.findall(r"Submitted batch job (\d+)", run("submit", *arguments, **options).stdout)


def has_ended(job_id):
    return not slurm("squeue", "-h", "-j", job_id)


def fields_of(job_id):
    """What Slurm holds about a job, or about the first task of an array."""
    first = slurm("scontrol", "--oneliner", "show", "job", job_id).splitlines()[0]
    return dict(word.split("=", 1) for word in first.split() if "=" in word)


def held(*arguments, **options):
    """What `submit` says and the jobs that it queues, which are withdrawn before they start."""
    result = run("submit", *arguments, "--hold", **options)
    ids = re.findall(r"\d+", result.stdout)
    jobs = [fields_of(job_id) for job_id in ids]
    for job_id in reversed(ids):
        slurm("scancel", job_id)
    return result.stderr, *jobs


def in_interactive_shell(srun_options, *lines):
    """Types the lines into the shell of `srun --pty`, and expects each to succeed."""
    keyboard, terminal = pty.openpty()
    command = ["srun", f"--mpi={PLUGIN}", *srun_options, "--pty", "bash", "--norc"]
    Path("typed").write_text(" && ".join(lines).replace("plyscale", shlex.quote(str(PLYSCALE))))
    with subprocess.Popen(command, stdin=terminal, stdout=terminal) as shell:
        try:
            os.write(keyboard, b"unset HISTFILE; test -t 0 && . ./typed >/dev/null 2>said; exit\n")
            shell.wait(timeout=120)
        finally:
            shell.terminate()
            os.close(keyboard)
            os.close(terminal)
    assert shell.returncode == 0, Path("said").read_text()


def ranks_of(file):
    with h5py.File(file) as results:
        return results["runs/ranks"][0]


def test_the_daemons_listen_on_loopback_only(cluster):
    pids = [path.read_text().strip() for path in cluster.glob("*.pid")]
    sockets = [
        line
        for line in slurm("ss", "-Hltnp").splitlines()
        if any(f"pid={pid}," in line for pid in pids)
    ]
    assert len(sockets) == 5 and all(line.split()[3].startswith("127.") for line in sockets)


@pytest.mark.parametrize("name", ["""it's "50%j" of $HOME; `x` #1""", "back\\slash %j"])
def test_one_job_on_two_nodes_with_awkward_names_and_a_later_edit(name):
    folder = Path(name)
    folder.mkdir()
    (folder / "book.txt").write_text("4 4\n1 2\n")
    text = 'name = "a $name %j"\ngames = "connect4"\nagents = ["random", "uct(simulations=99)"]\nmatches = 200\n'
    job = write_job(
        text + 'opening_book = "book.txt"\n[slurm]\nnodes = 2\ntime = 5', folder / "my job.toml"
    )
    expected = reference(job)
    file = folder / "out %a.h5"
    (job_id,) = submit(job, "-o", file, "--", "--hold", "--comment", "two words")
    shown = slurm("scontrol", "show", "job", job_id)
    assert "JobName=a $name %j\n" in shown and "Comment=two words" in shown
    assert f"job {job_id} is still queued" in run("submit", job, "-o", file, code=2).stderr
    assert f"job {job_id}" in run("status", file).stdout
    job.write_text("broken")
    (folder / "book.txt").unlink()
    slurm("scontrol", "release", job_id)
    wait_until(lambda: has_ended(job_id))
    assert "played 200 matches" in Path(f"{file}.slurm/1/run.log").read_text()
    assert games_in(file) == expected
    with h5py.File(file) as results:
        assert (results["runs/ranks"][0], results["runs/slurm_job"].asstr()[0]) == (2, job_id)


def test_an_array_gives_a_local_runs_export_and_extends_without_replaying():
    job = write_job(MIXED_JOB)
    options = ("--array", 2, "--nodes", 2, "--cores", 1, "--wait")
    assert "connect4" in run("submit", job, *options).stdout
    assert games_in("job.h5") == reference(job) and not segments("job.h5")

    before = export("job.h5")
    write_job(MIXED_JOB.replace("matches = 40", "matches = 60"))
    submit(job, "--array", "3%2", "--cores", 2, "--mem", "1G", "--wait")
    logs = "".join(log.read_text() for log in Path("job.h5.slurm/2").glob("shard-*.log"))
    assert sum(map(int, re.findall(r"played (\d+) match", logs))) == 2 * 5 * 20
    assert [row for row in export("job.h5") if int(row["index"]) < 20] == before
    assert games_in("job.h5") == reference(job)


@pytest.mark.parametrize(
    ("finished", "message"), [(3, "Requeueing after 3 matches"), (0, "Giving up")]
)
def test_a_signalled_round_requeues_only_after_progress(finished, message):
    agents = f'agents = "faulty(fault=stall,after={finished})"\npairing = "self-play"'
    (job_id,) = submit(
        write_job(f'games = "tictactoe"\n{agents}\nmatches = 1e6'),
        *ONE_CORE,
        "--setup",
        "set -eu",
        program=TESTBED,
    )
    wait_until(lambda: segments("job.h5") and stored("job.h5") == finished)
    slurm("scancel", "--signal=USR1", job_id)
    wait_until(lambda: message in Path("job.h5.slurm/1/run.log").read_text())
    wait_until(
        lambda: re.search("JobState=(PENDING|FAILED)", slurm("scontrol", "show", "job", job_id))
    )
    assert ("Restarts=1" in slurm("scontrol", "show", "job", job_id)) == (finished > 0)
    slurm("scancel", job_id)


def test_a_failing_rank_fails_the_job():
    job = write_job(
        'games = "tictactoe"\nagents = ["random", "faulty(fault=crash)"]\nmatches = 1e6'
    )
    result = run("submit", job, "--nodes", 2, *ONE_CORE, "--wait", program=TESTBED, code=1)
    assert "see the logs" in result.stderr
    assert "crashed with signal 11 while playing" in Path("job.h5.slurm/1/run.log").read_text()


def test_a_users_program_runs_in_the_jobs_folder_on_every_node():
    job = bot_job(bot(sin="fork", one_in=20), 300)
    assert "last words" in run("submit", job, "--nodes", 2, "--cores", 1, "--wait").stdout
    assert sum(row["end"] == "crash" for row in export("job.h5")) == len(traces("sinned"))
    assert_nothing_leaked()
    assert not survivors()


@needs_stockfish
def test_a_depth_study_of_stockfish_on_two_nodes():
    printed = run("submit", write_job(DEPTH_STUDY), "--nodes", 2, *ONE_CORE, "--wait").stdout
    assert "depth=*" in printed and ranks_of("job.h5") == 2
    assert [row["end"] for row in export("job.h5")] == ["rules"] * 14


def test_slurms_signal_to_a_users_program_forfeits_nothing():
    job = bot_job(bot(children="true"), 10**9)
    (job_id,) = submit(job, "--nodes", 2, "--cores", 1)
    wait_until(lambda: segments("job.h5") and stored("job.h5") > 0)
    slurm("scancel", "--signal=USR1", job_id)
    wait_until(lambda: "Requeueing after" in Path("job.h5.slurm/1/run.log").read_text())
    slurm("scancel", job_id)
    assert {row["end"] for row in export("job.h5")} == {"rules"}
    wait_until(lambda: not survivors())


def test_sbatchs_refusal_reaches_the_user():
    assert (
        "invalid partition"
        in run("submit", write_job(MIXED_JOB), "--partition", "none", code=1).stderr
    )


def test_the_plain_template(monkeypatch):
    monkeypatch.setenv("PATH", f"{BIN}:{os.environ['PATH']}")
    job = write_job(MIXED_JOB)
    template = (ROOT / "slurm/template.sbatch").read_text()
    Path("mine.sbatch").write_text(template.replace("--mpi=pmix", f"--mpi={PLUGIN}"))
    slurm("sbatch", "--wait", "mine.sbatch", job)
    assert games_in("job.h5") == reference(job)


def test_srun_without_mpi_is_refused():
    result = run("run", write_job(MIXED_JOB), launcher=["srun", "--mpi=none", "-N2"], code=2)
    assert f"use srun --mpi={PLUGIN}" in result.stderr


def test_tasks_that_the_wrong_plugin_leaves_apart_are_told_why():
    # OpenMPI 4 aborts instead, with advice of its own, unless it is kept from noticing Slurm.
    unnoticed = ["env", "-u", "SLURM_NODELIST", "-u", "SLURM_STEP_ID"]
    srun = ["srun", f"--mpi={'pmix' if IS_MPICH else 'pmi2'}", "-N2"]
    result = run("run", random_job(2), launcher=[*srun, *unnoticed], code=2)
    assert "the plug-in does not suit this build" in result.stderr
    assert f"try --mpi={PLUGIN}" in result.stderr and not Path("job.h5.parts").exists()


@pytest.mark.parametrize("shape", ["-n1", "-n2", "-N2"])
def test_a_command_in_an_interactive_shell_is_no_rank(shape):
    job = random_job(2)
    in_interactive_shell(
        [shape],
        f"plyscale run {job} -o alone.h5",
        f"plyscale run {job} -o alone.h5 --dry-run",
        f"plyscale run {job} -o two.h5 --ranks 2",
    )
    assert (ranks_of("alone.h5"), ranks_of("two.h5")) == (1, 2)


def test_ranks_that_an_interactive_shell_starts_are_ranks():
    job = random_job(2)
    srun = f"srun --overlap --mpi={PLUGIN}"
    in_interactive_shell(
        ["-N2"],
        f"{srun} plyscale run {job} -o direct.h5",
        f"""{srun} sh -c 'timeout 100 "$@"; exit' sh plyscale run {job} -o wrapped.h5""",
        f'sbatch --wait -N1 -n1 --wrap "plyscale run {job} -o batch.h5"',
    )
    assert [ranks_of(f"{name}.h5") for name in ("direct", "wrapped", "batch")] == [2, 2, 1]


def test_a_submission_from_an_allocation_inherits_none_of_it():
    in_interactive_shell(
        ["-n2", "--mem-per-cpu=100", "--cpu-bind=cores", "--gres=gpu:1"],
        f"plyscale submit {random_job(2)} --nodes 3 --cores 2 --mem 1G --setup 'env >seen'",
    )
    job_id = Path("job.h5.slurm/1/job-ids").read_text().strip()
    wait_until(lambda: has_ended(job_id))
    assert "on 3 ranks, 6 threads" in Path("job.h5.slurm/1/run.log").read_text()
    inherited = r"^(SLURM_(CPU_BIND|MEM_PER_CPU|STEP|PTY)|PMIX?_RANK)"
    assert not re.findall(inherited, Path("seen").read_text(), re.MULTILINE)


def test_sbatch_variables_only_fill_in_what_the_script_leaves_open():
    variables = {
        "SBATCH_PARTITION": "none",
        "SBATCH_TIMELIMIT": "1",
        "SBATCH_JOB_NAME": "other",
        "SBATCH_OUTPUT": "other.log",
        "SBATCH_ERROR": "other.log",
        "SBATCH_MEM_PER_CPU": "7",
        "SBATCH_NO_REQUEUE": "1",
        "SBATCH_ARRAY_INX": "0-8",
        "SBATCH_WAIT": "1",
        "SBATCH_ACCOUNT": "games",
        "SBATCH_GRES": "gpu:1",
    }
    options = ("--array", 2, *ONE_CORE, "--time", 9, "--", "-ptrial")
    _, play, merge = held(random_job(2), *options, env=variables)
    for job in (play, merge):
        assert (job["Partition"], job["TimeLimit"]) == ("trial", "00:09:00")
        assert (job["Account"], job["MinMemoryNode"]) == ("games", "1G")
        assert job["StdErr"] == job["StdOut"] and "job.h5.slurm/1/" in job["StdOut"]
    assert (play["JobName"], play["Requeue"], play["ArrayTaskId"]) == ("job", "1", "0-1")
    assert "gpu" in play["TresPerNode"] and not {"TresPerNode", "ArrayTaskId"} & set(merge)


def test_the_merge_is_one_small_task_after_a_throttled_array():
    options = ("--array", "16%4", "--mem", "1G", "--merge-option=--time=3", "--")
    extra = ("--gres", "gpu:1", "-N2", "--ntasks-per-node=2", "--comment=ours")
    said, play, merge = held(random_job(10**12), *options, *extra)
    assert (play["ArrayTaskId"], play["NumTasks"]) == ("0-15%4", "4")
    assert "gpu" in play["TresPerNode"] and "TresPerNode" not in merge
    assert (merge["NumTasks"], merge["NumCPUs"]) == ("1", "2")
    assert (merge["Comment"], merge["TimeLimit"]) == ("ours", "00:03:00")
    assert "warning" not in said


def test_a_long_merge_does_not_hold_several_nodes():
    _, play, merge = held(random_job(10**8), "--nodes", 2, "--cores", 2, "--")
    assert (play["NumTasks"], merge["NumTasks"], merge["NumCPUs"]) == ("2", "1", "2")
    assert play["JobId"] in merge["Dependency"] and "--shared" in Path(play["Command"]).read_text()
    for matches, nodes in [(10**8, 1), (10**6, 2)]:
        script = run("submit", random_job(matches), "--nodes", nodes, "--dry-run").stdout
        assert "--shared" not in script and " merge " not in script


def test_a_refused_merge_says_how_to_go_on():
    options = ("--array", 2, *ONE_CORE, "--merge-option=-pnone", "--", "--hold")
    result = run("submit", random_job(2), *options, code=1)
    slurm("scancel", result.stdout.split()[-1])
    assert "invalid partition" in result.stderr and "plyscale merge" in result.stderr


SETUP = """
[slurm]
setup = ["WHOM=$(echo you)  # a comment", '''
  . 'my env'/activate
  export OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo''']
wrapper = 'sh "$PWD"/enter "to $WHOM"  # another'
"""


def test_setup_and_wrapper_reach_every_rank_even_with_export_none():
    Path("my env").mkdir()
    Path("my env/activate").write_text('export GREETING="hello $WHOM"\n')
    Path("enter").write_text('echo "$GREETING, $1" >>entered; shift; exec "$@"\n')
    job = write_job(Path(random_job(20)).read_text() + SETUP)
    _, merge = submit(job, "--array", 1, "--nodes", 2, *ONE_CORE, "--", "--export=NONE")
    wait_until(lambda: has_ended(merge))
    # Two ranks, the merge and the report.
    assert Path("entered").read_text() == "hello you, to you\n" * 4
    assert stored("job.h5") == 20


@pytest.mark.parametrize("command", [". ./missing\ntrue", "cd missing && true"])
def test_a_failed_setup_ends_the_job(command):
    Path("lenient").write_text("false\ntrue\n")
    (job_id,) = submit(random_job(2), "--setup", ". ./lenient", "--setup", command)
    wait_until(lambda: has_ended(job_id))
    assert "Setup command 2 failed" in Path("job.h5.slurm/1/run.log").read_text()
    assert fields_of(job_id)["JobState"] == "FAILED" and stored("job.h5") == 0


def test_a_completing_job_still_blocks_a_new_one():
    job = random_job(2)
    linger = "trap '' TERM; touch begun; until [ -e end ]; do sleep 0.1; done; exit"
    (job_id,) = submit(job, "--setup", linger)
    wait_until(Path("begun").exists)
    slurm("scancel", job_id)
    refusal = run("submit", job, env={"SQUEUE_NAMES": "another"}, code=2).stderr
    assert fields_of(job_id)["JobState"] == "COMPLETING" and f"job {job_id} is still" in refusal
    Path("end").touch()


def test_memory_is_requested_by_the_estimate_and_idle_nodes_get_a_warning():
    agents = 'agents = ["random", "alphabeta(nodes=1e7,table_mb=64)"]'
    job = write_job(f'games = "tictactoe"\n{agents}\nmatches = 2')
    said, *jobs = held(job, "--array", 8, "--cores", 2, "--")
    play, merge = (int(each["MinMemoryNode"].removesuffix("M")) for each in jobs)
    assert 2 * 64 <= play - merge <= 3 * 64 and merge < 1024
    assert "only seconds of work for 8 nodes" in said


def test_memory_allows_for_shards_outside_agents_and_the_users_variables():
    def requests(job, *options, **more):
        script = run("submit", job, "--dry-run", *options, **more).stdout
        return re.findall(r"#SBATCH --mem=(\d+)", script)

    wide = write_job('games = "tictactoe"\nagents = "uct(simulations=1..45)"\nmatches = 2000')
    few, many = (int(requests(wide, "--array", shards)[-1]) for shards in (2, 100))
    # A hundred shards leave each of 1,980 seatings in about 900 ranges of 200 bytes.
    assert many - few > 300
    assert requests(random_job(2), "--cores", 1, env={"SBATCH_MEM_PER_NODE": "32G"}) == []
    outside = """games = "tictactoe"\nagents = ["random", "external(command='cat')"]\nmatches = 2"""
    assert requests(write_job(outside), "--array", 2) == ["0"]


@pytest.mark.parametrize(
    ("options", "field", "value"),
    [
        (["--"], "MinMemoryNode", "0"),
        (["--cores", 1, "--mem", "default", "--"], "MinMemoryCPU", "1000M"),
        (["--cores", 1, "--", "--mem-per-cpu=300"], "MinMemoryCPU", "300M"),
    ],
    ids=["whole nodes", "the site's", "the user's"],
)
def test_memory_that_needs_no_estimate(options, field, value):
    _, job = held(random_job(2), *options)
    assert job[field] == value


if os.environ.get("PLYSCALE_SLOW_TESTS"):

    @pytest.mark.parametrize("shape", [("--nodes", 2), ("--array", 2)], ids=["job", "array"])
    def test_through_a_time_limit_to_the_end(shape):
        # The agent sleeps, so two ranks take a minute for this on any machine.
        job = write_job(
            'games = "tictactoe"\nagents = ["random", "faulty(fault=dawdle)"]\nmatches = 240'
        )
        submit(job, *shape, *ONE_CORE, "--time", 1, "--wait", program=TESTBED)
        logs = "".join(log.read_text() for log in Path("job.h5.slurm/1").glob("*.log"))
        assert "Requeueing after" in logs
        counts = re.findall(r"(?:stopped after|played) (\d+) match", logs)
        assert sum(map(int, counts)) == stored("job.h5") == 240


def test_an_array_trains_each_model_once_before_it_plays():
    job = write_job("""games = "tictactoe"
    agents = ["greedy(eval=ntuple(games=[10,100]))", "greedy(eval=net(games=40,width=8))"]
    matches = 20""")
    run("submit", job, "--array", 2, *ONE_CORE, "--wait")
    logs = {log.name: log.read_text() for log in Path("job.h5.slurm/1").glob("*.log")}
    trained = {name: re.findall(r"training for (\d+) games", log) for name, log in logs.items()}
    assert sorted(trained.pop("train-0.log") + trained.pop("train-1.log")) == ["100", "40"]
    assert not any(trained.values()) and games_in("job.h5") == reference(job)


def test_python_submits_a_dict_whose_book_lies_in_the_current_folder():
    if not (BIN.parent / "python/plyscale").exists():
        pytest.skip("this build has no Python package")
    Path("book.txt").write_text("4 4\n1 2\n")
    code = """
import plyscale
job = {"games": "connect4", "agents": ["random", "greedy"], "opening_book": "book.txt", "matches": 4}
queued = plyscale.submit(job, "a.h5", cores=1, mem="1G", wait=True, sbatch=["--comment=mine"])
results = plyscale.load(queued.path)
print(*queued.job_ids, results.report()["runs"][0]["slurm_job"], *results.matches["moves"].str[:3])
"""
    python = re.search(
        r"^Python_EXECUTABLE:\w+=(.*)", (BIN.parent / "CMakeCache.txt").read_text(), re.M
    )[1]
    printed = run("-B", "-c", code, program=python, env={"PYTHONPATH": str(BIN.parent / "python")})
    queued, played, *openings = printed.stdout.split()
    assert queued == played and sorted(openings) == list("11224444")
    assert fields_of(queued)["Comment"] == "mine"
