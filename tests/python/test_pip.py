"""The package as pip installs it, used far from the checkout."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from support import BIN, ROOT, run

from plyscale import _engine

STUDY = """
import plyscale
open("bot.py", "w").write("import plyscale; plyscale.serve(lambda state, turn: state.legal[0])")
agents = ["external(command='python3 bot.py',startup=60000)", "greedy(eval=ntuple(games=10))"]
results = plyscale.run({"games": "connect4", "agents": agents, "matches": 4}, "a.h5", ranks=2)
print(plyscale.__file__, len(results.matches), *set(results.matches["end"]))
"""


def cached(name):
    found = re.search(rf"^{name}:\w+=(.*)$", (BIN.parent / "CMakeCache.txt").read_text(), re.M)
    return found[1] if found else ""


def git_copy_of_the_checkout():
    copy = Path("copy").absolute()
    listing = run(
        "-C", ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard", program="git"
    )
    for name in filter(lambda name: (ROOT / name).is_file(), listing.stdout.split("\0")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    author = ["-c", "user.name=plyscale", "-c", "user.email=plyscale@localhost"]
    for words in (["init"], ["add", "--all"], [*author, "commit", "-m", "A copy"]):
        run("-C", copy, *words, program="git")
    return copy


def test_an_installed_copy_runs_a_study_without_the_checkout(tmp_path, monkeypatch):
    """A git URL takes the path of a folder too, since pip clones it into one."""
    monkeypatch.delenv("PYTHONPATH")
    run("-m", "venv", "--system-site-packages", "venv", program=sys.executable)
    python, copy = tmp_path / "venv/bin/python", git_copy_of_the_checkout()
    # With the flags of the build under test, ccache has nearly all of it.
    settings = ["CMAKE_CXX_COMPILER", "CMAKE_CXX_COMPILER_LAUNCHER", "PLYSCALE_WERROR"]
    environment = {"CMAKE_ARGS": " ".join(f"-D{name}={cached(name)}" for name in settings),
                   "CMAKE_GENERATOR": cached("CMAKE_GENERATOR"), "CCACHE_BASEDIR": str(tmp_path),
                   "TMPDIR": str(tmp_path)}  # fmt: skip
    install = [python, "-m", "pip", "install", "--no-index", "--no-cache-dir", f"git+file://{copy}"]
    subprocess.run(install, env=os.environ | environment, check=True)
    shutil.rmtree(copy)
    path = {"PATH": os.pathsep.join([os.path.dirname(shutil.which("mpirun")), "/usr/bin"])}
    file, *rest = run("-c", STUDY, program=python, env=path).stdout.split()
    assert Path(file).is_relative_to(tmp_path / "venv") and rest == ["4", "rules"]
    assert (
        "4 of 4" in run("status", "a.h5", program=tmp_path / "venv/bin/plyscale", env=path).stdout
    )
    assert {"py.typed", "_engine.pyi"} < set(os.listdir(Path(file).parent))


def test_the_stubs_name_all_that_is_compiled_and_nothing_else():
    def public(names):
        return {name for name in names if not name.startswith("_")}

    stubs = ast.parse((ROOT / "python/plyscale/_engine.pyi").read_text()).body
    named = {node.name: node for node in stubs if hasattr(node, "name")}
    assert {*named, "version"} == public(dir(_engine))
    for name, node in named.items():
        if isinstance(node, ast.ClassDef):
            assert public(each.name for each in node.body) == public(vars(getattr(_engine, name)))
