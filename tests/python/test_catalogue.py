"""Canonical forms, filters, neighbours and series."""

import pytest

from backtrail import sudoku

PATTERN = "x..x..x...x..x..x...x..x..x" * 3


def test_equivalent_puzzles_share_a_form() -> None:
    puzzle = sudoku.generate(seed=1)[0]
    assert sudoku.canonical_batch([puzzle[::-1], puzzle.rows()]) == [sudoku.canonical(puzzle)] * 2
    assert sudoku.automorphisms_batch([puzzle, "." * 81]) == [1, 3_359_232]
    with pytest.raises(ValueError, match="puzzle 1: this is for classic 9x9"):
        sudoku.canonical_batch([puzzle, "." * 16])


def test_a_filter_yields_its_own_items() -> None:
    first, second = sudoku.generate(2, seed=1)
    rows = list(enumerate([first, "." * 81, first[::-1], second]))
    kept = sudoku.filter(rows, key=lambda row: row[1], minimal=True, distinct=True)
    assert list(kept) == [rows[0], rows[3]]
    assert list(sudoku.filter([first, "." * 16], clues=(0, 5))) == ["." * 16]
    assert list(sudoku.filter([first] * 70_000, distinct=True)) == [first]
    with pytest.raises(ValueError, match="no technique"):
        sudoku.filter([], technique="guess")


def test_neighbours_are_unique_and_canonical() -> None:
    puzzles = sudoku.generate(2, seed=1)
    near = sudoku.neighbours(puzzles, remove=1, add=1)
    assert set(sudoku.canonical_batch(puzzles)) < set(near)
    assert sudoku.canonical_batch(near) == near
    assert set(sudoku.check_batch(near)) == {"unique"}
    with pytest.raises(TimeoutError):
        sudoku.neighbours(puzzles, remove=9, add=9, time_limit=0.05)


def test_a_series() -> None:
    book = sudoku.generate(3, seed=1, pattern=PATTERN)
    assert [mark == "." for mark in book[0]] == [mark == "." for mark in PATTERN]
    assert sudoku.generate(2, seed=1, pattern=PATTERN, exclude=[book[0][::-1]]) == book[1:]
    spread = sudoku.rate_batch(sudoku.generate(3, seed=1, rating=(1.5, 2.9), spread=True))
    assert [int(2 * (rating or 0)) for rating in spread] == [3, 4, 5]
    with pytest.raises(ValueError, match="pattern: no 9x9 puzzle with fewer than 17"):
        sudoku.generate(pattern="x" + "." * 80)
