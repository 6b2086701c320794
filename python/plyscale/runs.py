"""Running a job, here or under Slurm."""

import contextlib
import os
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from ._program import PathLike, Program, options
from .agents import Agent
from .errors import BadInput
from .games import Game
from .results import Results

Job: TypeAlias = Mapping[str, object] | PathLike


def _spec_in_job(game: Game, folder: Path) -> str:
    """A rule sheet is written into `folder`, under its own title."""
    sheet = game._rules.sheet()
    if not sheet:
        return game.spec
    name = re.sub(r"[^\w.-]", "_", game._rules.title())
    path = Path(tempfile.mkdtemp(dir=folder), f"{name}.kif")
    path.write_bytes(sheet)
    return f"gdl(file='{path}')"


def _as_toml_value(value: object, place: str, folder: Path) -> Any:
    """Of NumPy's numbers and arrays, ranges, paths, games and agents too."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Game):
        return _spec_in_job(value, folder)
    if isinstance(value, Agent):
        return value._searcher.portable_spec()
    if isinstance(value, Mapping):
        given = ((key, item) for key, item in value.items() if item is not None)
        return {str(key): _as_toml_value(item, f"{place}[{key!r}]", folder) for key, item in given}
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return [_as_toml_value(item, f"{place}[{nth}]", folder) for nth, item in enumerate(value)]
    raise BadInput(f"{place} is {value!r}, which a job cannot hold")


@dataclass(frozen=True)
class _JobFile:
    path: Path
    lines: Sequence[str] = ()
    """Those that a dict was written as."""

    def reword(self, message: str) -> str:
        """The file of a dict is gone by the time that anyone reads of it."""
        if not self.lines:
            return message
        if message.startswith("  ") and str(self.path) in message:
            return "  make the same call again\n"

        def place(found: re.Match[str]) -> str:
            line = (
                self.lines[min(int(found[1]), len(self.lines)) - 1].strip(" ,") if found[1] else ""
            )
            return f"the job, at {line}" if line else "the job"

        return re.sub(re.escape(str(self.path)) + r"(?::(\d+)(?::\d+)?)?", place, message)


@contextlib.contextmanager
def _file_of(job: Job, output: PathLike | None) -> Iterator[_JobFile]:
    if not isinstance(job, Mapping):
        yield _JobFile(Path(job).expanduser().absolute())
        return
    import tomli_w

    with tempfile.TemporaryDirectory() as folder:
        text = tomli_w.dumps(_as_toml_value(job, "job", Path(folder)))
        path = Path(folder, f"{Path(output or 'job').stem}.toml")
        path.write_text(text, "utf-8")
        # This note tells the program where the job's own paths start.
        note = Path(f"{path}.inputs", "folder")
        note.parent.mkdir()
        note.write_bytes(os.getcwdb())
        yield _JobFile(path, text.split("\n"))


def _results_path(job: Job, file: _JobFile, output: PathLike | None, program: Program) -> Path:
    if output is not None:
        return Path(output).expanduser().absolute()
    if isinstance(job, Mapping) and "name" not in job:
        raise BadInput('name the results file, as in run(job, "study.h5"), or give the job a name')
    return Path(program.follow("_output", file.path, reword=file.reword)).absolute()


def run(
    job: Job,
    output: PathLike | None = None,
    *,
    ranks: int | None = None,
    threads: int | None = None,
    quiet: bool = False,
    mix_hardware: bool = False,
    program: PathLike | None = None,
) -> Results:
    """Plays what `output` still lacks of a job, as `plyscale run` does.

    `job` is a job file, or a dict with the same keys, whose paths start from the current folder.
    Progress goes to standard error. Ctrl-C keeps what has been played, and the same call goes on
    from there. `program` is a build of plyscale with games or agents of your own.
    """
    plyscale = Program(program)
    words = options(ranks=ranks, threads=threads, quiet=quiet, mix_hardware=mix_hardware)
    with _file_of(job, output) as file:
        path = _results_path(job, file, output, plyscale)
        words += options(output=path, bar=sys.stderr.isatty())
        plyscale.follow("run", file.path, *words, reword=file.reword)
    return Results(path, program=program)


def dry_run(job: Job, output: PathLike | None = None, *, program: PathLike | None = None) -> str:
    """The plan of a job, with an estimate of its core-hours, memory and disk. Nothing is written."""
    with _file_of(job, output) as file:
        words = options(dry_run=True, output=output and Path(output).expanduser())
        return Program(program).follow("run", file.path, *words, reword=file.reword)


@dataclass(frozen=True)
class Submission:
    """A job in Slurm's queue. `plyscale.load(submission.path)` reads what it has played so far."""

    path: Path
    job_ids: list[str]


def submit(
    job: Job,
    output: PathLike | None = None,
    *,
    wait: bool = False,
    sbatch: Sequence[str] = (),
    program: PathLike | None = None,
    **settings: object,
) -> Submission:
    """Queues a job on Slurm, as `plyscale submit` does.

    The `settings` are that command's options, as in `nodes=8, time="4:00:00", modules=["gcc"]`.
    `sbatch` has further options for sbatch itself.
    """
    if "dry_run" in settings:
        raise BadInput("submit always queues the job; plyscale.dry_run gives an estimate")
    plyscale = Program(program)
    with _file_of(job, output) as file:
        path = _results_path(job, file, output, plyscale)
        words = options(output=path, wait=wait, **settings)
        words += ["--", *([sbatch] if isinstance(sbatch, str) else sbatch)] if sbatch else []
        printed = plyscale.follow("submit", file.path, *words, reword=file.reword)
    return Submission(path, re.findall(r"(?m)^Submitted batch job (\S+)$", printed))
