"""An external agent that plays at random, and commits its option `sin` in some of its matches."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path


def record(name, value):
    with open(name, "a") as file:
        file.write(json.dumps(value) + "\n")


def leave_children():
    """A child, and an orphan in a session of its own. Both hold the pipes open."""
    record("children", subprocess.Popen(["sleep", "600"]).pid)
    subprocess.run(["sh", "-c", "sleep 600 & echo $! >>children"], start_new_session=True)


def flood(descriptor, text):
    while True:
        os.write(descriptor, text * 4096)


SINS = {
    "hang": lambda: time.sleep(600),
    "exit": lambda: sys.exit(3),
    "segfault": lambda: os.kill(os.getpid(), signal.SIGSEGV),
    "flood": lambda: flood(1, b"x"),
    "blanks": lambda: flood(1, b"\n"),
    "shout": lambda: flood(2, b"\xff\0\x1b[2J <b>last words\n"),
    "close": lambda: (os.close(1), time.sleep(600)),
    "nonsense": lambda: os.write(1, b"\xff\0z9\n"),
    "chatter": lambda: os.write(1, b"a1\nthinking\n"),
    "fork": lambda: (leave_children(), os._exit(0)),
}

descriptors = [n for n in range(256) if os.path.exists(f"/proc/self/fd/{n}")]
earlier = Path("starts").read_text().split("\n")[:-1] if Path("starts").exists() else []
others = sum(Path(f"/proc/{json.loads(start)['pid']}").exists() for start in earlier)
names = list(os.environ)
record("starts", {"pid": os.getpid(), "env": names, "descriptors": descriptors, "others": others})
for line in sys.stdin:
    turn = json.loads(line)
    options = turn["options"]
    if options.get("log"):
        record("requests", turn)
    if options.get("children") and not Path("children").exists():
        leave_children()
    if "sin" in options and int(turn["match"], 16) % options.get("one_in", 1) == 0:
        record("sinned", turn["match"])
        print("<b>last words", file=sys.stderr, flush=True)
        SINS[options["sin"]]()
        continue
    move = random.Random(turn["seed"]).choice(turn["legal"])
    print(json.dumps({"move": move, "nodes": 7, "depth": 2, "value": 0.25}), flush=True)
