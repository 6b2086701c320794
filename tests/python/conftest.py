"""These tests use the end-to-end tests' helpers, and the package in the build folder."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "end_to_end"))

from support import BIN  # noqa: E402

sys.path.insert(0, str(BIN.parent / "python"))
os.environ.update(PYTHONPATH=str(BIN.parent / "python"), PYTHONDONTWRITEBYTECODE="1")

pytest_plugins = ["end_to_end.conftest"]
