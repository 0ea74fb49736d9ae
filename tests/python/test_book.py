"""Books."""

import subprocess
import sys

import pytest

from backtrail import sudoku


def test_a_book_is_that_of_the_command() -> None:
    puzzles = sudoku.generate(5, seed=1)
    flags = "--paper 6x9in --gutter 6mm --sections --answers --title-page --first-number 7"
    command = [sys.executable, "-m", "backtrail", "sudoku", "print", *flags.split()]
    printed = subprocess.run(
        command, input="\n".join(puzzles).encode(), capture_output=True, check=True
    )
    assert printed.stdout == sudoku.book(
        puzzles,
        paper="6x9in",
        gutter="6mm",
        sections=True,
        answers=True,
        title_page=True,
        first_number=7,
    )
    assert "数独" in sudoku.book(puzzles, to="svg", title="数独").decode()


def test_what_cannot_be_printed_raises() -> None:
    puzzles = sudoku.generate(1, seed=1)
    with pytest.raises(ValueError, match="puzzle 1 is not unique"):
        sudoku.book([*puzzles, "." * 16])
    with pytest.raises(ValueError, match="6x9in"):
        sudoku.book(puzzles, paper="6x9")
    with pytest.raises(ValueError, match="1, 2, 4 or 6"):
        sudoku.book(puzzles, per_page=-1)
    with pytest.raises(ValueError, match="no puzzle"):
        sudoku.book([])
    with pytest.raises(TimeoutError):
        sudoku.book(puzzles, time_limit=0)
