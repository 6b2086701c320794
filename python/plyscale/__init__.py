"""Games, agents, runs and results of the plyscale experiment cluster.

state = plyscale.Game("connect4").start().after("4")
plyscale.Agent("uct(simulations=1000)").decide(state, seed=1).move

job = {"games": "othello", "agents": "alphabeta(depth=1..4)", "matches": 100}
plyscale.run(job, "depth.h5").ratings
"""

from . import _engine
from ._engine import State
from .agents import Agent, Decision
from .batch import Batch
from .errors import BadInput, Error, Failure, Stopped
from .figures import Figure
from .games import Game
from .results import Results, load
from .runs import Submission, dry_run, run, submit
from .serving import Turn, serve

__version__ = _engine.version

__all__ = [
    "Agent",
    "BadInput",
    "Batch",
    "Decision",
    "Error",
    "Failure",
    "Figure",
    "Game",
    "Results",
    "State",
    "Stopped",
    "Submission",
    "Turn",
    "dry_run",
    "load",
    "run",
    "serve",
    "submit",
]
