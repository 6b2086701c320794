"""The exceptions, which answer to the program's exit codes."""


class Error(Exception):
    """The base of plyscale's own exceptions."""


class BadInput(Error, ValueError):
    """A move, spec, job or file is wrong. The message gives the cause, and nothing was changed."""


class Failure(Error, RuntimeError):
    """The input was good, but the work could not be done."""


class Stopped(Error):
    """A signal has stopped a run. What it played is kept, and the same call goes on from there."""
