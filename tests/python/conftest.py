"""The tests run against the installed wheel, and its own `backtrail` command."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"

# A shell starts a background job with Ctrl-C ignored, and the tests that send it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def examples():
    return EXAMPLES


@pytest.fixture
def puzzles():
    return (EXAMPLES / "sudoku/puzzles.txt").read_text().split()


@pytest.fixture
def command():
    def run(*arguments, text=""):
        program = Path(sys.executable).with_name("backtrail")
        words = [program, *map(str, arguments)]
        return subprocess.run(words, input=text, capture_output=True, text=True, check=False).stdout

    return run
