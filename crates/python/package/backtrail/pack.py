"""Packing puzzles: pieces of squares or cubes that fill a board, both drawn as text."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeAlias

from . import _native

__all__ = ["Placed", "Puzzle", "Solution", "read"]

_Cells: TypeAlias = str | Iterable[str | int]


class Placed(NamedTuple):
    """A piece on the board. A cell is `(layer, row, column)`, each from 0."""

    name: str
    cells: tuple[tuple[int, int, int], ...]


class Solution:
    """One way to pack the board. `print` draws it as text, and a notebook in colour."""

    def __init__(self, native: _native.PackSolution) -> None:
        self._native = native

    @property
    def pieces(self) -> tuple[Placed, ...]:
        """The pieces that are used, with one entry for each copy."""
        return tuple(Placed(name, tuple(cells)) for name, cells in self._native.pieces())

    def to_svg(self) -> str:
        """Return the board as an SVG document."""
        return self._native.to_svg()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return self._native.to_text().rstrip("\n")

    def __repr__(self) -> str:
        return f"<Solution {self._native.to_line()}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and self.pieces == other.pieces

    def __hash__(self) -> int:
        return hash(self.pieces)


class Puzzle:
    """Pieces and a board, in the format that starts with `pack 1`.

    `leave` names cells to keep the pieces off, such as a calendar's `"Oct 6"` or `["Oct", 6]`.
    A name is a label of the board, or coordinates from 1: `r2c3`, or `l1r2c3` in layers.

    With `unique`, solutions that a rotation or reflection of the board turns into each other
    count as one.
    """

    def __init__(self, text: str, *, leave: _Cells = ()) -> None:
        if not isinstance(text, str):
            raise TypeError("a puzzle is made from its text; `read` takes a path")
        self._load(text.encode(), "<puzzle>", leave)

    def _load(self, content: bytes, name: str, leave: _Cells) -> None:
        self._source = (content, name, leave if isinstance(leave, str) else _joined(leave))
        self._native = _native.Pack(*self._source)
        for line, piece in self._native.misfits():
            warnings.warn(f"{name}:{line}: piece {piece} fits nowhere", stacklevel=3)

    def __getstate__(self) -> tuple[bytes, str, str]:
        return self._source

    def __setstate__(self, source: tuple[bytes, str, str]) -> None:
        self._load(*source)

    def count(
        self, *, unique: bool = False, threads: int | None = None, time_limit: float | None = None
    ) -> int:
        """Return the number of solutions."""
        return self._native.count(unique, _native.Limits(threads, time_limit))

    def solve(
        self, *, seed: int = 0, threads: int | None = None, time_limit: float | None = None
    ) -> Solution | None:
        """Return any one solution, or `None`. The same `seed` gives the same one."""
        if not 0 <= seed < 2**64:
            raise ValueError("seed must be from 0 to 2**64 - 1")
        found = self._native.solve(seed, _native.Limits(threads, time_limit))
        return None if found is None else Solution(found)

    def solutions(self, *, unique: bool = False) -> Iterator[Solution]:
        """Return the solutions, each found when it is asked for."""
        return map(Solution, self._native.solutions(unique))

    def to_cover(self) -> str:
        """Return the puzzle as an exact cover problem, in Knuth's format."""
        return self._native.to_cover()


def _joined(cells: Iterable[str | int]) -> str:
    return " ".join(map(str, cells))


def read(path: str | PathLike[str], *, leave: _Cells = ()) -> Puzzle:
    """Read a puzzle's file. `leave` is as for `Puzzle`."""
    puzzle = Puzzle.__new__(Puzzle)
    puzzle._load(Path(path).read_bytes(), str(path), leave)
    return puzzle
