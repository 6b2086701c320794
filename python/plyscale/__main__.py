"""The `plyscale` command that pip installs, which is the package's own copy of the program."""

import os
import signal
import sys

from . import _program


def main() -> None:
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execve(_program.OWN_COPY, ["plyscale", *sys.argv[1:]], _program.environment())


if __name__ == "__main__":
    main()
