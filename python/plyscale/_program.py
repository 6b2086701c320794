"""Calls of the `plyscale` program, with its errors as exceptions."""

import contextlib
import io
import os
import re
import signal
import subprocess
import sys
import tempfile
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, TypeAlias

from .errors import BadInput, Error, Failure, Stopped

PathLike: TypeAlias = str | os.PathLike[str]

OWN_COPY = Path(__file__).absolute().with_name("plyscale")


def environment() -> dict[str, str]:
    """As if this Python's environment were active, so that its `python3` and `mpirun` are found."""
    folders = os.get_exec_path()
    own = os.path.dirname(sys.executable)
    return {**os.environ, "PATH": os.pathsep.join(folders if own in folders else [own, *folders])}


def options(**values: object) -> list[str]:
    """True stands for a flag, a list for an option that is repeated, and None or False for none."""
    words = []
    for key, value in values.items():
        name = "--" + key.replace("_", "-")
        for each in value if isinstance(value, list | tuple) else [value]:
            if each is not None and each is not False:
                words += [name] if each is True else [name, str(each)]
    return words


def _messages_in(log: str) -> list[str]:
    """OpenMPI 5 adds notices of its own, after a line of dashes."""
    messages = re.split(r"(?m)(?:^|\x1b\[K)plyscale: ", log)[1:]
    return [message.split("\n-----")[0].rstrip() for message in messages]


def _error_for(code: int, log: str) -> Error:
    causes = [each for each in _messages_in(log) if not each.startswith("warning: ")]
    if code < 0:
        return Failure(f"plyscale was killed by signal {-code} ({signal.strsignal(-code)})")
    cause = causes[-1] if causes else f"plyscale ended with exit code {code}\n{log}".rstrip()
    return {2: BadInput, 75: Stopped}.get(code, Failure)(cause)


class Program:
    """The package's own copy of the program, or one that a user has built."""

    def __init__(self, path: PathLike | None = None) -> None:
        self._path = OWN_COPY if path is None else Path(path).absolute()

    def _start(
        self, arguments: tuple[PathLike, ...], output: int | IO[bytes], errors: int | IO[bytes]
    ) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(
                [self._path, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                env=environment(),
            )
        except OSError as error:
            raise Failure(f"cannot start {self._path}: {error.strerror}") from None

    @contextlib.contextmanager
    def output(self, *arguments: PathLike) -> Iterator[IO[bytes]]:
        """The output of a command that changes no results. Its warnings become Python's."""
        with tempfile.TemporaryFile() as errors:
            with self._start(arguments, subprocess.PIPE, errors) as process:
                assert process.stdout is not None
                try:
                    yield process.stdout
                except BaseException:
                    process.kill()
                    raise
            errors.seek(0)
            log = errors.read().decode(errors="replace")
        if process.returncode != 0:
            raise _error_for(process.returncode, log)
        for message in _messages_in(log):
            if message.startswith("warning: "):
                warnings.warn(message.removeprefix("warning: "), stacklevel=1)
            else:
                print(f"plyscale: {message}", file=sys.stderr)

    def answer(self, *arguments: PathLike) -> bytes:
        """All of that output."""
        with self.output(*arguments) as stream:
            return stream.read()

    def follow(self, *arguments: PathLike, reword: Callable[[str], str] = str) -> str:
        """The output of a long command, whose messages are shown as they come.

        Ctrl-C is passed on, and raised again once the command has stored its work.
        """
        log: deque[str] = deque(maxlen=500)
        with (
            tempfile.TemporaryFile() as output,
            self._start(arguments, output, subprocess.PIPE) as process,
        ):
            assert process.stderr is not None
            lines = io.TextIOWrapper(process.stderr, "utf-8", errors="replace", newline="")

            def relay() -> None:
                for line in map(reword, lines):
                    log.append(line)
                    print(line, end="", file=sys.stderr, flush=True)

            try:
                relay()
            except BaseException:
                process.terminate()
                relay()
                raise
            if process.wait() != 0:
                raise _error_for(process.returncode, "".join(log))
            output.seek(0)
            return output.read().decode(errors="replace")
